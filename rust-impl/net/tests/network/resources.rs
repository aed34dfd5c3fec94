//! Connections, memory and disks.

use std::fs;

use crate::harness::wire::Party::{Helper, Receiver, Sender};
use crate::harness::wire::*;
use crate::harness::*;

#[test]
fn connections_past_the_cap_are_turned_away_until_others_end() {
    for (party, name) in [(Sender, Some("alice")), (Helper, None)] {
        let mut cluster = Cluster::with("--max-connections 3", "--max-connections 3");
        let address = cluster.server(party).address;
        let held = [(); 3].map(|()| Peer::connect(address, name));
        cluster.fetch(HELIX).failed(&format!("{party} broke off the TLS handshake"));
        cluster.server(party).logs(&format!("{party} is out of memory or connections"));
        for peer in held {
            assert!(peer.next().is_some());
            drop(peer);
            cluster.server(party).logs("the receiver closed");
        }
        cluster.still_serves();
    }
}

#[test]
fn the_ticket_of_a_receiver_that_left_is_void() {
    let mut cluster = Cluster::usual();
    let (receiver, ticket) = cluster.ticket();
    drop(receiver);
    cluster.helper.logs("the receiver closed");
    cluster.open(&ticket, &terms(4, 4, HELIX_CODE, 1)).expect_failure(Receiver, Cause::NoTicket);
}

/// Each transfer makes both servers fill a buffer of 4 MiB, so a leak would come to 96 MiB.
#[test]
#[cfg(target_os = "linux")]
fn abandoned_transfers_are_freed() {
    let usage = |Server { process, .. }: &Server| {
        let files = fs::read_dir(format!("/proc/{}/fd", process.id())).unwrap();
        (files.count(), process.memory("VmRSS"))
    };
    let flags = "--record-size 4194304 --allow alice.crt --max-connections 1";
    let mut cluster = Cluster::serving(vec![7; 8 << 20], flags);
    let before = [&cluster.sender, &cluster.helper].map(usage);
    for protocol in [HELIX_CODE, PRIORITY_CODE].repeat(12) {
        let (sender, helper) = cluster.request(protocol);
        sender.expect(Type::Ready);
        helper.ask(protocol, &[0]);
        sender.send(Type::Data, &numbers(&[0, 1][..protocol.into()]));
        (0..64).for_each(|_| sender.send(Type::Data, &[1; 65536]));
        drop((sender, helper));
        cluster.sender.logs("the receiver closed");
        cluster.helper.logs("the receiver closed");
    }
    for (before, after) in before.into_iter().zip([&cluster.sender, &cluster.helper].map(usage)) {
        assert_eq!(after.0, before.0, "open files");
        assert!(after.1 < before.1 + (64 << 20), "{} bytes, from {}", after.1, before.1);
    }
    cluster.fetch(&format!("{HELIX} --pads seed")).printed(&vec![7; 4 << 20]);
}

#[test]
fn a_database_that_shrinks_or_goes_is_still_served_whole() {
    let database = records(&[0, 1, 2, 3]);
    for flag in ["", "--record-size 32768"] {
        let cluster = Cluster::with(flag, "");
        let mut relay = Relay::new(&cluster, PRIORITY);
        relay.pass(&STEPS[..=position((Sender, Helper, Type::Data))]);
        let path = cluster.sandbox.join("db");
        assert!(fs::read(&path).unwrap() == database);
        fs::File::options().write(true).open(&path).unwrap().set_len(10).unwrap();
        relay.finish().printed(&records(&[3, 0, 2]));
        fs::remove_file(path).unwrap();
        cluster.still_serves();
    }
}

#[test]
fn a_full_disk_is_named_and_leaves_no_file() {
    let cluster = Cluster::usual();
    let fetch = cluster.arguments(PRIORITY);
    let mut scripts = vec![format!("ulimit -f 8; vot {fetch} --out out/got")];
    if cfg!(target_os = "linux") {
        scripts.extend(["--out", ">"].map(|to| format!("vot {fetch} {to} /dev/full")));
    }
    for script in scripts {
        let outcome = cluster.sandbox.run(&script);
        outcome.failed("cannot write to");
        assert_eq!(outcome.stderr.contains("free some space"), script.contains("/dev/full"));
        assert_eq!(cluster.output_files(), [""; 0]);
    }
    cluster.still_serves();
}
