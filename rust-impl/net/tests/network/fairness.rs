//! No receiver holds every connection, or any for ever.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use crate::harness::wire::Party::Receiver;
use crate::harness::wire::*;
use crate::harness::*;

#[test]
fn a_receiver_gets_only_its_share_of_the_connections() {
    let cases = [
        ("--allow alice.crt bob.crt --max-connections 4", Some("alice"), 3),
        ("--allow alice.crt bob.crt --max-connections 2", Some("alice"), 1),
        ("--allow alice.crt bob.crt --max-connections-each 2", Some("alice"), 2),
        ("--allow-anyone --max-connections 4", None, 3),
    ];
    in_parallel(cases.len(), &cases, |&(flags, name, share)| {
        let mut cluster = Cluster::serving("ant\nbee\n", flags);

        let mut held = Vec::from_iter((0..share).map(|_| cluster.offer(name)));
        let identity = name.map_or(String::new(), |name| format!("--identity {name}"));
        let refused = cluster.fetch(&format!("{identity} --protocol helix --pick 1"));
        refused.failed("the receiver is out of memory or connections (says the sender); run fewer");
        cluster.sender.logs("the receiver is out of memory or connections (it has its share");
        cluster.fetch("--identity bob --protocol helix --pick 1").printed(b"bee\n");
        cluster.sender.logs("transfer done");

        held.pop();
        cluster.sender.logs("the receiver closed");
        cluster.offer(name);
    });
}

#[test]
fn the_default_share_holds_a_benchmarks_receivers() {
    let cluster = Cluster::serving("ant\n", "--allow alice.crt bob.crt");
    let _all_at_once = [(); 64].map(|()| cluster.offer(Some("alice")));
}

/// Does `step` five times a second for as long as `watch` takes.
fn repeat_during(step: impl Fn() + Sync, watch: impl FnOnce()) {
    let (is_over, start) = (AtomicBool::new(false), Instant::now());
    thread::scope(|scope| {
        scope.spawn(|| {
            while !is_over.load(Relaxed) && start.elapsed() < PATIENCE {
                step();
                thread::sleep(Duration::from_millis(200));
            }
        });
        watch();
        is_over.store(true, Relaxed);
    });
}

#[test]
fn keep_alives_earn_no_time() {
    let mut cluster = Cluster::with("--timeout 3", "");
    let sender = Peer::connect_revised(cluster.sender.address, Some("alice"));
    sender.expect(Type::Offer);
    repeat_during(
        || sender.send(Type::Working, &[]),
        || cluster.sender.logs("the receiver timed out (slower than 8192 bytes a second)"),
    );
}

#[test]
fn a_trickle_is_ended_by_the_minimum_rate() {
    let flags = "--record-size 65536 --allow alice.crt --timeout 3 --min-rate 10000000";
    let mut cluster = Cluster::serving(vec![7; 16 << 20], flags);
    let (sender, helper) = cluster.request(HELIX_CODE);
    sender.expect(Type::Ready);
    helper.ask(HELIX_CODE, &[0]);
    sender.send(Type::Data, &numbers(&[0]));
    repeat_during(
        || sender.send(Type::Data, &[0; 65536]),
        || cluster.sender.logs("the receiver timed out (slower than 10000000 bytes a second)"),
    );
}

#[test]
fn a_peer_that_is_not_revised_may_send_no_keep_alive() {
    let cluster = Cluster::usual();
    let sender = cluster.offer(Some("alice"));
    sender.send(Type::Working, &[]);
    sender.expect_failure(Receiver, Cause::Malformed);
}
