//! Measures `vot serve`, `helper`, `fetch` and `circuit` on loopback, and prints Markdown tables.
//!
//! `make bench-network` and `make bench-leaks` run it all. To run a part, name it:
//! `cargo bench -p vot --bench network -- bulk priority latency load circuit leaks`. A failed
//! fetch, a wrong result, a server that grows or a leak ends the run with an error.
//!
//! If `BASELINE` is the absolute path of another build of `vot`, `priority` and `leaks` measure that
//! one too.

mod bare;
mod bulk;
mod circuit;
mod latency;
mod leaks;
mod load;
#[path = "../../../cli/tests/cli/parties.rs"]
mod parties;
mod priority;
mod service;

const PARTS: [(&str, fn()); 6] = [
    ("bulk", bulk::print),
    ("priority", priority::print),
    ("latency", latency::print),
    ("load", load::print),
    ("circuit", circuit::print),
    ("leaks", leaks::print),
];

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|a| a != "--bench").collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["bare", ref role @ ..] => bare::play(role),
        [] => PARTS.iter().for_each(|(name, _)| print(name)),
        ref parts => parts.iter().copied().for_each(print),
    }
}

fn print(part: &str) {
    let found = PARTS.iter().find(|(name, _)| *name == part);
    found.unwrap_or_else(|| panic!("the parts are {:?}", PARTS.map(|(name, _)| name))).1();
    println!();
}

/// Another build of `vot`, to measure beside this one.
fn baseline() -> Option<String> {
    std::env::var("BASELINE").ok()
}

/// The value that `percent` of the samples do not exceed.
fn percentile(samples: impl IntoIterator<Item = f64>, percent: usize) -> f64 {
    let mut sorted: Vec<f64> = samples.into_iter().collect();
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() * percent).div_ceil(100).saturating_sub(1)]
}
