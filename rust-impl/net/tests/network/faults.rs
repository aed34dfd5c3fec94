//! Each party killed, cut off, stalled or told to stop, before each frame of a transfer.

use std::io::Read;
use std::net::TcpStream;
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::harness::wire::Party::{self, Helper, Receiver, Sender};
use crate::harness::wire::{Cause, HELIX_CODE, Type, terms};
use crate::harness::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    Killed,
    CutOff,
    Stalled,
}

/// The timeouts of sender, helper and receiver. They rise, as the defaults do.
const TIMEOUTS: [u64; 3] = [10, 15, 20];

/// What a busy machine may add to a stated time.
const SLACK: Duration = Duration::from_secs(8);

fn cases() -> Vec<(Party, usize)> {
    let at_each_step = |victim| (0..STEPS.len()).map(move |step| (victim, step));
    [Sender, Helper, Receiver].into_iter().flat_map(at_each_step).collect()
}

/// Whether `party` has yet to send a frame once `step` frames have passed.
fn is_needed(party: Party, step: usize) -> bool {
    STEPS[step..].iter().any(|&(from, ..)| from == party)
}

/// Whether `server` can tell that `victim` failed. Until the servers meet, each knows only the
/// receiver; and neither waits for anything once it has sent `Done`.
fn can_tell(server: Party, victim: Party, step: usize) -> bool {
    let (first, done) = match server {
        Sender => ((Receiver, Sender, Type::Request), (Sender, Receiver, Type::Done)),
        _ => ((Helper, Receiver, Type::Terms), (Helper, Sender, Type::Done)),
    };
    let awaited = STEPS.get(step..position(done)).unwrap_or_default();
    server != victim && step >= position(first) && awaited.iter().any(|&(from, ..)| from == victim)
}

fn strike(fault: Fault, victim: Party, step: usize) {
    // Dozens that start at once could starve one another into a timeout.
    static STARTING: Mutex<()> = Mutex::new(());
    let turn = STARTING.lock().unwrap_or_else(PoisonError::into_inner);
    let [sender, helper, receiver] = TIMEOUTS.map(|seconds| format!("--timeout {seconds}"));
    let mut cluster = Cluster::with(&sender, &helper);
    let mut relay = Relay::new(&cluster, &format!("{PRIORITY} {receiver} --out out/got"));
    relay.pass(&STEPS[..step]);
    drop(turn);

    let process =
        if victim == Receiver { &mut relay.fetch } else { &mut cluster.server(victim).process };
    match fault {
        Fault::Killed => process.kill(),
        Fault::Stalled => process.signal("STOP"),
        Fault::CutOff => {}
    }
    if fault != Fault::Stalled {
        relay.cut(victim);
    }
    relay.release(Some(victim));
    let struck = Instant::now();

    let blame =
        if fault == Fault::Stalled { format!("{victim} timed out") } else { format!("{victim} ") };
    if victim != Receiver {
        let outcome = relay.fetch.finish();
        assert!(struck.elapsed() < Duration::from_secs(TIMEOUTS[2]) + SLACK);
        if is_needed(victim, step) {
            outcome.failed(&blame);
            assert_eq!(outcome.stderr.contains("timed out"), fault == Fault::Stalled);
            assert_eq!(cluster.output_files(), [""; 0]);
        } else {
            outcome.printed(b"");
            assert!(cluster.sandbox.read("out/got") == records(&[3, 0, 2]));
        }
    } else if fault == Fault::CutOff {
        relay.fetch.finish().failed("the ");
        assert_eq!(cluster.output_files(), [""; 0]);
    } else {
        assert!(!cluster.sandbox.join("out/got").exists());
    }
    for server in [Sender, Helper].into_iter().filter(|&server| can_tell(server, victim, step)) {
        cluster.server(server).logs(&blame);
    }
    // The helper waits for the query, and then for the ciphertexts.
    assert!(struck.elapsed() < Duration::from_secs(2 * TIMEOUTS[1]) + SLACK);

    drop(relay);
    match (fault, victim) {
        (Fault::Killed, Sender | Helper) => cluster.restart(victim),
        (Fault::Stalled, Sender | Helper) => cluster.server(victim).process.signal("CONT"),
        _ => {}
    }
    cluster.still_serves();
}

#[test]
fn a_party_that_is_killed_is_named() {
    in_parallel(6, &cases(), |&(victim, step)| strike(Fault::Killed, victim, step));
}

#[test]
fn a_party_that_is_cut_off_is_named() {
    in_parallel(6, &cases(), |&(victim, step)| strike(Fault::CutOff, victim, step));
}

/// All that must wait for a clock does so here, at once.
#[test]
fn a_party_that_stalls_is_named_in_time() {
    thread::scope(|scope| {
        scope.spawn(|| drop_a_silent_client(Sender, 20));
        scope.spawn(|| drop_a_silent_client(Helper, 25));
        scope.spawn(drop_a_ticket_that_is_never_opened);
        scope.spawn(|| stall_with_full_buffers(Sender));
        scope.spawn(|| stall_with_full_buffers(Helper));
        scope.spawn(outlast_the_receivers_timeout);
        // A frame that goes between the other two adds no new case.
        let mut cases = cases();
        cases.retain(|&(victim, step)| STEPS[step].0 == victim || STEPS[step].1 == victim);
        in_parallel(cases.len(), &cases, |&(victim, step)| strike(Fault::Stalled, victim, step));
    });
}

