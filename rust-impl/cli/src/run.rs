//! `vot run`: one transfer, with all three parties in this process.

use std::slice;

use verified_ot::{Database, Error};

use crate::database::{self, Records};
use crate::entropy::Entropy;
use crate::failure::Failure;
use crate::progress::Progress;
use crate::protocol::{Pads, Protocol, Request};
use crate::transfer::Delivery;
use crate::{explain, receiver, transfer};

/// Transfer records from a database, playing sender, helper and receiver
///
/// The receiver gets the records that it picks, and no others. Neither the sender nor the helper
/// learns which they were. The records go to standard output, all else to standard error.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  vot run --db words.txt --pick 4                   the fifth line, by Helix
  vot run --db words.txt --pick 4,0,1               three lines in that order, by Priority
  vot run --db words.txt --pick 4 --explain         see what each party sees
  vot run --db keys.bin --record-size 32 --pick-file picks.txt --out mine.bin
  vot run --db photos --pick 7,2 --out got          writes got/7 and got/2
  vot run --db words.txt --pick 4 --entropy /dev/hwrng

Exit code: 0 done, 1 the transfer failed, 2 bad usage or input.")]
pub struct Args {
    #[command(flatten)]
    database: database::Args,
    /// The protocol [default: helix for one pick, priority for several]
    #[arg(long, value_enum, ignore_case = true)]
    protocol: Option<Protocol>,
    #[command(flatten)]
    receiver: receiver::Args,
    /// Show what each party sees at each step, secrets included (up to 16 records)
    #[arg(long)]
    explain: bool,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    if args.explain && args.receiver.pads == Pads::Seed {
        let cause = "--explain shows the papers' protocols, in which whole pads are sent";
        return Err(Failure::Input(format!("{cause}; leave out --pads seed")));
    }
    let mut entropy = Entropy::open(args.receiver.entropy.as_deref())?;
    let records = {
        let _spinner = Progress::new("Reading the database");
        Records::load(&args.database)?
    };
    let database = records.database()?;
    let shape = database.shape();
    let picks = args.receiver.picks.read(shape.count())?;
    let default = if picks.len() == 1 { Protocol::Helix } else { Protocol::Priority };
    let protocol = args.protocol.unwrap_or(default);
    let request = protocol.request(shape, &picks)?;
    if args.explain {
        explain::check_size(shape)?;
        entropy = Entropy::Taped(Box::new(entropy), Vec::new());
    }
    let destination =
        args.receiver.destination(records.kind(), slice::from_ref(&args.database.db))?;

    let Delivery { reply, stats } = transfer(database, request, args.receiver.pads, &mut entropy)?;

    if let Entropy::Taped(_, tape) = &entropy {
        explain::Transfer {
            protocol,
            records: &records,
            shape,
            picks: &picks,
            tape,
            reply: &reply,
        }
        .print()?;
    }
    let mut output = destination.open()?;
    for (&index, message) in picks.iter().zip(reply.chunks(shape.length())) {
        output.write(index, message)?;
    }
    output.finish()?;
    if args.receiver.stats {
        stats.print();
    }
    Ok(())
}

fn transfer(
    database: Database,
    request: Request,
    pads: Pads,
    coins: &mut Entropy,
) -> Result<Delivery, Error> {
    let shape = database.shape();
    let ciphertexts = match request {
        Request::Helix(_) => shape.leaves(),
        Request::Priority(_) => shape.count(),
    };
    let progress = Progress::new("Drawing the query");
    let on_chunk = |bytes| progress.advance(bytes, ciphertexts as u64 * shape.length() as u64);
    match (request, pads) {
        (Request::Helix(pick), Pads::Full) => transfer::helix(database, pick, coins, on_chunk),
        (Request::Helix(pick), Pads::Seed) => {
            transfer::helix_seeded(database, pick, coins, on_chunk)
        }
        (Request::Priority(picks), Pads::Full) => {
            transfer::priority(database, picks, coins, on_chunk)
        }
        (Request::Priority(picks), Pads::Seed) => {
            transfer::priority_seeded(database, picks, coins, on_chunk)
        }
    }
}
