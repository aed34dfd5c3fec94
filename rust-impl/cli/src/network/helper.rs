//! `vot helper`: runs the helper.

use std::path::PathBuf;
use std::time::Duration;

use vot_net::Helper;

use super::{keys, server};
use crate::failure::Failure;
use crate::seconds::seconds;

/// Help one sender: forward to each receiver the ciphertexts that it picked
///
/// The helper learns the sizes, and neither the picks nor the records. It must not collude with the
/// sender or with a receiver, so someone else should run it. It stops on SIGTERM or SIGINT.
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  vot helper --listen 0.0.0.0:7001 --identity helper --sender-cert sender.crt")]
pub struct Args {
    #[command(flatten)]
    server: server::Args,
    /// The certificate of the only sender to help; for `vot circuit`, that is the garbler
    #[arg(long, value_name = "FILE")]
    sender_cert: PathBuf,
    /// The longest wait for each frame
    #[arg(long, value_name = "SECONDS", default_value = "25", value_parser = seconds)]
    timeout: Duration,
    /// Turn away connections beyond this many; a transfer needs two
    #[arg(long, value_name = "N", default_value = "512", value_parser = two_or_more)]
    max_connections: usize,
}

fn two_or_more(text: &str) -> Result<usize, &'static str> {
    let cause = "a transfer needs two connections, so give 2 or more";
    text.parse().ok().filter(|&count| count >= 2).ok_or(cause)
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let identity = args.server.start()?;
    let helper = Helper::new(&identity, keys::certificate(&args.sender_cert)?)
        .timeout(args.timeout)
        .min_rate(args.server.min_rate)
        .max_memory(args.server.max_memory()?)
        .max_connections(args.max_connections);
    args.server.run(|listener, stop, log| helper.serve(listener, stop, log))
}
