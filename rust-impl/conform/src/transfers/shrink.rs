//! Makes a failing request smaller while it fails in the same way.

use std::ops::Range;
use std::time::{Duration, Instant};

use vot_adapter::Kind;

use super::mistakes::Trial;
use super::transfer::Transfer;
use crate::peer::{Outcome, Peer};

const MAX_REQUESTS: usize = 600;
/// Only requests with thousands of entries come near this.
const MAX_TIME: Duration = Duration::from_secs(2);
/// Up to this many entries or bytes, each is also tried on its own.
const FEW: usize = 16;

struct Shrinker<'a> {
    peer: &'a mut dyn Peer,
    best: &'a mut Trial,
    still: &'a dyn Fn(&Trial) -> bool,
    requests_left: usize,
    deadline: Instant,
}

/// Shrinks `best`, keeping its symptom, the rule that it breaks if any, and whatever `still` asks.
pub fn shrink(
    peer: &mut dyn Peer,
    best: &mut Trial,
    still: &dyn Fn(&Trial) -> bool,
) -> Outcome<()> {
    let deadline = Instant::now() + MAX_TIME;
    let mut shrinker = Shrinker { peer, best, still, requests_left: MAX_REQUESTS, deadline };
    loop {
        let before = shrinker.best.case.clone();
        shrinker.cut(|case| case.picks.len(), without_picks)?;
        shrinker.cut(Transfer::length, without_bytes)?;
        if before.op.is_tree() {
            while shrinker.take_first(halves(&shrinker.best.case.clone()))? {}
        } else {
            shrinker.take_first(only_picked(&shrinker.best.case).into_iter())?;
            shrinker.cut(Transfer::count, without_entries)?;
        }
        while shrinker.take_first(lower_numbers(&shrinker.best.case.clone()))? {}
        if shrinker.best.case == before {
            return shrinker.take_first(plainer_bytes(&before)).map(drop);
        }
    }
}

impl Shrinker<'_> {
    /// Moves to the first candidate that fails in the same way, if there is one.
    fn take_first(&mut self, candidates: impl Iterator<Item = Transfer>) -> Outcome<bool> {
        for case in candidates {
            if self.requests_left == 0 || Instant::now() > self.deadline {
                break;
            }
            if case == self.best.case || case.violation() != self.best.case.violation() {
                continue;
            }
            self.requests_left -= 1;
            let trial = Trial::run(self.peer, case)?;
            if trial.symptom() == self.best.symptom() && (self.still)(&trial) {
                *self.best = trial;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Removes ever shorter runs from either end, so that a threshold is found by bisection.
    fn cut(
        &mut self,
        measure: fn(&Transfer) -> usize,
        without: fn(&Transfer, Range<usize>) -> Transfer,
    ) -> Outcome<()> {
        let mut run = 1 << measure(&self.best.case).max(1).ilog2();
        while run > 0 {
            let case = self.best.case.clone();
            let total = measure(&case);
            let mut starts = total.checked_sub(run).map_or(vec![], |last| vec![last, 0]);
            if run == 1 && total <= FEW {
                starts = (0..total).rev().collect();
            }
            if !self.take_first(starts.into_iter().map(|at| without(&case, at..at + run)))? {
                run /= 2;
            }
        }
        Ok(())
    }
}

fn remove<T>(list: &mut Vec<T>, range: &Range<usize>) {
    list.drain(range.start.min(list.len())..range.end.min(list.len()));
}

fn without_picks(case: &Transfer, range: Range<usize>) -> Transfer {
    case.with(|c| {
        if c.op.has(Kind::Picks) {
            remove(&mut c.picks, &range);
            if c.op.has_only_picked() {
                remove(&mut c.messages, &range);
            }
        }
    })
}

fn without_bytes(case: &Transfer, range: Range<usize>) -> Transfer {
    case.with(|c| {
        c.size = c.size.saturating_sub(range.len());
        c.strings_mut().for_each(|string| remove(string, &range));
    })
}

/// Drops the entries in `range`, and renumbers the indices to match.
fn without_entries(case: &Transfer, range: Range<usize>) -> Transfer {
    case.with(|c| {
        if c.op.has(Kind::Message) {
            return;
        }
        c.n = c.n.saturating_sub(range.len());
        if !c.op.has_only_picked() {
            remove(&mut c.messages, &range);
        }
        remove(&mut c.pads, &range);
        for list in [&mut c.picks, &mut c.permutation] {
            list.retain(|index| !range.contains(index));
            list.iter_mut().filter(|index| **index >= range.end).for_each(|i| *i -= range.len());
        }
    })
}

/// Drops every entry that is not picked, a run at a time.
fn only_picked(case: &Transfer) -> Option<Transfer> {
    let mut picks = case.picks.clone();
    picks.sort();
    picks.push(case.count());
    let starts = [0].into_iter().chain(picks.iter().map(|pick| pick.saturating_add(1)));
    let gaps: Vec<_> = starts.zip(&picks).map(|(start, &end)| start..end).collect();
    let gaps = gaps.into_iter().rev().filter(|gap| !gap.is_empty());
    (case.op.has(Kind::Picks) && case.picks.len() <= FEW * FEW)
        .then(|| gaps.fold(case.clone(), |case, gap| without_entries(&case, gap)))
}

/// Trees with a level less: for each level, the left children or the right ones.
fn halves(case: &Transfer) -> impl Iterator<Item = Transfer> {
    let levels = if case.op.fit(2) == 1 { 0 } else { case.count().max(1).ilog2() as usize };
    (0..levels).rev().flat_map(move |level| {
        [0, 1].into_iter().map(move |side| {
            case.with(|c| {
                c.n /= 2;
                if let Some(at) = c.bits.len().checked_sub(level + 1) {
                    c.bits.remove(at);
                }
                for pick in &mut c.picks {
                    *pick = (*pick >> level >> 1 << level) | (*pick & ((1 << level) - 1));
                }
                for list in [&mut c.messages, &mut c.pads] {
                    let mut positions = 0..;
                    list.retain(|_| positions.next().is_some_and(|at| at >> level & 1 == side));
                }
            })
        })
    })
}

/// Each has a lower index, fewer bits set or a permutation in order.
fn lower_numbers(case: &Transfer) -> impl Iterator<Item = Transfer> {
    let n = case.count();
    let in_range = move |c: &mut Transfer| {
        c.picks.iter_mut().chain(&mut c.permutation).for_each(|index| *index = n.min(*index));
    };
    let picks = (0..case.picks.len().min(FEW)).flat_map(move |at| {
        let top_bit = 1 << case.picks[at].max(1).ilog2();
        let lower = [0, top_bit, case.picks[at] / 2].into_iter();
        lower.filter(move |&to| to < case.picks[at]).map(move |to| case.with(|c| c.picks[at] = to))
    });
    let bits = (0..case.bits.len()).map(|at| case.with(|c| c.bits[at] = false));
    [case.with(in_range), case.with(|c| c.permutation.sort())].into_iter().chain(picks).chain(bits)
}

/// Messages that count 01, 02, … and pads that count 10, 20, …, so that their XOR can be read.
fn plainer_bytes(case: &Transfer) -> impl Iterator<Item = Transfer> {
    let count = |strings: &mut [Vec<u8>], shift: u32| {
        for (i, string) in strings.iter_mut().enumerate() {
            string.fill(((i % 255) as u8 + 1).rotate_left(shift));
        }
    };
    let messages = case.with(|c| count(&mut c.messages, 0));
    let both = messages.with(|c| count(&mut c.pads, 4));
    [both, messages, case.with(|c| count(&mut c.pads, 4))].into_iter()
}
