//! The peak memory of each party, on databases too large to hide in the allowance.

use std::fs::{self, File};
use std::os::unix::fs::FileExt;

use crate::harness::*;

const MIB: usize = 1 << 20;

/// For the program, its buffers and its libraries.
const ALLOWANCE: usize = 32 * MIB;

/// In bytes.
#[derive(Debug)]
struct Peaks {
    sender: usize,
    helper: usize,
    receiver: usize,
}

/// Runs `vot`, which must print `records`.
fn receivers_peak(sandbox: &Sandbox, arguments: &str, records: &[u8]) -> usize {
    let script = format!("env time --format=%M --output=peak vot {arguments}");
    assert!(sandbox.ok(&script) == records, "wrong records: {script}");
    let kib = fs::read_to_string(sandbox.join("peak")).unwrap();
    kib.trim().parse::<usize>().unwrap() << 10
}

/// Fetches with either kind of pads, and expects `records` each time.
fn measure(sandbox: &Sandbox, serve_flags: &str, fetch_flags: &str, records: &[u8]) -> Peaks {
    let parties = Parties::start(sandbox, serve_flags);
    let fetch = parties.fetch(fetch_flags);
    let [full, seed] = ["full", "seed"]
        .map(|pads| receivers_peak(sandbox, &format!("{fetch} --pads {pads}"), records));
    let [sender, helper] =
        [parties.sender, parties.helper].map(|server| server.process.memory("VmHWM"));
    Peaks { sender, helper, receiver: full.max(seed) }
}

/// The database is zeros but for the picked records.
fn measure_fixed(protocol: &str, count: usize, size: usize, picks: &[usize]) -> Peaks {
    let sandbox = furnished("");
    sandbox.sparse("db", (count * size) as u64);
    let database = File::options().write(true).open(sandbox.join("db")).unwrap();
    let mut records = Vec::new();
    for &pick in picks {
        let record = (pick as u32).to_be_bytes().repeat(size / 4);
        database.write_all_at(&record, (pick * size) as u64).unwrap();
        records.extend(record);
    }
    sandbox.write("picks", lines(picks));
    let serve = format!("--db db --record-size {size} --max-picks {}", picks.len());
    measure(&sandbox, &serve, &format!("--protocol {protocol} --pick-file picks"), &records)
}

#[track_caller]
fn assert_helix_bound(peaks: &Peaks, database_and_index: usize, record: usize) {
    let sender = peaks.sender.checked_sub(database_and_index).expect("the sender holds that much");
    let most = sender.max(peaks.helper).max(peaks.receiver);
    assert!(most <= ALLOWANCE + 2 * record, "{peaks:?}");
}

#[test]
fn helix_holds_nothing_for_each_record() {
    let (count, size) = (1 << 24, 4);
    assert_helix_bound(&measure_fixed("helix", count, size, &[12_345_678]), count * size, size);
}

#[test]
fn helix_holds_two_large_records_at_most() {
    // A third would not fit in the allowance.
    let (count, size) = (3, ALLOWANCE + MIB);
    assert_helix_bound(&measure_fixed("helix", count, size, &[2]), count * size, size);
}

#[test]
fn helix_pads_lines_only_as_it_sends_them() {
    // Padded, these lines would take 64 MiB.
    let (count, longest) = (1 << 20, "x".repeat(63) + "\n");
    let sandbox = furnished(longest.clone() + &"y\n".repeat(count - 1));
    let peaks = measure(&sandbox, "--db db", "--protocol helix --pick 0", longest.as_bytes());
    assert_helix_bound(&peaks, count * (1 + size_of::<usize>()), longest.len());
}

#[test]
fn a_priority_helper_holds_only_the_picked_records() {
    for (count, size, picked) in [(1 << 20, 64, 1000), (64, MIB, 8)] {
        let picks: Vec<usize> = (1..=picked).rev().map(|k| k * (count - 1) / picked).collect();
        let peaks = measure_fixed("priority", count, size, &picks);
        assert!(peaks.helper <= ALLOWANCE + picked * size, "{peaks:?}");
    }
}

#[test]
fn with_no_helper_the_ciphertexts_are_not_held() {
    let (size, flags) = (4 * MIB, "--allow-anyone --max-picks 16 --record-size 4096");
    let LoneSender { server, sandbox } = LoneSender::serving(vec![0; size], flags);
    for protocol in ["simplest", "popf"] {
        // These picks take twice the allowance in ciphertexts.
        let flags =
            fetch_alone(server.address, &format!("--protocol {protocol} --pick $(seq -s, 16)"));
        assert!(receivers_peak(&sandbox, &flags, &[0; 16 * 4096]) <= ALLOWANCE);
    }
    assert!(server.process.memory("VmHWM") <= ALLOWANCE + size);
}
