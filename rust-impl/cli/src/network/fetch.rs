//! `vot fetch`: runs the receiver.

use std::path::PathBuf;
use std::time::Duration;

use verified_ot::MAX_MESSAGES;
use vot_net::{Endpoint, Party, Receiver, Reply, TwoPartyProtocol};

use super::{address, helper_flags, keys};
use crate::database::Kind;
use crate::entropy::Entropy;
use crate::failure::Failure;
use crate::output::Destination;
use crate::progress::Progress;
use crate::protocol::{Mode, Name, Pads, Protocol};
use crate::receiver;
use crate::seconds::seconds;
use crate::stats::Stats;

/// Fetch records from a sender, who does not learn which
///
/// The records go to standard output, all else to standard error. A failed fetch is never retried:
/// a second attempt could tell the sender that a record that it spoilt was picked.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  vot fetch --sender sender.example:7000 --sender-cert sender.crt \\
      --helper helper.example:7001 --helper-cert helper.crt \\
      --identity alice --protocol priority --pick 4,0,1
  vot fetch --sender sender.example:7000 --sender-cert sender.crt \\
      --identity alice --protocol popf --pick 4

Exit code: 0 done, 1 the transfer failed, 2 bad usage or input.")]
pub struct Args {
    /// Where the sender listens
    #[arg(long, value_name = "ADDR", value_parser = address)]
    sender: String,
    /// The sender's certificate
    #[arg(long, value_name = "FILE")]
    sender_cert: PathBuf,
    #[command(flatten)]
    helper: helper_flags::Args,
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
    let mode = args.protocol.mode(args.receiver.pads)?;
    let (receiver, helper) = (args.receiver()?, args.helper.read()?);
    let entropy = Entropy::open(args.receiver.entropy.as_deref())?;
    let fetch = Fetch { args, receiver, entropy, picks: args.receiver.picks.read(MAX_MESSAGES)? };
    let stats = match (mode, helper) {
        (Mode::ThreeParty(protocol, pads), Some((address, certificate))) => {
            fetch.three_party(protocol, pads, &Endpoint::new(address, certificate))
        }
        (Mode::TwoParty(protocol), None) => fetch.two_party(protocol),
        (Mode::ThreeParty(..), None) => Err(Failure::Input(
            "this protocol needs a helper; give --helper and --helper-cert or, if the sender has \
             none, use --protocol simplest, popf, iknp or rlwe-iknp"
                .to_owned(),
        )),
        (Mode::TwoParty(_), Some(_)) => Err(Failure::Input(
            "this protocol takes no helper; leave out --helper and --helper-cert or, if the sender \
             has one, use --protocol helix or priority"
                .to_owned(),
        )),
    }?;
    if args.receiver.stats {
        stats.print(Party::Sender);
    }
    Ok(())
}

/// A fetch whose files have been read.
struct Fetch<'a> {
    args: &'a Args,
    receiver: Receiver,
    entropy: Entropy,
    picks: Vec<usize>,
}

impl Fetch<'_> {
    fn three_party(
        mut self,
        named: Protocol,
        pads: Pads,
        helper: &Endpoint,
    ) -> Result<Stats, Failure> {
        let protocol = match named {
            Protocol::Helix | Protocol::Supersonic => vot_net::Protocol::Helix,
            Protocol::Priority => vot_net::Protocol::Priority,
        };
        let pads = match pads {
            Pads::Full => vot_net::Pads::Full,
            Pads::Seed => vot_net::Pads::Seed,
        };
        named.check_count(self.picks.len())?;
        Receiver::check_picks(protocol, &self.picks)?;

        let spinner = Progress::new("Fetching");
        let offer = self.receiver.connect(helper)?;
        let shape = offer.shape();
        named.check_shape(shape)?;
        let destination = self.args.destination(offer.kind())?;
        let mut reply = offer.fetch(protocol, pads, &self.picks, &mut self.entropy)?;
        drop(spinner);

        write(&mut reply, &self.picks, shape.length(), destination)?;
        Ok(Stats::of_links(reply.sender_traffic(), Some(reply.helper_traffic())))
    }

    fn two_party(mut self, protocol: TwoPartyProtocol) -> Result<Stats, Failure> {
        Receiver::check_two_party_picks(protocol, &self.picks)?;

        let progress = Progress::new("Fetching");
        let offer = self.receiver.connect_two_party()?;
        let destination = self.args.destination(offer.kind())?;
        let advance = |bytes, total| progress.advance(bytes, total);
        let delivery = offer.fetch(protocol, &self.picks, &mut self.entropy, advance)?;
        drop(progress);

        destination.write_all(&self.picks, &delivery.messages)?;
        Ok(Stats::of_links(delivery.traffic, None))
    }
}

impl Args {
    fn receiver(&self) -> Result<Receiver, Failure> {
        let sender = Endpoint::new(&self.sender, keys::certificate(&self.sender_cert)?);
        let receiver = Receiver::new(sender).timeout(self.timeout);
        Ok(match &self.identity {
            Some(name) => receiver.identity(&keys::identity(name)?),
            None => receiver,
        })
    }

    fn destination(&self, kind: Kind) -> Result<Destination, Failure> {
        let own = self.identity.iter().flat_map(|name| keys::files(name));
        let peers = self.helper.helper_cert.iter().chain([&self.sender_cert]).cloned();
        self.receiver.destination(kind, &Vec::from_iter(own.chain(peers)))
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
