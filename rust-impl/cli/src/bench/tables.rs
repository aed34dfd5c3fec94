//! Which work each table holds, and how a row is printed.

use std::time::Duration;

use verified_ot::PadMode;

use super::say;
use super::work::Work;
use crate::failure::Failure;

const HEAD: &str = "\
| protocol       |    n |    t | transfers | threads |        ms | pads alone, ms | one read, ms |
|----------------|-----:|-----:|----------:|--------:|----------:|---------------:|-------------:|";

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Table {
    /// Two large transfers, also in seed mode, and two long runs of small ones
    Headline,
    /// One pick, as n grows (the paper's Table 1)
    Sizes,
    /// 1-of-2, as the number of transfers grows (Table 2)
    Counts,
    /// Priority OT, as n and t grow (Table 3)
    Picks,
}

impl Table {
    pub fn title(self) -> &'static str {
        match self {
            Self::Headline => "Headline figures",
            Self::Sizes => "One pick, by n",
            Self::Counts => "1-of-2, by number of transfers",
            Self::Picks => "Priority OT, by n and t",
        }
    }

    pub fn rows(self) -> Vec<Work> {
        let sizes = [1, 4, 8, 12, 16, 20, 24].map(|bits| 1 << bits);
        let both = |n, transfers| [Work::helix(n, transfers), Work::priority(n, 1, transfers)];
        match self {
            Self::Headline => vec![
                Work::helix(1 << 24, 1),
                Work { pads: PadMode::Seed, ..Work::helix(1 << 24, 1) },
                Work::priority(1 << 24, 1 << 20, 1),
                Work { pads: PadMode::Seed, ..Work::priority(1 << 24, 1 << 20, 1) },
                Work::helix(2, 10_000_000),
                Work { threads: 2, ..Work::helix(2, 10_000_000) },
                Work::priority(16, 12, 1_250_000),
                Work { threads: 2, ..Work::priority(16, 12, 1_250_000) },
            ],
            Self::Sizes => sizes.iter().flat_map(|&n| both(n, 1)).collect(),
            Self::Counts => (0..=8).flat_map(|digits| both(2, 10_usize.pow(digits))).collect(),
            Self::Picks => {
                let below = |n| sizes.into_iter().filter(move |&t| t < n);
                sizes.iter().flat_map(|&n| below(n).map(move |t| Work::priority(n, t, 1))).collect()
            }
        }
    }
}

pub fn print(rows: &[Work], runs: u32) -> Result<(), Failure> {
    for (row, work) in rows.iter().enumerate() {
        let timing = work.measure(runs)?;
        if row == 0 {
            say(HEAD)?;
        }
        let mode = if work.pads == PadMode::Seed { ", seed" } else { "" };
        let name = format!("{:?}{mode}", work.protocol);
        say(&format!(
            "| {name:14} | {:>4} | {:>4} | {:9} | {:7} | {:>9} | {:>14} | {:>12} |",
            size(work.n),
            size(work.t),
            work.transfers,
            work.threads,
            milliseconds(timing.transfer),
            milliseconds(timing.keystream),
            milliseconds(timing.read),
        ))?;
    }
    Ok(())
}

fn size(n: usize) -> String {
    if n > 16 && n.is_power_of_two() { format!("2^{}", n.ilog2()) } else { n.to_string() }
}

/// To three significant digits: more would be noise.
fn milliseconds(time: Duration) -> String {
    let ms = time.as_secs_f64() * 1e3;
    let decimals = (2.0 - ms.log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{ms:.decimals$}")
}
