//! `vot bench`: times transfers and prints Markdown tables.

mod tables;
mod work;

use std::io::{self, Write};
use std::num::NonZeroUsize;

use verified_ot::{PadMode, Protocol};

use self::tables::Table;
use self::work::Work;
use crate::failure::Failure;
use crate::flags::{Choice, one_of};

const PROTOCOLS: &[Choice<Protocol>] =
    &[("helix", Protocol::Helix, "1 of n"), ("priority", Protocol::Priority, "t of n")];

/// Time transfers, and print the results as Markdown tables
///
/// Each figure is the best of several runs of all five phases, with 16-byte messages and coins from
/// the default generator. Every result is checked. Beside each time stand those that one thread
/// takes to draw the pads alone, and to read the messages once.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  vot bench                          the headline figures
  vot bench sizes counts picks       the shapes of the paper's Tables 1 to 3
  vot bench --protocol priority -n 1000000 -t 50")]
pub struct Args {
    /// Which tables to print [default: headline]
    #[arg(value_enum, conflicts_with = "protocol")]
    tables: Vec<Table>,
    /// Time one piece of work with this protocol, and no table
    #[arg(long, value_parser = one_of(PROTOCOLS), requires = "n")]
    protocol: Option<Protocol>,
    /// Messages in each transfer
    #[arg(short, requires = "protocol")]
    n: Option<NonZeroUsize>,
    /// Picks in each transfer
    #[arg(short, requires = "protocol", default_value = "1")]
    t: NonZeroUsize,
    /// Transfers, each on messages of its own
    #[arg(long, requires = "protocol", default_value = "1")]
    transfers: NonZeroUsize,
    /// Threads to deal the transfers out to
    #[arg(long, requires = "protocol", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    threads: u8,
    /// Runs to take the best of
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    if let (Some(protocol), Some(n)) = (args.protocol, args.n) {
        let work = Work {
            protocol,
            n: n.get(),
            t: args.t.get(),
            transfers: args.transfers.get(),
            threads: args.threads.into(),
            pads: PadMode::Full,
        };
        return tables::print(&[work], args.runs);
    }
    let tables = if args.tables.is_empty() { &[Table::Headline][..] } else { &args.tables };
    for table in tables {
        say(&format!("### {}\n", table.title()))?;
        tables::print(&table.rows(), args.runs)?;
        say("")?;
    }
    Ok(())
}

fn say(line: &str) -> Result<(), Failure> {
    writeln!(io::stdout(), "{line}").map_err(Failure::printing)
}
