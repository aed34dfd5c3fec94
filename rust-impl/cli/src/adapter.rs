//! `vot adapter`: the adapter protocol on standard input and output.

use std::io::{self, BufWriter, ErrorKind};

use crate::failure::Failure;

/// Answer JSON requests for single phases, to compare another implementation with this one
///
/// Reads one request a line from standard input, and writes one reply a line.
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  echo '{"op":"tbcs","bits":"1","messages":["aa","bb"]}' | vot adapter
  vot adapter --model spec < requests.jsonl > replies.jsonl"#)]
pub struct Args {
    /// Which code answers
    #[arg(long, value_enum, ignore_case = true, default_value = "fast")]
    model: Model,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Model {
    /// The library's kernels
    Fast,
    /// The executable specification
    Spec,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let model = match args.model {
        Model::Fast => vot_adapter::Model::Fast,
        Model::Spec => vot_adapter::Model::SPEC,
    };
    let served = vot_adapter::serve(model, io::stdin().lock(), BufWriter::new(io::stdout().lock()));
    served.map_err(|error| match error.kind() {
        ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::Transfer(format!(
            "the adapter stopped: {error}; check its standard input and output"
        )),
    })
}
