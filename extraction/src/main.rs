//! `ot-extract PROVER SOURCE OUTPUT [LIST]`: translates the crate in one folder into files in
//! another. Given a file that lists modules, it writes only those and what they import.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use ot_extract::tree::Module;
use ot_extract::{Error, coq, easycrypt, read_crate, read_kernel, select, type_check};

type Read = fn(&Path) -> Result<Vec<Module>, Error>;
type Print = fn(&Module) -> (String, String);

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).map(PathBuf::from).collect();
    let (Some((read, print)), [_, source, output, list @ ..]) =
        (arguments.first().and_then(|prover| translation(prover)), arguments.as_slice())
    else {
        return usage();
    };
    if list.len() > 1 {
        return usage();
    }
    let result = extract(read, print, source, output, list.first());
    result.map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn translation(prover: &Path) -> Option<(Read, Print)> {
    match prover.to_str()? {
        "coq" => Some((read_crate, coq::print)),
        "coq-kernel" => Some((read_kernel, coq::print)),
        "easycrypt" => Some((read_crate, easycrypt::print)),
        _ => None,
    }
}

fn usage() -> ExitCode {
    eprintln!(
        "usage: ot-extract coq|coq-kernel|easycrypt SOURCE_FOLDER OUTPUT_FOLDER [MODULE_LIST]"
    );
    ExitCode::from(2)
}

fn extract(
    read: Read,
    print: Print,
    source: &Path,
    output: &Path,
    list: Option<&PathBuf>,
) -> Result<(), Error> {
    let mut modules = read(source)?;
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
