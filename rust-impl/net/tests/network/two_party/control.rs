//! Who may fetch what, and how often.

use super::{LINES, PROTOCOLS};
use crate::harness::wire::Party::Receiver;
use crate::harness::wire::{Cause, HELIX_CODE, Type, numbers, request};
use crate::harness::*;

const ALICE: &str = "--identity alice --protocol popf --pick 1";

#[test]
fn only_the_allowed_are_served_and_each_has_a_quota() {
    let sender = LoneSender::serving(LINES, "--allow alice.crt bob.crt --max-transfers 3");
    for stranger in ["", "--identity mallory"] {
        let outcome = sender.fetch(&format!("{stranger} --protocol popf --pick 1"));
        outcome.failed("the receiver is not allowed");
    }
    for (name, ..) in PROTOCOLS {
        sender.fetch(&ALICE.replace("popf", name)).printed(b"bee\n");
    }
    sender.fetch(ALICE).failed("the receiver has used up its quota");
    sender.fetch(&ALICE.replace("alice", "bob")).printed(b"bee\n");
}

#[test]
fn a_connection_that_was_admitted_in_time_cannot_pass_the_quota() {
    let sender = LoneSender::serving(LINES, "--allow alice.crt --max-transfers 1");
    let early = sender.request(1, 1);
    let point = early.expect(Type::Data);
    sender.fetch(ALICE).printed(b"bee\n");
    early.send(Type::Data, &point);
    early.expect_failure(Receiver, Cause::QuotaSpent);
}

#[test]
fn a_pick_out_of_range_costs_a_transfer_and_other_mistakes_none() {
    let sender = LoneSender::serving(LINES, "--allow-anyone --max-picks 5 --max-transfers 1");
    let fetch = |flags| sender.fetch(&format!("--protocol simplest --pick {flags}"));
    fetch("0,1,2,3,4,5").failed("6 picks are more than the limit of 5");
    fetch("0,1,2,3,4").refused("5 picks are more than the 4 messages");
    fetch("0 --out missing/got").refused("cannot write");
    fetch("0 --entropy db").failed("the source of randomness failed");
    fetch("0,4").refused("pick 4 is out of range");
    fetch("0").failed("the receiver has used up its quota");
}

#[test]
fn the_sender_enforces_every_limit_on_the_picks() {
    let few = LoneSender::serving(LINES, "--allow alice.crt --max-picks 2");
    let flags = "--record-size 1 --allow alice.crt --max-picks 9000";
    let (short, long) = (LoneSender::serving("abc", flags), LoneSender::serving([0; 9000], flags));
    for (_, code, _) in PROTOCOLS {
        let most = if code == 2 { 256 } else { 8192 };
        for (sender, limit) in [(&few, 2), (&short, 3), (&long, most)] {
            sender.request(code, limit).expect(Type::Data);
            sender.request(code, limit + 1).expect_failure(Receiver, Cause::TooManyPicks);
        }
    }
}

#[test]
fn a_download_past_the_limit_is_refused_at_both_ends() {
    // 4,097 picks of these 16 MiB are just past 64 GiB.
    let flags = "--record-size 1 --allow-anyone --max-picks 5000";
    let sender = LoneSender::serving(vec![0; 1 << 24], flags);
    sender.sandbox.write("picks", lines(0..4097));
    let outcome = sender.fetch("--protocol iknp --pick-file picks");
    outcome.refused("the database, sent once for each pick, is");
    sender.request(3, 4097).expect_failure(Receiver, Cause::TooManyPicks);
}

#[test]
fn a_sender_with_no_helper_serves_no_protocol_that_has_one() {
    let sender = LoneSender::serving(LINES, "--allow alice.crt --max-transfers 1");
    let helper = Door::new();
    let outcome =
        sender.fetch(&format!("{HELIX} --helper {} --helper-cert helper.crt", helper.address));
    outcome.refused("the sender has no helper");
    assert!(outcome.stderr.contains("leave out --helper"));

    let insistent = Peer::connect(sender.server.address, Some("alice"));
    insistent.expect(Type::TwoPartyOffer);
    insistent.send(Type::Request, &request(&[0; 16], HELIX_CODE));
    insistent.expect_failure(Receiver, Cause::Malformed);
    sender.fetch(ALICE).printed(b"bee\n");
}

#[test]
fn a_sender_with_a_helper_serves_no_protocol_without_it() {
    let cluster = Cluster::with("--max-transfers 1", "");
    let outcome = cluster.sandbox.start(&fetch_alone(cluster.sender.address, ALICE)).finish();
    outcome.refused("the sender has a helper");
    assert!(outcome.stderr.contains("give --helper"));

    let insistent = cluster.offer(Some("alice"));
    insistent.send(Type::TwoPartyRequest, &[vec![2], numbers(&[1])].concat());
    insistent.expect_failure(Receiver, Cause::Malformed);
    cluster.still_serves();
}
