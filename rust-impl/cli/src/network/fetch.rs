//! `vot fetch`: runs the receiver.

use std::path::PathBuf;
use std::time::Duration;

use verified_ot::MAX_MESSAGES;
use vot_net::{Endpoint, Receiver, Reply};

use super::{address, keys};
use crate::entropy::Entropy;
use crate::failure::Failure;
use crate::output::Destination;
use crate::progress::Progress;
use crate::protocol::{Mode, Name, Pads, Protocol};
use crate::receiver;
use crate::seconds::seconds;
use crate::stats::{Bytes, Stats};

/// Fetch records from a sender, who does not learn which
///
/// The records go to standard output, all else to standard error. A failed fetch is never retried:
/// a second attempt could tell the sender that a record that it spoilt was picked.
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  vot fetch --sender sender.example:7000 --sender-cert sender.crt \\
      --helper helper.example:7001 --helper-cert helper.crt \\
      --identity alice --protocol priority --pick 4,0,1

Exit code: 0 done, 1 the transfer failed, 2 bad usage or input.")]
pub struct Args {
    /// Where the sender listens
    #[arg(long, value_name = "ADDR", value_parser = address)]
    sender: String,
    /// The sender's certificate
    #[arg(long, value_name = "FILE")]
    sender_cert: PathBuf,
    /// Where the helper listens
    #[arg(long, value_name = "ADDR", value_parser = address)]
    helper: String,
    /// The helper's certificate. Get it from the helper, not from the sender
    #[arg(long, value_name = "FILE")]
    helper_cert: PathBuf,
    /// Show the sender NAME.crt, from `vot keygen`
    #[arg(long, value_name = "NAME")]
    identity: Option<PathBuf>,
    /// The protocol. The sender learns it, so a default would tell it whether you picked one record
    #[arg(long, value_enum, ignore_case = true)]
    protocol: Name,
    #[command(flatten)]
    receiver: receiver::Args,
    /// The longest wait for each frame
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    timeout: Duration,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let receiver = args.receiver()?;
    let mut entropy = Entropy::open(args.receiver.entropy.as_deref())?;
    let picks = args.receiver.picks.read(MAX_MESSAGES)?;
    let Mode::ThreeParty(named, pads) = args.protocol.mode(args.receiver.pads)? else {
        let cause = "this protocol has no helper; use it with vot run";
        return Err(Failure::Input(cause.to_owned()));
    };
    let protocol = match named {
        Protocol::Helix | Protocol::Supersonic => vot_net::Protocol::Helix,
        Protocol::Priority => vot_net::Protocol::Priority,
    };
    let pads = match pads {
        Pads::Full => vot_net::Pads::Full,
        Pads::Seed => vot_net::Pads::Seed,
    };
    named.check_count(picks.len())?;
    Receiver::check_picks(protocol, &picks)?;

    let spinner = Progress::new("Fetching");
    let offer = receiver.connect()?;
    let shape = offer.shape();
    named.check_shape(shape)?;
    let destination = args.receiver.destination(offer.kind(), &args.key_files())?;
    let mut reply = offer.fetch(protocol, pads, &picks, &mut entropy)?;
    drop(spinner);

    write(&mut reply, &picks, shape.length(), destination)?;
    if args.receiver.stats {
        stats(&reply).print();
    }
    Ok(())
}

impl Args {
    fn receiver(&self) -> Result<Receiver, Failure> {
        let sender = Endpoint::new(&self.sender, keys::certificate(&self.sender_cert)?);
        let helper = Endpoint::new(&self.helper, keys::certificate(&self.helper_cert)?);
        let receiver = Receiver::new(sender, helper).timeout(self.timeout);
        Ok(match &self.identity {
            Some(name) => receiver.identity(&keys::identity(name)?),
            None => receiver,
        })
    }

    fn key_files(&self) -> Vec<PathBuf> {
        let own = self.identity.iter().flat_map(|name| keys::files(name));
        own.chain([self.sender_cert.clone(), self.helper_cert.clone()]).collect()
    }
}

/// Each record is passed on before the next is waited for.
fn write(
    reply: &mut Reply,
    picks: &[usize],
    length: usize,
    destination: Destination,
) -> Result<(), Failure> {
    let mut picks = picks.iter();
    let mut messages = reply.next_messages()?;
    let mut output = destination.open()?;
    while let Some(arrived) = messages {
        for (message, &index) in arrived.chunks(length).zip(&mut picks) {
            output.write(index, message)?;
        }
        output.flush()?;
        messages = reply.next_messages()?;
    }
    output.finish()
}

fn stats(reply: &Reply) -> Stats {
    let (sender, helper) = (reply.sender_traffic(), reply.helper_traffic());
    Stats {
        sender: Bytes { sent: sender.sent, received: sender.received },
        helper: Some(Bytes { sent: helper.sent, received: helper.received }),
        with_tls: Some(Bytes {
            sent: sender.sent_with_tls + helper.sent_with_tls,
            received: sender.received_with_tls + helper.received_with_tls,
        }),
    }
}
