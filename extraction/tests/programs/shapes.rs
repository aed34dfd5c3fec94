//! Tuples, structs, aliases and type parameters.

pub type Mark = (bool, usize);
pub type Marks = Vec<Mark>;

#[derive(Clone, Copy)]
pub struct Point {
    pub x: usize,
    pub y: u8,
}

#[derive(Clone)]
pub struct Line {
    pub from: Point,
    pub to: Point,
    pub marks: Marks,
}

pub const ORIGIN: Point = Point { x: 0, y: 9 };

pub fn components(t: (usize, bool, u8, usize)) -> (usize, u8, bool, usize) {
    let (_, second, _, _) = t;
    (t.3, t.2, t.1 && second, t.0)
}

/// Coq does not tell `((a, b), c)` from `(a, b, c)`.
pub fn nested_tuples(t: ((usize, usize), usize, (usize, usize))) -> Vec<usize> {
    let (first, middle, last) = &t;
    vec![t.0.0, t.0.1, t.1, t.2.0, t.2.1, first.1, middle + 0, last.0]
}

pub fn point(x: usize, y: u8) -> Point {
    Point { y, x: x + 1 }
}

pub fn reverse(line: &Line) -> Line {
    let marks = vec![line.marks[1], (line.marks[0].0, line.to.x + ORIGIN.y as usize)];
    Line { to: line.from, marks, from: Point { x: line.to.x, y: line.from.y } }
}

pub fn repeat_line(line: &Line, count: usize) -> Vec<Line> {
    vec![line.clone(); count]
}

pub fn choose<T>(first: bool, a: T, b: T) -> T {
    if first { a } else { b }
}

pub fn generics<T, U>(t: T, u: U) -> (Vec<U>, T, Point, u8) {
    let mut list: Vec<U> = Vec::new();
    list.push(u);
    (choose(true, list, Vec::new()), t, choose(false, ORIGIN, point(1, 2)), choose(false, 1u8, 2))
}
