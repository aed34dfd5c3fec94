//! A database whose records are the regular files in a folder.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use verified_ot::Error;

use super::{Packed, check_padded};
use crate::failure::Failure;

pub fn load(folder: &Path) -> Result<Packed, Failure> {
    let files = list(folder).map_err(|error| Failure::reading(folder, error))?;
    let sizes = files.iter().map(|&(_, size)| size);
    check_padded(folder, files.len(), sizes.clone().max().unwrap_or(0))?;

    let mut records = Packed::default();
    let total = sizes.fold(0, usize::saturating_add);
    records.bytes.try_reserve_exact(total).map_err(|_| Error::OutOfMemory)?;
    for (path, size) in &files {
        append(path, *size, &mut records.bytes).map_err(|error| Failure::reading(path, error))?;
        records.ends.push(records.bytes.len());
    }
    Ok(records)
}

/// The regular files and their sizes, in byte order of names. A symbolic link is left out: it
/// could offer a file from outside the folder.
fn list(folder: &Path) -> io::Result<Vec<(PathBuf, usize)>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let metadata = entry.metadata()?;
        if metadata.is_file() {
            files.push((entry.path(), usize::try_from(metadata.len()).unwrap_or(usize::MAX)));
        }
    }
    files.sort_unstable_by(|(a, _), (b, _)| a.as_os_str().cmp(b.as_os_str()));
    Ok(files)
}

fn append(path: &Path, size: usize, bytes: &mut Vec<u8>) -> io::Result<()> {
    if File::open(path)?.take(size as u64 + 1).read_to_end(bytes)? == size {
        Ok(())
    } else {
        Err(io::Error::new(ErrorKind::UnexpectedEof, "its size has changed"))
    }
}
