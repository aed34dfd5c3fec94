//! The parties' inputs, from the command line or from files.

use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};

use verified_ot_yao::{Circuit, MAX_INPUT_BITS};
use vot_net::{BitOrder, Party};
use zeroize::Zeroizing;

use super::number;
use crate::failure::{Failure, quoted};
use crate::input::{Input, Named};

/// Four times the digits of the widest input.
const MAX_FILE_BYTES: usize = MAX_INPUT_BITS;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The garbler's input: the circuit's first. Other users can see it in `ps`
    #[arg(long, value_name = "HEX", allow_negative_numbers = true)]
    garbler: Option<OsString>,
    /// The same from a file; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "garbler")]
    garbler_file: Option<PathBuf>,
    /// The evaluator's input: the circuit's others, joined. Other users can see it in `ps`
    #[arg(long, value_name = "HEX", allow_negative_numbers = true)]
    evaluator: Option<OsString>,
    /// The same from a file; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "evaluator")]
    evaluator_file: Option<PathBuf>,
}

impl Args {
    pub fn files(&self) -> [Named<'_>; 2] {
        [
            ("--garbler-file", self.garbler_file.as_ref()),
            ("--evaluator-file", self.evaluator_file.as_ref()),
        ]
    }

    /// The bits on this party's wires.
    pub fn read(
        &self,
        party: Party,
        circuit: &Circuit,
        order: BitOrder,
    ) -> Result<Zeroizing<Vec<bool>>, Failure> {
        let (flag, given, file, width) = if party == Party::Garbler {
            ("--garbler", &self.garbler, &self.garbler_file, circuit.garbler_inputs())
        } else {
            ("--evaluator", &self.evaluator, &self.evaluator_file, circuit.evaluator_inputs())
        };
        let parse = |text: &[u8], source: &str| {
            number::parse(text, width, order).map_err(|error| format!("{source} {error}"))
        };
        let parsed = match (given, file) {
            (Some(text), _) => parse(text.as_encoded_bytes(), flag),
            (None, Some(path)) => parse(&read(path)?, &format!("{flag}-file {}", quoted(path))),
            (None, None) if width == 0 => Ok(Zeroizing::default()),
            (None, None) => Err(format!("{flag} or {flag}-file is missing")),
        };
        let unit = if width == 1 { "bit" } else { "bits" };
        parsed.map_err(|problem| {
            Failure::Input(format!(
                "{problem}; give {party}'s input as a hex number of at most {width} {unit}"
            ))
        })
    }
}

fn read(path: &Path) -> Result<Zeroizing<Vec<u8>>, Failure> {
    let mut bytes = Zeroizing::new(Vec::with_capacity(MAX_FILE_BYTES + 1));
    let mut text = Input::open_or_stdin(path)?.text()?.take(MAX_FILE_BYTES as u64 + 1);
    match text.read_to_end(&mut bytes).map_err(|error| Failure::reading(path, error))? {
        ..=MAX_FILE_BYTES => Ok(bytes),
        _ => Err(Failure::Input(format!(
            "{} is longer than the limit of {MAX_FILE_BYTES} bytes; give one hex number in it",
            quoted(path)
        ))),
    }
}
