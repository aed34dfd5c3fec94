//! What the cases of the spec must reach, and how few of them are enough.

use std::collections::{BTreeMap, BTreeSet};

use ot_extract::tree::{Module, Type};

use crate::case::{Case, Datum, Outcome, functions};

/// Rust runs many inputs, so that rare outcomes turn up. A prover gets the first `quota` of each.
pub fn first_of_each_outcome(cases: impl Iterator<Item = Case>, quota: usize) -> Vec<Case> {
    let mut kept = BTreeMap::<_, BTreeSet<Case>>::new();
    for case in cases {
        let alike = kept.entry(case.outcome()).or_default();
        if alike.len() < quota {
            alike.insert(case);
        }
    }
    kept.into_values().flatten().collect()
}

/// For each of these calls that has a precondition, the case that it holds.
pub fn preconditions(modules: &[Module], valid: &[Case]) -> Vec<Case> {
    let guarded = functions(modules).filter(|(_, function)| function.requires.is_some());
    let guarded: BTreeSet<_> = guarded.map(|(name, _)| name).collect();
    let calls = valid.iter().filter(|case| guarded.contains(&case.name()));
    calls.map(|case| case.precondition(Some(Datum::Bool(true)))).collect()
}

pub fn assert_none_panics(valid: &[Case]) {
    assert_eq!(valid.iter().find(|case| case.result.is_none()), None, "a panic on valid inputs");
}

/// Each `bool` function must give both answers. Each function with a precondition must have a case
/// of that, and must panic in some case unless it is among `never_panic`.
pub fn assert_every_outcome(modules: &[Module], cases: &[Case], never_panic: &[&str]) {
    let reached: BTreeSet<_> =
        cases.iter().map(|case| (case.outcome(), case.precondition)).collect();
    let mut faults = Vec::new();
    for (name, function) in functions(modules) {
        let has =
            |outcome, precondition| reached.contains(&((name.clone(), outcome), precondition));
        let mut require = |holds: bool, fault: &str| {
            faults.extend((!holds).then(|| format!("{name} {fault}")));
        };
        if function.result == Type::Bool {
            require(has(Outcome::Answer(true), false), "is never true");
            require(has(Outcome::Answer(false), false), "is never false");
        }
        if function.requires.is_some() {
            require(has(Outcome::Answer(true), true), "has no case of its precondition");
            match never_panic.contains(&name.as_str()) {
                true => require(!has(Outcome::Panic, false), "is said never to panic, but does"),
                false => require(has(Outcome::Panic, false), "never panics"),
            }
        }
    }
    assert!(faults.is_empty(), "in these cases,\n{}", faults.join("\n"));
}
