//! Small fetches, one at a time.

use test_support::bench::percentile;

use crate::service::{MODES, Service};

const COUNT: usize = 1 << 10;
const RUNS: usize = 500;

pub fn print() {
    let service = Service::start(COUNT);
    let runs: Vec<_> = (0..RUNS).map(|_| MODES.map(|mode| service.fetch(mode))).collect();

    println!("### n = 2^{}, one fetch at a time: {RUNS} of each\n", COUNT.ilog2());
    println!("| fetch | median, ms | 99th percentile, ms |\n|---|--:|--:|");
    for (column, mode) in MODES.iter().enumerate() {
        let times = || runs.iter().map(|run| run[column]);
        println!("| {mode} | {:.1} | {:.1} |", percentile(times(), 50), percentile(times(), 99));
    }
}
