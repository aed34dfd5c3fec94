//! `ot-extract PROVER SOURCE OUTPUT [LIST]`: translates the crate in one folder into files in
//! another. Given a file that lists modules, it writes only those and what they import.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use ot_extract::tree::Module;
use ot_extract::{Error, coq, easycrypt, read_crate, select, type_check};

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).map(PathBuf::from).collect();
    let result = match arguments.as_slice() {
        [prover, source, output, list @ ..] if prover == Path::new("coq") && list.len() <= 1 => {
            extract(coq::print, source, output, list.first())
        }
        [prover, source, output, list @ ..]
            if prover == Path::new("easycrypt") && list.len() <= 1 =>
        {
            extract(easycrypt::print, source, output, list.first())
        }
        _ => {
            eprintln!("usage: ot-extract coq|easycrypt SOURCE_FOLDER OUTPUT_FOLDER [MODULE_LIST]");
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
    list: Option<&PathBuf>,
) -> Result<(), Error> {
    let mut modules = read_crate(source)?;
    type_check(source)?;
    if let Some(list) = list {
        modules = select(modules, list)?;
    }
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
