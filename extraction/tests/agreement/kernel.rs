//! Calls of the small programs in the kernel's language, on edge values.

use std::collections::VecDeque;
use std::io::Read;

use ot_extract::read_kernel;
use ot_extract::tree::{Definition, Item, Module};

use crate::case::{Case, assert_every_function_returns, pairs};
use crate::in_repository;
use crate::kernel_programs::shell::{Shell, Source};
use crate::kernel_programs::*;

const WORDS: [u32; 7] = [0, 1, 6, 31, 32, (1 << 31) + 1, u32::MAX];
const LONGS: [u64; 7] = [0, 1, 63, 64, 1 << 32, (1 << 63) + 1, u64::MAX];

structs! {
    methods::Counter { count, limit }
    places::Grid { at, rows, marks }
    places::Outer { count, grid }
}

enums! {
    results::Fault { Empty, Short(by) }
}

pub fn modules() -> Vec<Module> {
    read_kernel(&in_repository("extraction/tests/kernel")).unwrap()
}

/// A method, or a function that takes `&mut`, is reached through another. The lint against dead
/// code sees to that.
pub fn assert_every_entry_returns(modules: &[Module], cases: &[Case]) {
    let is_entry = |Item { name, definition, .. }: &Item| {
        matches!(definition, Definition::Function(function) if function.borrowed.is_empty())
            && !name.item.starts_with(char::is_uppercase)
    };
    let mut modules = modules.to_vec();
    for Module { path, items, .. } in &mut modules {
        items.retain(is_entry);
        items.iter_mut().for_each(|item| item.name.module = path.concat());
    }
    assert_every_function_returns(&modules, cases);
}

/// The cases of the module `sizes` that is in scope, on numbers of its `usize`.
macro_rules! on_sizes {
    ($numbers:expr) => {{
        let mut cases = pairs($numbers, |a, b| {
            let partial = (0..9u8).flat_map(|which| cases! { sizes::partial(which, a, b); });
            partial.chain(cases! { sizes::total(a, b); sizes::casts(a); }).collect()
        });
        for (long, word) in LONGS.into_iter().zip(WORDS) {
            cases.extend(cases! { sizes::from_others(long, word, word as u8, word > 6); });
        }
        cases.extend((0..4u8).flat_map(|which| cases! { sizes::literals(which); }));
        cases
    }};
}

pub fn on_64_bits() -> Vec<Case> {
    on_sizes!(&LONGS.map(|long| usize::try_from(long).unwrap()))
}

/// No 32-bit code runs here. This is the same source, with `u32` for `usize`.
pub fn on_32_bits() -> Vec<Case> {
    #[allow(clippy::all, non_camel_case_types, reason = "the programs are awkward on purpose")]
    mod sizes {
        type usize = u32;
        include!("../kernel/sizes.rs");
    }
    on_sizes!(&WORDS)
}

/// In these, no `usize` comes near 2³².
pub fn on_any_width() -> Vec<Case> {
    let mut cases = [
        cases! { methods::turns(); names::places(); names::resolved(3, 4); },
        pairs(&WORDS, on_words),
        pairs(&LONGS, on_longs),
        pairs(&[0, 0x5a, 0x83, 0xff], |a, b| cases! { numbers::bytes(a, b); }),
        pairs(&[false, true], |p, q| cases! { numbers::bools(p, q); }),
        pairs(&[0, 1, 2, 4, 7], on_counts),
        pairs(&[0, 1, 2, 3, 5], on_positions),
    ]
    .concat();
    cases.extend((0..4u8).flat_map(|which| cases! { numbers::literals(which); }));
    cases.extend(pairs(&[0, 31, 32, 257, (1 << 33) + 1], |a: u64, k| {
        (0..4u8).flat_map(|which| cases! { numbers::shifts(which, a as u32, k); }).collect()
    }));
    cases
}

fn on_words(a: u32, b: u32) -> Vec<Case> {
    let each = |which: u8| {
        cases! { numbers::partial_u32(which, a, b); numbers::compound(which, a, b); }
    };
    let once = cases! {
        numbers::total_u32(a, b);
        numbers::casts_u32(a);
        numbers::little_endian(a.rotate_left(9), 0xfeu8);
        loops::collatz(a);
        places::sum(&[a, b]);
    };
    (0..9).flat_map(each).chain(once).collect()
}

fn on_longs(a: u64, b: u64) -> Vec<Case> {
    let partial = (0..9u8).flat_map(|which| cases! { numbers::partial_u64(which, a, b); });
    partial.chain(cases! { numbers::total_u64(a, b); numbers::casts_u64(a); }).collect()
}

fn on_counts(a: u32, b: u32) -> Vec<Case> {
    cases! {
        loops::drained(a, b);
        loops::wide_ranges(a, b);
        methods::counters(a, b);
        names::places_sum(&[a]);
        places::conditions(a);
        results::partly_done(a, b);
        results::opened(a, b);
        results::half(a);
        results::stored(a as usize, b);
        results::nothing(a);
    }
}

fn on_positions(i: usize, j: usize) -> Vec<Case> {
    let bytes: &[u8] = &[7, 0x80, 0, 9, 1];
    let once = cases! {
        hosted::run(bytes, i, j);
        hosted::run(&bytes[..j], i, 1);
        loops::skip(bytes, i, j);
        loops::idle(&bytes[..4], i, j);
        methods::windows(bytes, i, j);
        places::outer(i);
        places::assigned(i, j);
        places::siblings(i, j);
        places::right_side_first(i, j);
        places::moving_index(i, j);
    };
    (0..5u8).flat_map(|which| cases! { places::ranges(which, i, j); }).chain(once).collect()
}

mod hosted {
    use crate::kernel_programs::hosted;

    pub fn run(coins: &[u8], len: usize, from: usize) -> Option<([u8; 4], u32, bool)> {
        hosted::run::<super::Toy>(coins, len, from)
    }
}

/// The shell that `kernel/Shell.v` describes.
struct Toy;

impl Source for VecDeque<u8> {
    fn fill(&mut self, bytes: &mut [u8]) -> bool {
        bytes.len() <= self.len() && self.read_exact(bytes).is_ok()
    }
}

impl Shell for Toy {
    type Bytes = Vec<u8>;
    type Word = Box<u32>;
    type Draws = VecDeque<u8>;
    type Key = u8;

    fn bytes(len: usize) -> Option<Vec<u8>> {
        (len <= 4).then(|| vec![0; len])
    }

    fn word(value: u32) -> Box<u32> {
        Box::new(value)
    }

    fn draws(bytes: &[u8]) -> VecDeque<u8> {
        bytes.to_vec().into()
    }

    fn key(byte: u8) -> u8 {
        byte
    }

    fn apply(key: &mut u8, bytes: &mut [u8]) {
        bytes.iter_mut().for_each(|byte| *byte ^= *key);
        *key = !*key;
    }

    fn prefetch<T>(_: &[T], _: usize) {}

    fn tuned(work: impl FnOnce()) {
        work();
    }
}
