//! `vot bench`: times transfers and prints Markdown tables.

mod tables;
mod work;

use std::io::{self, Write};
use std::num::NonZeroUsize;

use self::tables::Table;
use self::work::{Protocol, Work};

/// Time transfers, and print the results as Markdown tables
///
/// Each figure is the best of several runs of all five phases, with 16-byte messages and coins from
/// the default generator. Every result is checked. Beside each time stands the time that one thread
/// takes to draw the pads alone.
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
    #[arg(long, value_enum, requires = "n")]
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

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Refused(#[from] verified_ot::Error),
    #[error("-t must be 1 for Helix, and at most -n for Priority")]
    TooManyPicks,
    #[error("a transfer delivered a wrong message; please report this as a bug")]
    WrongOutput,
    #[error(transparent)]
    Output(#[from] io::Error),
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Error> {
    if let (Some(protocol), Some(n)) = (args.protocol, args.n) {
        let work = Work {
            protocol,
            n: n.get(),
            t: args.t.get(),
            transfers: args.transfers.get(),
            threads: args.threads.into(),
            seeded: false,
        };
        return tables::print(&[work], args.runs, out);
    }
    let tables = if args.tables.is_empty() { &[Table::Headline][..] } else { &args.tables };
    for table in tables {
        writeln!(out, "### {}\n", table.title())?;
        tables::print(&table.rows(), args.runs, out)?;
        writeln!(out)?;
    }
    Ok(())
}
