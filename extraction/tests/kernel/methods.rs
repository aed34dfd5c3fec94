//! Each kind of receiver, and methods that are named like built-in ones.

#[derive(Clone, Copy)]
pub struct Counter {
    pub count: u32,
    pub limit: u32,
}

impl Counter {
    #[must_use]
    pub fn new(limit: u32) -> Self {
        Self { count: 0, limit }
    }

    #[inline]
    pub(crate) fn len(&self) -> u32 {
        self.limit - self.count
    }

    fn fill(&mut self, by: u32) {
        if by == 0 {
            return;
        }
        self.count += by.min(self.len());
    }

    pub fn min(mut self, other: &Self) -> Self {
        self.limit = self.limit.min(other.limit);
        self
    }

    pub fn reset(&mut self) {
        *self = Self::new(self.count);
    }
}

pub enum Turn {
    Mine,
    Yours(u32),
}

impl Turn {
    pub fn is_some(&self) -> bool {
        matches!(self, Self::Yours(_))
    }

    pub fn pass(&mut self) -> u32 {
        match *self {
            Self::Mine => {
                *self = Self::Yours(4);
                0
            }
            Self::Yours(n) => n,
        }
    }
}

pub struct Window<'a> {
    rest: &'a [u8],
}

impl<'a> Window<'a> {
    fn next(&mut self, len: usize) -> &'a [u8] {
        let head = &self.rest[..len];
        self.rest = &self.rest[len..];
        head
    }
}

pub fn counters(a: u32, b: u32) -> ([Counter; 2], Counter, u32) {
    let mut both = [Counter::new(a); 2];
    let copy = both[1].clone();
    both[1].fill(b);
    Counter::fill(&mut both[0], 1);
    let mut least = both[1].min(&Counter::new(3));
    least.fill(least.count.saturating_sub(b));
    both[0].reset();
    (both, least, copy.len())
}

pub fn turns() -> (bool, u32, u32, bool) {
    let mut turn = Turn::Mine;
    let before = turn.is_some();
    let first = turn.pass();
    let second = turn.pass();
    (before, first, second, turn.is_some())
}

pub fn windows<'a>(bytes: &'a [u8], i: usize, j: usize) -> (&'a [u8], &'a [u8], bool) {
    let mut window = Window { rest: bytes };
    let first = window.next(i);
    let second = window.next(j);
    (first, second, window.rest.is_empty())
}
