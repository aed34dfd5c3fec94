//! Has `rustc` check a crate with its preconditions, which an ordinary build drops unread.

use std::fs;
use std::path::Path;
use std::process::Command;

use quote::quote;
use syn::spanned::Spanned;

use crate::Error;
use crate::function::contracts;
use crate::source::{Source, read_all};

/// Type-checks a copy of the crate in `folder`, in which each precondition is a function.
///
/// # Errors
/// If `rustc` rejects that copy, or cannot be run.
pub fn type_check(folder: &Path) -> Result<(), Error> {
    let copy = tempfile::tempdir().map_err(|error| Error::Io(std::env::temp_dir(), error))?;
    // The crate is in the spec's language, or else in the kernel's.
    for source in read_all(folder, false).or_else(|_| read_all(folder, true))? {
        let file = copy.path().join(source.file.strip_prefix(folder).unwrap_or(&source.file));
        let text = source.locate(with_contracts_as_code(&source))?;
        let written =
            fs::create_dir_all(file.with_file_name("")).and_then(|()| fs::write(&file, text));
        written.map_err(|error| Error::Io(file, error))?;
    }
    let output = Command::new("rustc")
        .args(["--edition=2024", "--crate-type=lib", "--emit=metadata", "--cap-lints=allow"])
        .arg("--error-format=short")
        .arg(format!("--remap-path-prefix={}={}", copy.path().display(), folder.display()))
        .args(["--out-dir".as_ref(), copy.path(), &copy.path().join("lib.rs")])
        .output()
        .map_err(|error| Error::Io("rustc".into(), error))?;
    match output.status.success() {
        true => Ok(()),
        false => Err(Error::Rejected(String::from_utf8_lossy(&output.stderr).trim().to_owned())),
    }
}

/// Each condition stays on its line, so that an error names the right one.
fn with_contracts_as_code(source: &Source) -> syn::Result<String> {
    let mut text = source.text.clone();
    for item in source.syntax.items.iter().rev() {
        let syn::Item::Fn(function) = item else { continue };
        let syn::Signature { generics, inputs, .. } = &function.sig;
        for contract in contracts(&function.attrs).rev() {
            let condition = contract.meta.require_list()?.delimiter.span().join().byte_range();
            let head = quote!(fn __requires #generics (#inputs) -> bool);
            let code = format!("const _: () = {{ {head} {{ {} }} }};", &source.text[condition]);
            text.replace_range(contract.span().byte_range(), &code);
        }
    }
    Ok(text)
}