fn drop_a_silent_client(server: Party, default_timeout: u64) {
    let mut cluster = Cluster::usual();
    let mut client = TcpStream::connect(cluster.server(server).address).unwrap();
    cluster.fetch(HELIX).printed(&records(&[1]));
    cluster.server(server).logs(&format!("the receiver timed out (after {default_timeout}s)"));
    client.read_to_end(&mut Vec::new()).unwrap();
    cluster.still_serves();
}

fn drop_a_ticket_that_is_never_opened() {
    let cluster = Cluster::usual();
    let (waiting, ticket) = cluster.ticket();
    waiting.expect_failure(Sender, Cause::TimedOut);
    cluster.open(&ticket, &terms(4, 4, HELIX_CODE, 1)).expect_failure(Receiver, Cause::NoTicket);
}

/// Serves more than the sockets' buffers hold, in frames of one record.
fn large_cluster() -> Cluster {
    Cluster::serving(vec![7; 32 << 20], "--record-size 65536 --allow alice.crt")
}

/// The others are held up in writing, not in reading.
fn stall_with_full_buffers(victim: Party) {
    let cluster = large_cluster();
    let mut relay = Relay::new(&cluster, HELIX);
    relay.pass(&STEPS[..position((Receiver, Helper, Type::Count))]);
    relay.pass(&[(Receiver, Helper, Type::Data)]);
    relay.release(Some(victim));
    relay.fetch.finish().failed(&format!("{victim} timed out"));
    drop(relay);
    cluster.fetch(&format!("{HELIX} --pads seed")).printed(&[7; 65536]);
}

/// In seed mode the receiver only waits. A slow pass is no stall, since it hears `Working`.
fn outlast_the_receivers_timeout() {
    let cluster = large_cluster();
    let mut relay = Relay::new(&cluster, &format!("{HELIX} --pads seed --timeout 16"));
    relay.pass(&STEPS[..position((Receiver, Helper, Type::Count))]);
    relay.pass(&[(Receiver, Helper, Type::Data)]);
    relay.pass(&[(Receiver, Sender, Type::Data); 2]);
    for _ in 0..3 {
        // The slow link.
        thread::sleep(Duration::from_secs(6));
        relay.pass(&[(Sender, Helper, Type::Data); 128]);
        relay.pass(&[(Sender, Receiver, Type::Working)]);
    }
    relay.finish().printed(&[7; 65536]);
}

#[test]
fn a_server_that_is_told_to_stop_says_so_and_exits() {
    let before_the_last_pads = position((Sender, Helper, Type::Data)) + 1;
    let cases = [(Sender, Helper, 1), (Sender, Helper, 7), (Helper, Sender, 7)]
        .into_iter()
        .chain([(Sender, Helper, before_the_last_pads), (Helper, Sender, before_the_last_pads)]);
    in_parallel(5, &cases.collect::<Vec<_>>(), |&(victim, other, step)| {
        let mut cluster = Cluster::usual();
        let mut relay = Relay::new(&cluster, &format!("{PRIORITY} --out out/got"));
        relay.pass(&STEPS[..step]);
        let (blame, start) = (format!("{victim} is shutting down"), Instant::now());
        assert!(cluster.server(victim).stop().contains(&blame));
        assert!(start.elapsed() < Duration::from_secs(3) + SLACK);
        relay.finish().failed(&blame);
        assert_eq!(cluster.output_files(), [""; 0]);
        if can_tell(other, victim, step) {
            cluster.server(other).logs(&blame);
        }
        cluster.restart(victim);
        cluster.still_serves();
    });
}

#[test]
fn sigint_also_ends_connections_that_are_idle() {
    let mut cluster = Cluster::usual();
    let _silent = TcpStream::connect(cluster.helper.address).unwrap();
    let (waiting, _) = cluster.ticket();
    cluster.helper.process.signal("INT");
    waiting.expect_failure(Helper, Cause::Stopping);
    let outcome = cluster.helper.process.finish();
    assert_eq!(outcome.code, Some(0));
    assert_eq!(outcome.stderr.matches("the helper is shutting down").count(), 2);
}

#[test]
fn sighup_ends_no_server_and_no_transfer() {
    let cluster = Cluster::usual();
    let mut relay = Relay::new(&cluster, PRIORITY);
    relay.pass(&STEPS[..=position((Sender, Helper, Type::Data))]);
    cluster.sender.process.signal("HUP");
    cluster.helper.process.signal("HUP");
    relay.finish().printed(&records(&[3, 0, 2]));
    cluster.still_serves();
}

#[test]
fn a_server_that_is_not_running_is_named() {
    let cluster = Cluster::usual();
    // The near end of a connection holds a port on which nobody listens.
    let holder = TcpStream::connect(cluster.helper.address).unwrap();
    let (nobody, sender) = (holder.local_addr().unwrap(), cluster.sender.address);
    for (party, sender) in [(Sender, nobody), (Helper, sender)] {
        let mut fetch = cluster.sandbox.start(&fetch_from(sender, nobody, HELIX));
        fetch.finish().failed(&format!("{party} cannot be reached"));
    }
    cluster.still_serves();
}
