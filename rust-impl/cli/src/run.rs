//! `vot run`: one transfer, with all its parties in this process.

use std::slice;

use verified_ot::Database;
use vot_net::Party;

use crate::database::{self, Records};
use crate::entropy::Entropy;
use crate::failure::Failure;
use crate::output::Destination;
use crate::progress::Progress;
use crate::protocol::{Mode, Name, Pads, Protocol, Request};
use crate::transfer::Delivery;
use crate::{explain, receiver, transfer};

/// Transfer records from a database, playing every party
///
/// The receiver gets the records that it picks, and no others. Neither the sender nor a helper
/// learns which they were. The records go to standard output, all else to standard error.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  vot run --db words.txt --pick 4                   the fifth line, by Helix
  vot run --db words.txt --pick 4,0,1               three lines in that order, by Priority
  vot run --db words.txt --pick 4 --protocol popf   with no helper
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
    protocol: Option<Name>,
    #[command(flatten)]
    receiver: receiver::Args,
    /// Show what each party sees at each step, secrets included (with a helper; up to 16 records)
    #[arg(long)]
    explain: bool,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let pads = args.receiver.pads;
    let mode = args.protocol.map(|name| name.mode(pads)).transpose()?;
    if args.explain {
        check_explicable(mode, pads)?;
    }
    args.receiver.check_stdin([("--db", Some(&args.database.db))])?;
    let mut entropy = Entropy::open(args.receiver.entropy.as_deref())?;
    let records = {
        let _spinner = Progress::new("Reading the database");
        Records::load(&args.database)?
    };
    let database = records.database()?;
    let shape = database.shape();
    let picks = args.receiver.picks.read(Some(shape.count()))?;
    let default = if picks.len() == 1 { Protocol::Helix } else { Protocol::Priority };
    let mode = mode.unwrap_or(Mode::ThreeParty(default, pads.unwrap_or_default()));
    let request = mode.request(shape, &picks)?;
    if let Request::Priority(_, Pads::Full) = request {
        entropy.expect_shuffle(shape.count());
    }
    if args.explain {
        explain::check_size(shape)?;
        entropy = Entropy::Taped(Box::new(entropy), Vec::new());
    }
    // The database is the user's own, so it may decide between a file and a folder.
    let inputs = args.receiver.inputs(slice::from_ref(&args.database.db));
    let destination = Destination::new(args.receiver.out.as_deref(), records.kind(), &inputs)?;

    let Delivery { reply, stats } = transfer(database, request, &mut entropy)?;

    if let (Mode::ThreeParty(protocol, _), Entropy::Taped(_, tape)) = (mode, &entropy) {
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
    destination.write_all(&picks, &reply)?;
    if args.receiver.stats {
        stats.print(Party::Sender);
    }
    Ok(())
}

fn check_explicable(mode: Option<Mode>, pads: Option<Pads>) -> Result<(), Failure> {
    let problem = match (mode, pads) {
        (Some(Mode::TwoParty(_)), _) => "only the protocols with a helper; leave out --explain",
        (_, Some(Pads::Seed)) => {
            "the papers' protocols, in which whole pads are sent; leave out --pads seed"
        }
        _ => return Ok(()),
    };
    Err(Failure::Input(format!("--explain shows {problem}")))
}

fn transfer(
    database: Database,
    request: Request,
    coins: &mut Entropy,
) -> Result<Delivery, Failure> {
    let shape = database.shape();
    let (ciphertexts, length) = match request {
        Request::Helix(..) => (shape.leaves(), shape.length()),
        Request::Priority(..) => (shape.count(), shape.length()),
        Request::TwoParty(terms, _) => (terms.ciphertexts(), terms.ciphertext_len()),
    };
    let progress = Progress::new("Drawing the query");
    let on_chunk = |bytes| progress.advance(bytes, ciphertexts as u64 * length as u64);
    Ok(match request {
        Request::Helix(pick, Pads::Full) => transfer::helix(database, pick, coins, on_chunk)?,
        Request::Helix(pick, Pads::Seed) => {
            transfer::helix_seeded(database, pick, coins, on_chunk)?
        }
        Request::Priority(picks, Pads::Full) => {
            transfer::priority(database, picks, coins, on_chunk)?
        }
        Request::Priority(picks, Pads::Seed) => {
            transfer::priority_seeded(database, picks, coins, on_chunk)?
        }
        Request::TwoParty(terms, picks) => {
            transfer::two_party(database, terms, picks, coins, on_chunk)?
        }
    })
}
