//! The test plays the receiver, to a real sender.

use verified_ot::DefaultRng;
use verified_ot_two_party::records;

use super::{Case, LINES, PROTOCOLS, terms};
use crate::harness::wire::Party::Receiver;
use crate::harness::wire::{Cause, Type};
use crate::harness::*;

const SIMPLEST: Case = PROTOCOLS[0];
const IKNP: Case = PROTOCOLS[2];

/// Asks for records 3 and 0, and stops short of sending the query.
fn prepare(sender: &LoneSender, (_, code, protocol): Case) -> (Peer, records::Receiver, Vec<u8>) {
    let (peer, mut rng) = (sender.request(code, 2), DefaultRng::new().unwrap());
    let opening = peer.expect(Type::Data);
    let (receiver, query) =
        records::Receiver::new(terms(protocol, 2), peer.session(), &[3, 0], &opening, &mut rng)
            .unwrap();
    (peer, receiver, query)
}

fn serve(flags: &str) -> LoneSender {
    LoneSender::serving(LINES, &format!("--allow alice.crt --max-picks 2 {flags}"))
}

#[test]
fn a_receiver_written_from_the_docs_is_served() {
    let sender = serve("");
    for case in PROTOCOLS {
        let (peer, mut receiver, query) = prepare(&sender, case);
        peer.send(Type::Data, &query);
        receiver.absorb(&peer.expect_last(Type::Data)).unwrap();
        assert_eq!(receiver.finish().unwrap(), b"bug\x80ant\x80");
    }
}

#[test]
fn a_bad_point_gets_no_ciphertext() {
    let mut sender = serve("");
    let not_in_the_group = std::array::from_fn(|k| if k == 0 { 2 } else { 0 });
    for (case, point, cause) in [
        (SIMPLEST, [0; 32], "is the identity"),
        (SIMPLEST, [0xff; 32], "is not in its canonical encoding"),
        (SIMPLEST, not_in_the_group, "is not in the group"),
        (IKNP, [0; 32], "is the identity"),
    ] {
        let (peer, _, mut query) = prepare(&sender, case);
        query[32..64].copy_from_slice(&point);
        peer.send(Type::Data, &query);
        peer.expect_failure(Receiver, Cause::BadPoint);
        drop(peer);
        sender.server.logs(&format!("the receiver sent a bad point (a point {cause}"));
    }
}

#[test]
fn a_failed_check_gets_no_ciphertext_and_costs_a_transfer() {
    let mut sender = serve("--max-transfers 1");
    let (peer, _, mut query) = prepare(&sender, IKNP);
    *query.last_mut().unwrap() ^= 1;
    peer.send(Type::Data, &query);
    peer.expect_failure(Receiver, Cause::FailedCheck);
    drop(peer);
    sender.server.logs("the receiver failed the consistency check");
    let outcome = sender.fetch("--identity alice --protocol iknp --pick 0");
    outcome.failed("the receiver has used up its quota");
}

#[test]
fn a_query_that_is_short_long_or_missing_is_named() {
    let mut sender = serve("");
    for case in PROTOCOLS {
        let (short, _, query) = prepare(&sender, case);
        for (peer, query) in [(short, &query[32..]), (prepare(&sender, case).0, &query.repeat(2))] {
            peer.send(Type::Data, query);
            peer.expect_failure(Receiver, Cause::Malformed);
            drop(peer);
            sender.server.logs(&format!("the receiver {MALFORMED}"));
        }
        drop(prepare(&sender, case));
        sender.server.logs("the receiver closed the connection");
    }
    sender.server.stop();
}

/// A sender that made all 16 GiB of ciphertexts first, or went on to their end, would hang here.
#[test]
fn a_long_stream_starts_at_once_and_ends_with_either_party() {
    let flags = "--record-size 1024 --allow alice.crt --max-picks 2048";
    let mut sender = LoneSender::serving(vec![0; 1 << 23], flags);
    let start = |sender: &LoneSender| {
        let peer = sender.request(SIMPLEST.1, 2048);
        peer.send(Type::Data, &peer.expect(Type::Data).repeat(2048));
        peer.expect(Type::Data);
        peer
    };
    drop(start(&sender));
    sender.server.logs("the receiver closed the connection");

    let peer = start(&sender);
    sender.server.process.signal("TERM");
    while peer.next().is_some() {}
    sender.server.logs("the sender is shutting down");
    assert_eq!(sender.server.process.finish().code, Some(0));
}
