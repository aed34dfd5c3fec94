//! Parties that are short of memory or descriptors.

use std::net::TcpStream;
use std::path::Path;

use crate::harness::wire::Party::Sender;
use crate::harness::wire::*;
use crate::harness::*;

const OVERLOADED: &str = "is out of memory or connections";

fn limited(sandbox: &Sandbox, limit: &str, arguments: &str) -> Server {
    let script = format!("ulimit {limit}; exec vot {arguments} --listen 127.0.0.1:0");
    Server::start(sandbox.shell(&script))
}

/// Each of `count` fetches at once gets `record` or is refused, and then one more gets it.
fn crowd(sandbox: &Sandbox, fetch: &str, count: usize, record: &[u8]) {
    let mut fetches = Vec::from_iter((0..count).map(|_| sandbox.start(fetch)));
    let outcomes = fetches.iter_mut().map(Process::finish);
    let (served, refused): (Vec<_>, Vec<_>) = outcomes.partition(|fetch| fetch.code == Some(0));
    assert!(!served.is_empty());
    served.iter().for_each(|outcome| outcome.printed(record));
    for Outcome { code, stderr, .. } in refused {
        assert!(code == Some(1) && stderr.contains(OVERLOADED), "{stderr}");
    }
    sandbox.start(fetch).finish().printed(record);
}

#[test]
fn a_transfer_past_the_budget_is_refused_and_not_charged() {
    let flags = "--record-size 4194304 --allow alice.crt --max-transfers 2 --max-memory 10M";
    let mut cluster = Cluster::serving(vec![7; 8 << 20], flags);
    let held = cluster.request(HELIX_CODE);
    held.0.expect(Type::Ready);
    cluster.fetch(HELIX).failed(&format!("{Sender} {OVERLOADED}"));
    drop(held);
    cluster.sender.logs("the receiver closed");
    cluster.fetch(HELIX).printed(&vec![7; 4 << 20]);
}

#[test]
fn servers_outlive_a_crowd_under_a_cap_on_their_memory() {
    for limit in ["-v 40960", "-d 20480"] {
        let sandbox = furnished(vec![7; 1 << 20]);
        let mut helper = limited(&sandbox, limit, HELPER);
        let serve = serve_through(helper.address, "--db db --record-size 262144 --allow alice.crt");
        let mut sender = limited(&sandbox, limit, &serve);
        let fetch = fetch_from(sender.address, helper.address, HELIX);
        crowd(&sandbox, &fetch, 40, &vec![7; 262144]);
        sender.stop();
        helper.stop();
    }
}

#[test]
fn a_sender_outlives_a_crowd_that_wants_rlwe() {
    let sandbox = furnished(b"ant\nbee\n");
    let serve = "serve --identity sender --db db --allow-anyone --trust-receivers";
    let mut sender = limited(&sandbox, "-v 153600", serve);
    crowd(&sandbox, &fetch_alone(sender.address, "--protocol rlwe-iknp --pick 1"), 10, b"bee\n");
    sender.stop();
}

/// Leaves `server` one free descriptor.
fn starve(server: &Server) {
    let (pid, proc) = (server.process.id(), format!("/proc/{}/fd", server.process.id()));
    let mut free = (0..).filter(|number| !Path::new(&format!("{proc}/{number}")).is_symlink());
    let script = format!("prlimit --pid {pid} --nofile={}", free.nth(1).unwrap());
    Sandbox::of(VOT).ok(&script);
}

#[test]
fn a_server_that_is_out_of_descriptors_blames_itself() {
    for short in [Sender, Party::Helper] {
        let mut cluster = Cluster::usual();

        // Once it has closed a connection, it has opened all that it keeps.
        drop(TcpStream::connect(cluster.server(short).address).unwrap());
        cluster.server(short).logs("the receiver broke off");
        starve(cluster.server(short));
        let blame = if short == Sender { OVERLOADED } else { "broke off" };
        cluster.fetch(HELIX).failed(&format!("{short} {blame}"));
        cluster.server(short).logs(&format!("{short} {OVERLOADED} (Too many open files"));
    }
}

/// No allocation is due at this point, so the test supplies the abort.
#[test]
fn a_fetch_that_aborts_with_no_memory_left_removes_its_unfinished_output() {
    let cluster = Cluster::usual();
    for out in ["out/got", "out/got/"] {
        let mut relay = Relay::new(&cluster, &format!("{PRIORITY} --out {out}"));
        relay.pass(&STEPS[..STEPS.len() - 1]);
        let script = format!(
            "until grep -rq record out; do sleep 0.1; done; prlimit --pid {} --data=1",
            relay.fetch.id()
        );
        Process::spawn(cluster.sandbox.shell(&script)).finish().printed(b"");
        relay.fetch.signal("ABRT");
        relay.fetch.finish().failed("out of memory");
        assert_eq!(cluster.output_files(), [""; 0]);
    }
}
