//! The test stands between a real garbler and a real evaluator, and spoils what one of them sends.

use super::{SUM, Table, X, Y, through};
use crate::harness::wire::Party::{self, Evaluator, Garbler};
use crate::harness::wire::{Frame, Type};
use crate::harness::*;

/// The author of each frame with `--ot simplest`: the terms twice, the offer, the query, the answer,
/// the labels, the tables, the decoding, the result and `Done`.
const AUTHORS: [Party; 10] = [
    Garbler, Evaluator, Garbler, Evaluator, Garbler, Garbler, Garbler, Garbler, Evaluator, Garbler,
];

const RLWE_QUERY: [Party; 9] = [Evaluator; 9];
const RLWE_REPLY: [Party; 4] = [Garbler; 4];

struct Between {
    garbler: Server,
    evaluator: Process,
    /// The ends that face the garbler and the evaluator.
    ends: [Peer; 2],
    _table: Table,
}

impl Between {
    fn new(garbler_flags: &str, evaluator_flags: &str) -> Self {
        let (table, door) = (Table::new(), Door::new());
        let (garbler, connections) =
            (table.garbler(&format!("{X} {garbler_flags}")), door.intercept());
        let evaluator = table.evaluator(door.address, &format!("{Y} {evaluator_flags}"));
        let front = Peer::accept(&connections, "sender", &[]).unwrap();
        let ends = [Peer::connect(garbler.address, Some("alice")), front];
        Self { garbler, evaluator, ends, _table: table }
    }

    /// Passes on the frames of these `authors`.
    fn after(flags: &str, authors: &[Party]) -> Self {
        let between = Self::new(flags, flags);
        authors.iter().for_each(|&author| between.pass(author, |frame| frame));
        between
    }

    fn pass(&self, author: Party, spoil: impl FnOnce(Frame) -> Frame) {
        let frame = self.ends[usize::from(author == Evaluator)].next().unwrap();
        self.ends[usize::from(author == Garbler)].write(&spoil(frame).bytes());
    }

    /// How the party ends that `author` talks to.
    fn victim_of(&mut self, author: Party) -> Outcome {
        if author == Garbler { self.evaluator.finish() } else { self.garbler.finish() }
    }

    /// The victim must blame `author`. It need not wait to be heard.
    #[track_caller]
    fn blames(mut self, author: Party, cause: &str) {
        self.ends.iter().for_each(Peer::close);
        self.victim_of(author).failed(&format!("{author} {cause}"));
    }
}

fn at_each_step(run: impl Fn(Between, Party) + Sync) {
    in_parallel(5, &Vec::from_iter(0..AUTHORS.len()), |&step| {
        run(Between::after("--ot simplest", &AUTHORS[..step]), AUTHORS[step]);
    });
}

/// By the one OT whose keys are not bound to a connection, since there are two here.
#[test]
fn the_frames_are_those_of_the_docs() {
    let authors = [&AUTHORS[..2], &RLWE_QUERY, &RLWE_REPLY, &AUTHORS[5..]].concat();
    let mut between = Between::after("--ot rlwe", &authors);
    between.victim_of(Garbler).printed(SUM);
    between.victim_of(Evaluator).printed(SUM);
}

#[test]
fn a_peer_that_leaves_at_any_step_is_named() {
    at_each_step(|between, author| between.blames(author, "closed the connection"));
}

#[test]
fn a_frame_of_the_wrong_length_at_any_step_is_named() {
    at_each_step(|between, author| {
        between.pass(author, |frame| frame.clone().with_body(&[frame.body, vec![1]].concat()));
        between.blames(author, MALFORMED);
    });
}

#[test]
fn nonsense_of_the_right_length_is_named() {
    let noise = |frame: Frame| Frame { body: vec![0xff; frame.body.len()], ..frame };
    let bad_point = "sent a bad point";
    let cases = [(2, bad_point), (3, bad_point), (7, MALFORMED), (8, MALFORMED)];
    in_parallel(4, &cases, |&(step, cause)| {
        let between = Between::after("--ot simplest", &AUTHORS[..step]);
        between.pass(AUTHORS[step], noise);
        between.blames(AUTHORS[step], cause);
    });
    let query = [&AUTHORS[..2], &RLWE_QUERY].concat();
    for (ot, before, author, frames) in [
        ("rlwe", &AUTHORS[..2], Evaluator, RLWE_QUERY.len()),
        ("rlwe", &query, Garbler, RLWE_REPLY.len()),
        ("rlwe-iknp", &AUTHORS[..2], Garbler, RLWE_QUERY.len()),
    ] {
        let between = Between::after(&format!("--ot {ot}"), before);
        (0..frames).for_each(|_| between.pass(author, noise));
        between.blames(author, "sent a bad ciphertext");
    }
}

#[test]
fn an_evaluator_that_is_offered_another_ot_sends_only_its_terms() {
    let mut between = Between::new("--ot popf", "");
    between.pass(Garbler, |frame| frame);
    assert_eq!(between.ends[1].expect_last(Type::Circuit)[32..], [5, 1]);
    between.victim_of(Garbler).refused("the garbler asks for the OT popf, not rlwe");
}

#[test]
fn a_peer_that_stalls_is_named() {
    let cases = [(Garbler, "", "--timeout 2"), (Evaluator, "--timeout 2", "")];
    in_parallel(2, &cases, |&(author, x, y)| {
        Between::new(x, y).victim_of(author).failed(&format!("{author} timed out"));
    });
}

#[test]
fn a_helper_that_hangs_up_is_named_on_both_sides() {
    let door = Door::new();
    for party in Table::new().add(&through(door.address)) {
        party.failed("the helper broke off the TLS handshake");
    }
}
