//! The counts behind two errata in Theorem 2, at n = 3 and t = 2.

use std::collections::{BTreeMap, BTreeSet};

use ot_spec::common::message::Message;
use ot_spec::three_party::priority;

use super::space::{databases, distinct_picks, pairs, priority_coins, product};

const N: usize = 3;
const T: usize = 2;

/// The helper's query and the ciphertexts.
type View = (Vec<usize>, Vec<Message>);
/// How often each occurs.
type Views = BTreeMap<View, usize>;

fn count(views: impl IntoIterator<Item = View>) -> Views {
    let mut counts = Views::new();
    for view in views {
        *counts.entry(view).or_default() += 1;
    }
    counts
}

fn real(messages: &[Message], picks: &[usize]) -> Views {
    count(priority_coins(N, 1).iter().map(|coins| {
        let view = priority::run(messages, picks, coins).helper;
        (view.q_t, view.res_t)
    }))
}

/// Fig. 7: one of `queries`, and random ciphertexts.
fn simulated(queries: &[Vec<usize>]) -> Views {
    count(pairs(queries, &databases(N, 1)))
}

/// The statistical distance, as a numerator and a denominator.
fn distance(a: &Views, b: &Views) -> (usize, usize) {
    let (total_a, total_b): (usize, usize) = (a.values().sum(), b.values().sum());
    let views: BTreeSet<_> = a.keys().chain(b.keys()).collect();
    let gaps = views.into_iter().map(|view| {
        (a.get(view).unwrap_or(&0) * total_b).abs_diff(b.get(view).unwrap_or(&0) * total_a)
    });
    (gaps.sum(), 2 * total_a * total_b)
}

#[test]
fn the_helpers_views_for_a_repeated_and_a_distinct_pick_never_coincide() {
    for messages in databases(N, 1) {
        let (gap, whole) = distance(&real(&messages, &[1, 1]), &real(&messages, &[0, 1]));
        assert!(whole > 0 && gap == whole, "{gap}/{whole} for {messages:?}");
    }
}

#[test]
fn the_helper_simulator_is_off_by_a_third_with_replacement_and_exact_without() {
    let with_replacement = simulated(&product(vec![(0..N).collect(); T]));
    let without_replacement = simulated(&distinct_picks(N, T));
    for (messages, picks) in pairs(&databases(N, 1), &distinct_picks(N, T)) {
        let views = real(&messages, &picks);
        let (gap, whole) = distance(&views, &with_replacement);
        assert!(whole > 0 && 3 * gap == whole, "{gap}/{whole} for {picks:?} of {messages:?}");
        assert_eq!(distance(&views, &without_replacement).0, 0);
    }
}
