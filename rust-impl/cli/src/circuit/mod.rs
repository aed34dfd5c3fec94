//! `vot circuit`: Yao's protocol.

mod file;
mod inputs;
mod number;
mod together;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use vot_net::{BitOrder, Ot, Party};

use crate::entropy::Entropy;
use crate::failure::Failure;
use crate::flags::{Choice, one_of};
use crate::stats::Stats;
use crate::{input, network};

/// Compute a circuit on two parties' secret inputs, by Yao's protocol (semi-honest only)
///
/// The garbler and the evaluator each give one input, and both learn only the result. This holds
/// only if both follow the protocol: a party that cheats can change the result, and learn more.
/// The whole is post-quantum if the OT is: rlwe, rlwe-iknp or supersonic.
///
/// Inputs and the result are hex numbers, whose lowest bit is the first wire. Without --listen or
/// --connect this process plays every party, which protects nothing.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  vot circuit adder.txt --garbler 2a --evaluator 0x100
  vot circuit adder.txt --garbler-file mine.hex \\
      --listen 0.0.0.0:7004 --identity alice --peer-cert bob.crt
  vot circuit adder.txt --evaluator-file - \\
      --connect alice.example:7004 --identity bob --peer-cert alice.crt

Exit code: 0 done, 1 the computation failed, 2 bad usage or input.")]
pub struct Args {
    /// The circuit, in Bristol Format or Bristol Fashion
    file: PathBuf,
    #[command(flatten)]
    inputs: inputs::Args,
    /// The OT that brings the evaluator the labels of its input
    #[arg(long, value_parser = one_of(OTS), ignore_case = true, default_value = "rlwe")]
    ot: Ot,
    /// Make the highest bit the first wire, in the inputs and in the result
    #[arg(long)]
    msb_first: bool,
    /// Print each of the circuit's output values on a line of its own, not joined into one number
    #[arg(long)]
    split_outputs: bool,
    /// Read every coin from this file or device. Never use the same bytes twice
    #[arg(long, value_name = "FILE")]
    entropy: Option<PathBuf>,
    /// Print how many bytes were sent and received, and how long the tables took
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    apart: network::circuit::Args,
}

const OTS: &[Choice<Ot>] = &[
    ("rlwe", Ot::Rlwe, "Post-quantum: the RLWE OT"),
    ("rlwe-iknp", Ot::RlweIknp, "Post-quantum: IKNP extension on RLWE OTs, for long inputs"),
    (
        "supersonic",
        Ot::Supersonic,
        "Post-quantum: Supersonic OT, with a helper that colludes with neither party",
    ),
    ("simplest", Ot::Simplest, "Not post-quantum: Simplest OT"),
    ("popf", Ot::Popf, "Not post-quantum: batched POPF OT"),
    ("iknp", Ot::Iknp, "Not post-quantum: IKNP extension on POPF OTs"),
];

struct Outcome {
    result: Vec<bool>,
    tables_time: Duration,
    stats: Stats,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let files = [("the circuit", Some(&args.file)), ("--entropy", args.entropy.as_ref())];
    input::check_stdin(files.into_iter().chain(args.inputs.files()))?;
    let order = if args.msb_first { BitOrder::HighestFirst } else { BitOrder::LowestFirst };
    let (ot, coins) = (args.ot, &mut Entropy::open(args.entropy.as_deref())?);
    let circuit = file::load(&args.file)?;
    let input = |party| args.inputs.read(party, &circuit, order);

    let role = args.apart.role();
    let Outcome { result, tables_time, stats } = match role {
        Some(role @ (party, _)) => {
            let computed = args.apart.run(role, &circuit, ot, order, &input(party)?, coins)?;
            let stats = Stats::of_links(computed.traffic, computed.helper_traffic);
            Outcome { result: computed.result, tables_time: computed.tables_time, stats }
        }
        None => {
            together::run(&circuit, ot, &input(Party::Garbler)?, &input(Party::Evaluator)?, coins)?
        }
    };

    let widths = if args.split_outputs { circuit.output_widths() } else { &[result.len()] };
    let mut bits = result.iter().copied();
    let line = |&width| number::format(bits.by_ref().take(width).collect(), order) + "\n";
    let lines = String::from_iter(widths.iter().map(line));
    io::stdout().write_all(lines.as_bytes()).map_err(Failure::printing)?;
    if args.stats {
        let is_garbler = matches!(role, Some((Party::Garbler, _)));
        stats.print(if is_garbler { Party::Evaluator } else { Party::Garbler });
        let (tables, seconds) = (circuit.tables(), tables_time.as_secs_f64());
        let _ = writeln!(io::stderr(), "{tables} tables in {seconds:.4} s");
    }
    Ok(())
}

impl From<verified_ot_yao::Error> for Failure {
    fn from(error: verified_ot_yao::Error) -> Self {
        match error {
            verified_ot_yao::Error::Common(error) => error.into(),
            _ => Self::Transfer(error.to_string()),
        }
    }
}
