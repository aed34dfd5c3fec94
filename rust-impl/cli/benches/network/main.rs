//! Measures `vot serve`, `helper`, `fetch` and `circuit` on loopback, and prints Markdown tables.
//!
//! `make bench-network` runs it all. To run a part, name it:
//! `cargo bench -p vot --bench network -- bulk latency load circuit`. A failed fetch, a wrong result
//! or a server that grows ends the run with an error.

mod bare;
mod bulk;
mod circuit;
mod latency;
mod load;
#[path = "../../tests/cli/parties.rs"]
mod parties;
mod service;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|a| a != "--bench").collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["bare", ref role @ ..] => bare::play(role),
        [] => ["bulk", "latency", "load", "circuit"].into_iter().for_each(print),
        ref parts => parts.iter().copied().for_each(print),
    }
}

fn print(part: &str) {
    match part {
        "bulk" => bulk::print(),
        "latency" => latency::print(),
        "load" => load::print(),
        "circuit" => circuit::print(),
        _ => panic!("the parts are bulk, latency, load and circuit"),
    }
    println!();
}

/// The value that `percent` of the samples do not exceed.
fn percentile(samples: impl IntoIterator<Item = f64>, percent: usize) -> f64 {
    let mut sorted: Vec<f64> = samples.into_iter().collect();
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() * percent).div_ceil(100).saturating_sub(1)]
}
