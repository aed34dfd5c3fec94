//! Who takes part, and on what terms.

use std::io::Write;
use std::net::TcpStream;

use test_support::bristol::adder;

use super::{SUM, Table, X, Y};
use crate::harness::wire::Party::Evaluator;
use crate::harness::wire::{Cause, Type, numbers};
use crate::harness::*;

#[test]
fn a_mismatch_is_named_on_both_sides() {
    let table = Table::new();
    table.write("other", &adder(10).replacen("AND", "XOR", 1));
    for (flags, to_garbler, to_evaluator) in [
        ("other", "has another circuit", "has another circuit"),
        ("add --ot popf", "asks for the OT popf, not rlwe", "asks for the OT rlwe, not popf"),
        ("add --msb-first", "has the other bit order", "has the other bit order"),
    ] {
        let [garbler, evaluator] = table.run(X, &format!("{flags} --evaluator 1"));
        garbler.refused(&format!("the evaluator {to_garbler}"));
        evaluator.refused(&format!("the garbler {to_evaluator}"));
    }
}

#[test]
fn the_layout_of_a_file_is_no_mismatch() {
    let table = Table::new();
    table.write("old", &adder(10).replace("2 10 10\n1 11\n", "10 10 11\n").replace('\n', " \r\n"));
    table.run(X, "old --evaluator 3c9").iter().for_each(|party| party.printed(SUM));
}

#[test]
fn the_digest_is_that_of_the_docs() {
    let table = Table::new();
    let gates = "1 1 1 7 EQ\n1 1 2 4 EQW\n4 2 0 1 4 7 6 3 MAND\n2 1 3 6 8 XOR\n";
    table.write("all", &format!("4 9\n2 1 2\n1 2\n\n{gates}"));
    let garbler = table.garbler("all --garbler 0");
    let terms = Peer::connect(garbler.address, Some("alice")).expect(Type::Circuit);
    let gates = [[0, 0, 0], [2, 3, 3], [1, 0, 2], [1, 1, 4], [0, 6, 5]];
    let hashed = numbers(&[&[1, 2, 5], gates.as_flattened(), &[4, 7]].concat());
    assert_eq!(terms[..32], *blake3::hash(&hashed).as_bytes());
}

#[test]
fn a_garbler_that_is_offered_another_ot_sends_nothing_more() {
    let table = Table::new();
    let mut garbler = table.garbler(&format!("{X} --ot rlwe-iknp"));
    let peer = Peer::connect(garbler.address, Some("alice"));
    let mut terms = peer.expect(Type::Circuit);
    assert_eq!(terms[32..], [4, 1]);
    terms[32] = 3;
    peer.send(Type::Circuit, &terms);
    assert_eq!(peer.next(), None);
    garbler.finish().refused("the evaluator asks for the OT iknp, not rlwe-iknp");
}

#[test]
fn strangers_neither_end_the_garbler_nor_hold_it_up() {
    let table = Table::new();
    let mut garbler = table.garbler(&format!("{X} --timeout 1000"));
    let _silent = TcpStream::connect(garbler.address).unwrap();
    drop(TcpStream::connect(garbler.address).unwrap());
    garbler.logs("the evaluator broke off the TLS handshake");
    TcpStream::connect(garbler.address).unwrap().write_all(b"GET / HTTP/1.0\r\n\r\n").unwrap();
    garbler.logs("the evaluator broke off the TLS handshake");
    Peer::connect(garbler.address, None).expect_failure(Evaluator, Cause::NotAllowed);

    let with = |keys| table.connect(garbler.address, &format!("{Y} {keys}")).finish();
    with("--identity mallory --peer-cert sender.crt").failed("the evaluator is not allowed");
    with("--identity alice --peer-cert bob.crt").failed("the garbler has a certificate other");

    table.evaluator(garbler.address, Y).finish().printed(SUM);
    let outcome = garbler.finish();
    assert_eq!((outcome.code, &*outcome.stdout), (Some(0), SUM));
}

#[test]
fn a_helper_serves_only_its_own_garbler() {
    let table = Table::new();
    let (_helper, flags) = table.helper("bob");
    table.add(&flags).iter().for_each(|party| party.failed("the garbler is not allowed"));
}

#[test]
fn two_different_helpers_are_found_out() {
    let table = Table::new();
    let [(_first, one), (_second, other)] = ["sender"; 2].map(|name| table.helper(name));
    for party in table.run(&format!("{X} {one}"), &format!("{Y} {other}")) {
        party.failed("the evaluator is not waiting at the sender's helper");
    }
}
