//! `ot-extract PROVER SOURCE OUTPUT`: translates the crate in one folder into files in another.

use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use ot_extract::tree::Module;
use ot_extract::{Error, coq, easycrypt, read_crate};

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let result = match arguments.as_slice() {
        [prover, source, output] if prover == "coq" => {
            extract(coq::print, source.as_ref(), output.as_ref())
        }
        [prover, source, output] if prover == "easycrypt" => {
            extract(easycrypt::print, source.as_ref(), output.as_ref())
        }
        _ => {
            eprintln!("usage: ot-extract coq|easycrypt SOURCE_FOLDER OUTPUT_FOLDER");
            return ExitCode::from(2);
        }
    };
    result.map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn extract(
    print: fn(&Module) -> (String, String),
    source: &Path,
    output: &Path,
) -> Result<(), Error> {
    let modules = read_crate(source)?;
    fs::create_dir_all(output).map_err(|error| Error::Io(output.to_owned(), error))?;
    for (name, text) in modules.iter().map(print) {
        let path = output.join(name);
        // An unchanged file keeps its date, so the proofs that use it are not checked again.
        if !fs::read(&path).is_ok_and(|old| old == text.as_bytes()) {
            fs::write(&path, text).map_err(|error| Error::Io(path, error))?;
        }
    }
    Ok(())
}
