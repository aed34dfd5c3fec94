//! The inputs and the output of a batch of 1-of-2 OTs.

use crate::link::Role;

/// Both processes draw the same inputs, so that the receiver can check its output.
pub struct Transfers {
    pub length: usize,
    pub pairs: Vec<u8>,
    pub choices: Vec<bool>,
    pub output: Vec<u8>,
}

impl Transfers {
    pub fn new(role: Role, count: usize, length: usize) -> Self {
        let (mut seeded, mut pairs) = (fastrand::Rng::with_seed(1), vec![0; 2 * count * length]);
        seeded.fill(&mut pairs);
        let choices = Vec::from_iter((0..count).map(|_| seeded.bool()));
        let output = vec![0; if role == Role::Receiver { count * length } else { 0 }];
        Self { length, pairs, choices, output }
    }

    pub fn are_right(&self) -> bool {
        are_chosen(&self.output, &self.pairs, &self.choices)
    }
}

/// Whether `output` holds the chosen half of each pair.
pub fn are_chosen(output: &[u8], pairs: &[u8], choices: &[bool]) -> bool {
    let length = output.len() / choices.len();
    let mut each = output.chunks(length).zip(pairs.chunks(2 * length)).zip(choices);
    each.all(|((own, pair), &c)| own == &pair[usize::from(c) * length..][..length])
}
