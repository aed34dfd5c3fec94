//! `vot serve`: runs the sender.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use vot_net::{Access, Endpoint, Sender};

use super::{helper_flags, keys, server};
use crate::database::{self, Records};
use crate::failure::{Failure, quoted};
use crate::progress::Progress;
use crate::seconds::seconds;

/// Serve a database, without learning which records are fetched
///
/// With a helper it serves Helix, Priority and Supersonic. With none, Simplest, POPF and IKNP, and
/// with --trust-receivers also RLWE-IKNP.
///
/// The database is read once, at the start. Transfers are counted in memory, so a restart resets
/// the quotas. The server stops on SIGTERM or SIGINT.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("receivers").required(true), after_help = "\
Examples:
  vot serve --listen 0.0.0.0:7000 --identity sender --db words.txt \\
      --helper helper.example:7001 --helper-cert helper.crt \\
      --allow alice.crt bob.crt --max-picks 3 --max-transfers 10
  vot serve --listen 0.0.0.0:7000 --identity sender --db words.txt --allow alice.crt")]
pub struct Args {
    #[command(flatten)]
    server: server::Args,
    #[command(flatten)]
    database: database::Args,
    #[command(flatten)]
    helper: helper_flags::Args,
    /// Serve the receivers with these certificates
    #[arg(long, value_name = "CERT", num_args = 1.., group = "receivers")]
    allow: Vec<PathBuf>,
    /// Serve anyone. A helper could then pose as a receiver, and read everything
    #[arg(long, group = "receivers")]
    allow_anyone: bool,
    /// The most records in one transfer
    #[arg(long, value_name = "T", default_value = "1")]
    max_picks: NonZeroU32,
    /// The most transfers for each receiver; with --allow-anyone, for all together [default: no limit]
    #[arg(long, value_name = "K")]
    max_transfers: Option<u64>,
    /// Also serve rlwe-iknp, which is post-quantum but semi-honest only: a receiver that cheats
    /// reads every record, whatever the limits, and a sender that cheats may learn the picks
    #[arg(long, conflicts_with = "helper")]
    trust_receivers: bool,
    /// The longest wait for each frame
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = seconds)]
    timeout: Duration,
    /// Turn away receivers beyond this many at a time
    #[arg(long, value_name = "N", default_value = "256")]
    max_connections: NonZeroUsize,
    /// The most connections at a time for each receiver [default: three quarters of
    /// --max-connections, or all if only one receiver is allowed]
    #[arg(long, value_name = "N")]
    max_connections_each: Option<NonZeroUsize>,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    if args.trust_receivers && !cfg!(feature = "rlwe") {
        return Err(Failure::not_built("rlwe"));
    } else if args.helper.helper_cert.is_none() && !cfg!(feature = "two-party") {
        return Err(Failure::not_built("two-party"));
    }
    let identity = args.server.start()?;
    let helper = args.helper.read()?;
    let allowed = args.allow.iter().map(|path| match keys::certificate(path)? {
        receiver if helper.as_ref().is_some_and(|(_, helper)| *helper == receiver) => {
            Err(Failure::Input(format!(
                "{} is the helper's certificate, and as a receiver it could read every record; \
             leave it out of --allow",
                quoted(path)
            )))
        }
        receiver => Ok(receiver),
    });
    let access = match args.allow_anyone {
        true => Access::anyone(),
        false => Access::only(allowed.collect::<Result<Vec<_>, _>>()?),
    };
    let mut access = access.max_transfers(args.max_transfers.unwrap_or(u64::MAX));
    if let Some(each) = args.max_connections_each {
        access = access.max_connections_each(each.get());
    }
    let records = {
        let _spinner = Progress::new("Reading the database");
        Records::load(&args.database)?
    };
    let helper = helper.map(|(address, certificate)| Endpoint::new(address, certificate));
    let sender = Sender::new(&identity, records.database()?, records.kind(), access, helper)
        .max_picks(args.max_picks)
        .trust_receivers(args.trust_receivers)
        .timeout(args.timeout)
        .min_rate(args.server.min_rate)
        .max_memory(args.server.max_memory()?)
        .max_connections(args.max_connections.get());
    args.server.run(|listener, stop, log| sender.serve(listener, stop, log))
}
