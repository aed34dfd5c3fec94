//! Runs generated code in its prover, and compares it with the Rust that it came from.
//!
//! `spec`, `requests` and `constructs` call compiled Rust and record [`case::Case`]s. They know no
//! prover. `coq` replays such cases.

#[macro_use]
mod case;
mod constructs;
mod coq;
mod inputs;
#[path = "../programs/lib.rs"]
mod programs;
mod requests;
mod spec;

use std::path::{Path, PathBuf};

// The programs import from `crate::…`, as a crate of their own would.
use programs::*;

use crate::case::{Case, Datum};

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

#[test]
fn coq_agrees_with_the_spec() {
    let modules = spec::modules();
    let cipher = constructs::modules().into_iter().filter(|module| module.name == "cipher");
    let model = coq::Model::build(&Vec::from_iter(spec::modules().into_iter().chain(cipher)));
    model.assert_agrees(&spec::cases(&modules));
    model.assert_agrees(&requests::cases());
}

#[test]
fn coq_agrees_with_the_programs_and_notices_wrong_results() {
    let modules = constructs::modules();
    let model = coq::Model::build(&modules);
    model.assert_agrees(&constructs::cases(&modules));

    let right = cases! {
        numbers::add(1, 2);
        numbers::add(1, 2);
        numbers::add(usize::MAX, 1);
        vectors::literals(7u8, 9u8);
    };
    let bytes = Datum::Vec([7, 9, 9, 7, 254].map(Datum::U8).into());
    let results = [Some(Datum::Usize(4)), None, Some(Datum::Usize(0)), Some(bytes)];
    let wrong: Vec<_> =
        right.iter().zip(results).map(|(case, result)| Case { result, ..case.clone() }).collect();
    assert_eq!(model.disagreements(&[right, wrong.clone()].concat()), wrong);
}
