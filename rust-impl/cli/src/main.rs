//! The `vot` command.

mod adapter;
mod bench;
mod circuit;
mod conform;
mod database;
mod entropy;
mod explain;
mod failure;
#[cfg(target_os = "linux")]
mod huge_pages;
mod input;
mod network;
#[cfg(target_os = "linux")]
mod out_of_memory;
mod output;
mod picks;
mod progress;
mod protocol;
mod receiver;
mod run;
mod seconds;
mod stats;
mod transfer;

use std::io;
use std::process::ExitCode;
use std::sync::Arc;

use clap::Parser;
use clap::error::ErrorKind;

use crate::failure::Failure;
use crate::network::{fetch, helper, keygen, serve};

#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: huge_pages::HugePages = huge_pages::HugePages;

/// Oblivious transfer: get records from a database whose owner does not learn which
#[derive(Parser)]
#[command(name = "vot", version, max_term_width = 100)]
#[command(after_help = "\
Examples:
  vot run --db words.txt --pick 4,0,1          get three lines of a file
  vot run --db words.txt --pick 4 --explain    see what each party sees
  vot fetch --help                             get records over the network
  vot circuit --help                           compute on two parties' secret inputs
  vot conform -- ./adapter                     test your own implementation
  vot run --help                               more examples")]
enum Command {
    Run(run::Args),
    Keygen(keygen::Args),
    Helper(helper::Args),
    Serve(serve::Args),
    Fetch(fetch::Args),
    Circuit(circuit::Args),
    Adapter(adapter::Args),
    Conform(conform::Args),
    Bench(bench::Args),
}

fn main() -> ExitCode {
    #[cfg(target_os = "linux")]
    out_of_memory::prepare();
    // Past `ulimit -f`, let the write fail, so that the unfinished output is removed. If this
    // cannot be set up, the signal ends the process as usual.
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
    dispatch().map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn dispatch() -> Result<(), Failure> {
    match Command::try_parse() {
        Ok(Command::Run(args)) => run::run(&args),
        Ok(Command::Keygen(args)) => keygen::run(&args),
        Ok(Command::Helper(args)) => helper::run(&args),
        Ok(Command::Serve(args)) => serve::run(&args),
        Ok(Command::Fetch(args)) => fetch::run(&args),
        Ok(Command::Circuit(args)) => circuit::run(&args),
        Ok(Command::Adapter(args)) => adapter::run(&args),
        Ok(Command::Conform(args)) => conform::run(&args),
        Ok(Command::Bench(args)) => Ok(bench::run(&args, &mut io::stdout())?),
        Err(error) => match error.kind() {
            ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => {
                error.print().map_err(Failure::printing)
            }
            ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => error.exit(),
            _ => Err(error.into()),
        },
    }
}
