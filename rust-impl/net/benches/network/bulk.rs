//! A large Helix transfer, beside the same bytes over bare TLS.

use test_support::Server;
use test_support::bench::percentile;

use crate::bare;
use crate::service::{HELIX, RECORD_BYTES, SEEDED_HELIX, Service, time};

const COUNT: usize = 1 << 24;

/// The pads, and again the ciphertexts.
pub const BYTES: usize = COUNT * RECORD_BYTES;

const PAIRS: usize = 15;

pub fn print() {
    let service = Service::start(COUNT);
    let bare = |role: &str| bare::command(&service.sandbox, role);
    let sink = Server::start(bare("sink"));
    let relay = Server::start(bare(&format!("relay {}", sink.address)));

    println!("### n = 2^{} across three processes: medians of {PAIRS} pairs\n", COUNT.ilog2());
    println!("| fetch | ms | bare TLS, ms | ratio | its quartiles |\n|---|--:|--:|--:|--:|");
    // With a seed, only the link from the sender to the helper carries the bytes.
    for (mode, source) in [
        (HELIX, format!("source sender {}", relay.address)),
        (SEEDED_HELIX, format!("source helper {}", sink.address)),
    ] {
        // The two take turns, so that a slow spell of the machine hits both.
        let pairs = [(); PAIRS].map(|()| (service.fetch(mode), time(bare(&source)).0));
        let ours = percentile(pairs.map(|(ours, _)| ours), 50);
        let floor = percentile(pairs.map(|(_, floor)| floor), 50);
        let ratios = pairs.map(|(ours, floor)| ours / floor);
        let [low, ratio, high] = [25, 50, 75].map(|percent| percentile(ratios, percent));
        println!("| {mode} | {ours:.0} | {floor:.0} | {ratio:.2} | {low:.2} to {high:.2} |");
    }
}
