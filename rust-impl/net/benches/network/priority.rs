//! Large Priority transfers, on the path that hides the picks from a sender that watches.

use test_support::bench::percentile;

use crate::service::{Mode, Service};
use crate::{VOT, baseline};

const COUNT: usize = 1 << 24;
const TURNS: usize = 11;

pub fn print() {
    println!("### Priority at n = 2^{}: medians of {TURNS} turns\n", COUNT.ilog2());
    println!("| T | fetch | ms | baseline, ms | ratio |\n|--:|---|--:|--:|--:|");
    for picks in [16, 1 << 20] {
        let ours = Service::of(VOT, COUNT, picks);
        let other = baseline().map(|program| Service::of(&program, COUNT, picks));
        for pads in ["full", "seed"] {
            let mode = Mode { protocol: "Priority", pads, picks };
            let turns =
                [(); TURNS].map(|()| (ours.fetch(mode), other.as_ref().map(|s| s.fetch(mode))));
            print!("| {picks} | {mode} | {:.0} |", percentile(turns.map(|(ours, _)| ours), 50));
            let pairs =
                Vec::from_iter(turns.iter().filter_map(|&(ours, other)| Some((ours, other?))));
            if pairs.is_empty() {
                println!(" | |");
                continue;
            }
            let other = percentile(pairs.iter().map(|(_, other)| *other), 50);
            let ratio = percentile(pairs.iter().map(|(ours, other)| ours / other), 50);
            println!(" {other:.0} | {ratio:.2} |");
        }
    }
}
