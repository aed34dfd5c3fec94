//! Enums, and the ways to open them.

#[derive(Clone, Copy)]
pub enum Suit {
    /// *) The numbers are not the positions. (*
    Hearts = 7,
    Spades = 255,
    Clubs = 0,
}

#[derive(Clone)]
pub enum Shape {
    Dot,
    Square(usize),
    Framed(Suit, (usize, usize), Vec<u8>),
    Strip(usize),
}

/// Coq would take this for a proposition, and its name for the prelude's.
#[derive(Clone)]
pub enum Return {
    Continue,
}

pub const TRUMPS: Suit = Suit::Spades;

pub fn shape(a: usize, b: usize) -> Shape {
    if a == 0 {
        Shape::Dot
    } else if a == 1 {
        Shape::Square(b)
    } else if a == 2 {
        Shape::Strip(b)
    } else {
        Shape::Framed(if b == 0 { TRUMPS } else { Suit::Clubs }, (a, b), vec![9; 2])
    }
}

/// Only the arm that is taken can panic.
pub fn area(figure: &Shape) -> usize {
    match figure {
        Shape::Framed(_, (width, height), _) => *width * *height,
        Shape::Square(side) => {
            let inner = *side - 1;
            inner * inner
        }
        _ => 0,
    }
}

/// The first arm that fits is taken.
#[allow(unreachable_patterns)]
pub fn first_arm(figure: Shape) -> usize {
    match figure {
        Shape::Strip(n) | Shape::Square(n) => n,
        Shape::Dot | Shape::Square(_) => 100,
        _ => 200,
        Shape::Framed(_, _, _) => 300,
    }
}

pub fn statement(figure: &Shape, mut total: usize) -> (usize, Vec<u8>) {
    let mut marks: Vec<u8> = Vec::new();
    match figure {
        Shape::Dot => {}
        Shape::Square(side) | Shape::Strip(side) => total += *side,
        Shape::Framed(suit, _, more) => {
            marks = more.clone();
            marks.push(*suit as u8);
        }
    }
    if let Shape::Strip(_) = figure {
        total *= 2;
    } else if matches!(figure, Shape::Dot | Shape::Square(_)) {
        marks.push(Suit::Hearts as u8);
    }
    (total, marks)
}

pub fn width(figure: Shape) -> usize {
    let Shape::Framed(_, (across, _), marks) = figure else { return 0 };
    across + marks.len()
}

pub fn single(n: usize) -> usize {
    let only = vec![Return::Continue; 1].len();
    match Return::Continue {
        Return::Continue => n + only,
    }
}
