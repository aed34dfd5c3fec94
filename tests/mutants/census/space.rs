//! The inputs and coins, listed without the spec's preconditions, which a mutant may have changed.

use std::collections::BTreeMap;

use ot_spec::message::Message;
use ot_spec::{helix, priority};

/// How often each value occurs.
pub type Distribution<T> = BTreeMap<T, usize>;

pub fn count<T: Ord>(values: impl IntoIterator<Item = T>) -> Distribution<T> {
    let mut counts = Distribution::new();
    for value in values {
        *counts.entry(value).or_default() += 1;
    }
    counts
}

pub fn pairs<A: Clone, B: Clone>(left: &[A], right: &[B]) -> Vec<(A, B)> {
    left.iter().flat_map(|a| right.iter().map(|b| (a.clone(), b.clone()))).collect()
}

/// Every list whose entry i is one of `choices[i]`.
pub fn product<T: Clone>(choices: Vec<Vec<T>>) -> Vec<Vec<T>> {
    choices.iter().fold(vec![Vec::new()], |lists, next| {
        pairs(&lists, next).into_iter().map(|(list, last)| [list, vec![last]].concat()).collect()
    })
}

/// Every list of `n` messages, or pads, of `length` bytes. XOR keeps a byte within 0 and 1.
pub fn databases(n: usize, length: usize) -> Vec<Vec<Message>> {
    product(vec![product(vec![vec![0, 1]; length]); n])
}

/// Every list of `t` distinct indices below `n`.
pub fn distinct_picks(n: usize, t: usize) -> Vec<Vec<usize>> {
    let mut lists = product(vec![(0..n).collect(); t]);
    lists.retain(|picks| count(picks).len() == t);
    lists
}

pub fn helix_coins(n: usize, length: usize) -> Vec<helix::Coins> {
    let leaves = n.next_power_of_two();
    let bits = product(vec![vec![false, true]; leaves.ilog2() as usize]);
    let coins = pairs(&databases(leaves, length), &bits);
    coins.into_iter().map(|(pads, bits)| helix::Coins { pads, bits }).collect()
}

pub fn priority_coins(n: usize, length: usize) -> Vec<priority::Coins> {
    let draws = product((0..n).map(|i| (0..=i).collect()).collect());
    let coins = pairs(&databases(n, length), &draws);
    coins.into_iter().map(|(pads, draws)| priority::Coins { pads, draws }).collect()
}
