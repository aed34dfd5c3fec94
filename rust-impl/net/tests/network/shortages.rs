//! Parties that are short of memory or descriptors.

use std::net::TcpStream;
use std::path::Path;

use crate::harness::wire::Party::Sender;
use crate::harness::wire::*;
use crate::harness::*;

const OVERLOADED: &str = "is out of memory or connections";

fn limited(folder: &Path, limit: &str, arguments: &str) -> Server {
    let script = format!("ulimit {limit}; exec vot {arguments} --listen 127.0.0.1:0");
    Server::new(Process::shell(folder, &script))
}

/// Each of `count` fetches at once gets `record` or is refused, and then one more gets it.
fn crowd(folder: &Path, fetch: &str, count: usize, record: &[u8]) {
    let mut fetches = Vec::from_iter((0..count).map(|_| Process::vot(folder, fetch)));
    let outcomes = fetches.iter_mut().map(Process::finish);
    let (served, refused): (Vec<_>, Vec<_>) = outcomes.partition(|fetch| fetch.code == Some(0));
    assert!(!served.is_empty());
    served.iter().for_each(|outcome| outcome.printed(record));
    for Outcome { code, stderr, .. } in refused {
        assert!(code == Some(1) && stderr.contains(OVERLOADED), "{stderr}");
    }
    Process::vot(folder, fetch).finish().printed(record);
}

#[test]
fn a_transfer_past_the_budget_is_refused_and_not_charged() {
    let flags = "--record-size 4194304 --allow alice.crt --max-transfers 2 --max-memory 10M";
    let mut cluster = Cluster::serving(vec![7; 8 << 20], flags);
    let held = cluster.request("alice", HELIX_CODE);
    held.0.expect(Type::Ready);
    cluster.fetch(HELIX).failed(&format!("{Sender} {OVERLOADED}"));
    drop(held);
    cluster.sender.logs("the receiver closed");
    cluster.fetch(HELIX).printed(&vec![7; 4 << 20]);
}

#[test]
fn servers_outlive_a_crowd_under_a_cap_on_their_memory() {
    for limit in ["-v 40960", "-d 20480"] {
        let folder = furnished(&vec![7; 1 << 20]);
        let folder = folder.path();
        let mut helper =
            limited(folder, limit, "helper --identity helper --sender-cert sender.crt");
        let serve = "serve --identity sender --db db --record-size 262144 --allow alice.crt";
        let serve = format!("{serve} --helper {} --helper-cert helper.crt", helper.address);
        let mut sender = limited(folder, limit, &serve);
        let fetch = Cluster::fetch_arguments(sender.address, helper.address, HELIX);
        crowd(folder, &fetch, 40, &vec![7; 262144]);
        sender.stop();
        helper.stop();
    }
}

#[test]
fn a_sender_outlives_a_crowd_that_wants_rlwe() {
    let folder = furnished(b"ant\nbee\n");
    let serve = "serve --identity sender --db db --allow-anyone --trust-receivers";
    let mut sender = limited(folder.path(), "-v 153600", serve);
    let fetch = format!("fetch --sender {} --sender-cert sender.crt", sender.address);
    crowd(folder.path(), &format!("{fetch} --protocol rlwe-iknp --pick 1"), 10, b"bee\n");
    sender.stop();
}

/// Leaves `server` one free descriptor.
fn starve(server: &Server) {
    let (pid, proc) = (server.process.id(), format!("/proc/{}/fd", server.process.id()));
    let mut free = (0..).filter(|number| !Path::new(&format!("{proc}/{number}")).is_symlink());
    let script = format!("prlimit --pid {pid} --nofile={}", free.nth(1).unwrap());
    Process::shell(Path::new("."), &script).finish().printed(b"");
}

#[test]
fn a_server_that_is_out_of_descriptors_blames_itself() {
    let own_fault = |server| format!("the {server} {OVERLOADED} (Too many open files");
    for server in ["sender", "helper"] {
        let mut cluster = Cluster::usual();
        let short = if server == "sender" { Sender } else { Party::Helper };
        // Once it has closed a connection, it has opened all that it keeps.
        drop(TcpStream::connect(cluster.server(short).address).unwrap());
        cluster.server(short).logs("the receiver broke off");
        starve(cluster.server(short));
        let blame = if short == Sender { OVERLOADED } else { "broke off" };
        cluster.fetch(HELIX).failed(&format!("{short} {blame}"));
        cluster.server(short).logs(&own_fault(server));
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
        Process::shell(cluster.folder(), &script).finish().printed(b"");
        relay.fetch.signal("ABRT");
        relay.fetch.finish().failed("out of memory");
        assert_eq!(cluster.output_files(), [""; 0]);
    }
}
