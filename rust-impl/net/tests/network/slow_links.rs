//! Links of 1 Mbit/s with endless buffers. Each transfer lasts over two timeouts.

use std::thread;
use std::time::Duration;

use crate::harness::wire::Party::{self, Helper, Receiver, Sender};
use crate::harness::wire::Type;
use crate::harness::*;

/// Ten seconds' worth.
const BYTES: usize = 5 << 18;

/// Starts a fetch for which the link between `ends` is slow.
fn start(cluster: &Cluster, ends: (Party, Party), flags: &str) -> (Process, Door) {
    let (door, mut servers) = (Door::new(), [cluster.sender.address, cluster.helper.address]);
    match ends {
        (Sender, _) => cluster.door.lead_slowly_to(servers[1]),
        (_, server) => {
            door.lead_slowly_to(std::mem::replace(&mut servers[server as usize - 1], door.address))
        }
    }
    let arguments = fetch_from(servers[0], servers[1], flags);
    (cluster.sandbox.start(&format!("{arguments} {IMPATIENT}")), door)
}

fn serve(count: usize, length: usize) -> Cluster {
    let flags = format!("--record-size {length} --max-picks {count} --allow-anyone {IMPATIENT}");
    Cluster::new(furnished(vec![7; count * length]), &flags, IMPATIENT)
}

#[test]
fn steady_progress_on_any_link_is_no_stall() {
    let cases = [
        ("ciphertexts", (Sender, Helper), "helix --pads seed", 16, BYTES / 16, 1),
        ("pads", (Receiver, Sender), "helix --pads full", 1, BYTES, 1),
        ("map", (Receiver, Sender), "priority --pads full", BYTES / 4, 1, 1),
        ("query", (Receiver, Helper), "priority --pads seed", BYTES / 4, 1, BYTES / 4),
        ("reply", (Receiver, Helper), "helix --pads seed", 1, 6 * BYTES / 5, 1),
    ];
    in_parallel(cases.len(), &cases, |&(_, ends, mode, count, length, picks)| {
        let mut cluster = serve(count, length);
        cluster.sandbox.write("picks", lines(0..picks));
        let flags = format!("--protocol {mode} --pick-file picks");
        start(&cluster, ends, &flags).0.finish().printed(&vec![7; picks * length]);
        cluster.sender.logs("transfer done");
        cluster.helper.logs("transfer done");
    });
}

#[test]
fn a_sender_with_no_helper_stays_until_its_ciphertexts_have_arrived() {
    let flags = format!("--record-size {} --allow-anyone {IMPATIENT}", BYTES / 2);
    let (mut sender, door) = (LoneSender::serving(vec![7; BYTES], &flags), Door::new());
    door.lead_slowly_to(std::mem::replace(&mut sender.server.address, door.address));
    sender.fetch(&format!("--protocol popf --pick 1 {IMPATIENT}")).printed(&[7; BYTES / 2]);
}

#[test]
fn a_stall_amid_keep_alives_still_times_out() {
    in_parallel(2, &[Sender, Helper], |&victim| {
        let mut cluster = serve(32, BYTES / 16);
        let (mut fetch, _door) = start(&cluster, (Sender, Helper), "--protocol helix --pick 0");
        thread::sleep(Duration::from_secs(2));
        cluster.server(victim).process.signal("STOP");
        fetch.finish().failed(&format!("{victim} timed out"));
    });
}

/// The relay offers no ALPN name, so nobody hears from the helper before its `Done`.
#[test]
fn a_peer_with_no_keep_alives_gets_time_for_the_data_in_flight() {
    let flags = format!("--record-size 65536 --allow alice.crt {IMPATIENT}");
    let cluster = Cluster::serving(vec![7; 1 << 20], &flags);
    let mut relay = Relay::new(&cluster, &format!("{HELIX} --pads seed"));
    relay.pass(&STEPS[..position((Receiver, Helper, Type::Count))]);
    relay.pass(&[(Receiver, Helper, Type::Data)]);
    relay.pass(&[(Receiver, Sender, Type::Data); 2]);
    let in_flight = [(); 16].map(|()| relay.take((Sender, Helper, Type::Data)));
    // This comes after 5 s, which is past the sender's timeout.
    relay.pass(&[(Sender, Receiver, Type::Working)]);
    in_flight.iter().for_each(|frame| relay.put((Sender, Helper, Type::Data), frame));
    relay.finish().printed(&[7; 65536]);
}
