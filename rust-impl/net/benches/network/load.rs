//! Many receivers at once, while the servers' memory is watched.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use crate::service::{MODES, Service};

const COUNT: usize = 1 << 12;
const RECEIVERS: usize = 64;
const ROUNDS: usize = 5;
const FETCHES_PER_ROUND: usize = 2000;
const SAMPLE_EVERY: Duration = Duration::from_millis(20);

/// How far a server's last peak may be above its first. A peak depends on how many transfers
/// happen to overlap.
const MAX_GROWTH: f64 = 1.25;

pub fn print() {
    let service = Service::start(COUNT);
    println!("### n = 2^{}, {RECEIVERS} receivers at once\n", COUNT.ilog2());
    println!("| fetches | a second | sender's peak, MiB | helper's peak, MiB |\n|--:|--:|--:|--:|");
    let mut peaks = Vec::new();
    for done in (1..=ROUNDS).map(|rounds| rounds * FETCHES_PER_ROUND) {
        let start = Instant::now();
        let [sender, helper] = round(&service).map(|bytes| bytes as f64 / f64::from(1 << 20));
        let rate = FETCHES_PER_ROUND as f64 / start.elapsed().as_secs_f64();
        println!("| {done} | {rate:.0} | {sender:.1} | {helper:.1} |");
        peaks.push([sender, helper]);
    }
    for (first, last) in peaks[0].into_iter().zip(peaks[ROUNDS - 1]) {
        assert!(last <= first * MAX_GROWTH, "a server grew from {first:.1} to {last:.1} MiB");
    }
}

/// Returns the most bytes that the sender and the helper were seen to hold.
fn round(service: &Service) -> [usize; 2] {
    let started = AtomicUsize::new(0);
    let receive = || {
        while let number @ ..FETCHES_PER_ROUND = started.fetch_add(1, Ordering::Relaxed) {
            service.fetch(MODES[number % MODES.len()]);
        }
    };
    thread::scope(|scope| {
        let receivers = [(); RECEIVERS].map(|()| scope.spawn(receive));
        let mut peaks = [0; 2];
        while !receivers.iter().all(|receiver| receiver.is_finished()) {
            let servers = [&service.parties.sender, &service.parties.helper];
            for (peak, server) in peaks.iter_mut().zip(servers) {
                *peak = server.process.memory("VmRSS").max(*peak);
            }
            thread::sleep(SAMPLE_EVERY);
        }
        peaks
    })
}
