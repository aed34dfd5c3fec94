//! Opens the files, and pipes, that databases, picks and circuits come from.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, IsTerminal, Read};
use std::os::fd::AsFd;
use std::os::unix::fs::{FileExt, FileTypeExt};
use std::path::{Path, PathBuf};
use std::thread;

use crate::failure::{Failure, quoted};

/// A pipe has no size to check beforehand, and may never end.
const MAX_PIPE_BYTES: u64 = 1 << 30;

/// Text is read in blocks that stay in the cache while they are parsed.
const BLOCK_BYTES: usize = 64 << 10;

/// A smaller file is not worth a second thread.
const PARALLEL_BYTES: u64 = 8 << 20;

/// A flag, and the file that it names.
pub type Named<'a> = (&'static str, Option<&'a PathBuf>);

/// Refuses to read standard input twice, which would give all of it to one flag.
pub fn check_stdin<'a>(files: impl IntoIterator<Item = Named<'a>>) -> Result<(), Failure> {
    let is_stdin = |path: &PathBuf| {
        matches!(path.to_str(), Some("-" | "/dev/stdin" | "/dev/fd/0" | "/proc/self/fd/0"))
    };
    let mut readers = files.into_iter().filter(|(_, path)| path.is_some_and(is_stdin));
    match (readers.next(), readers.next()) {
        (Some((first, _)), Some((second, _))) => Err(Failure::Input(format!(
            "{first} and {second} both read standard input, which holds only one input; give the \
             other in a file"
        ))),
        _ => Ok(()),
    }
}

pub struct Input<'a> {
    path: &'a Path,
    file: File,
    size: Option<u64>,
    consumed: u64,
}

impl<'a> Input<'a> {
    pub fn open(path: &'a Path) -> Result<Self, Failure> {
        Self::new(path, File::open(path))
    }

    /// As [`open`](Self::open), but `-` is standard input.
    pub fn open_or_stdin(path: &'a Path) -> Result<Self, Failure> {
        match path == Path::new("-") {
            true => Self::new(path, io::stdin().as_fd().try_clone_to_owned().map(File::from)),
            false => Self::open(path),
        }
    }

    fn new(path: &'a Path, file: io::Result<File>) -> Result<Self, Failure> {
        let failure = |error| Failure::reading(path, error);
        let file = file.map_err(failure)?;
        let metadata = file.metadata().map_err(failure)?;
        if metadata.file_type().is_char_device() && !file.is_terminal() {
            let name = quoted(path);
            return Err(Failure::Input(format!(
                "{name} is a device, which is empty or endless; name a file or a pipe"
            )));
        }
        Ok(Self { path, file, size: metadata.is_file().then_some(metadata.len()), consumed: 0 })
    }

    /// The size of a regular file.
    pub fn size(&self) -> Option<u64> {
        self.size
    }

    /// The contents after any UTF-8 byte-order mark.
    pub fn text(mut self) -> Result<impl BufRead, Failure> {
        let (path, mut head) = (self.path, Vec::new());
        (&mut self).take(3).read_to_end(&mut head).map_err(|e| Failure::reading(path, e))?;
        match head[..] {
            [0xef, 0xbb, 0xbf] => head.clear(),
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
                let name = quoted(path);
                return Err(Failure::Input(format!(
                    "{name} starts with a UTF-16 byte-order mark; save it as UTF-8"
                )));
            }
            _ => {}
        }
        Ok(Cursor::new(head).chain(BufReader::with_capacity(BLOCK_BYTES, self)))
    }

    /// All the contents, or the first `most` bytes of them.
    pub fn bytes(self, most: u64) -> Result<Vec<u8>, Failure> {
        let (path, mut bytes) = (self.path, Vec::new());
        match self.size {
            Some(size @ PARALLEL_BYTES..) => read_halves(&self.file, size.min(most)),
            _ => self.take(most).read_to_end(&mut bytes).map(|_| bytes),
        }
        .map_err(|error| Failure::reading(path, error))
    }
}

impl Read for Input<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(buffer)?;
        self.consumed += count as u64;
        if self.size.is_none() && self.consumed > MAX_PIPE_BYTES {
            let cause = format!("a pipe is limited to {MAX_PIPE_BYTES} bytes");
            return Err(io::Error::new(ErrorKind::FileTooLarge, cause));
        }
        Ok(count)
    }
}

/// The kernel's clearing and copying of pages takes longer than a Helix transfer, so two threads
/// share it. Fresh pages are zero already: the allocation makes no pass of its own.
fn read_halves(file: &File, size: u64) -> io::Result<Vec<u8>> {
    let mut bytes = (usize::try_from(size).ok())
        .and_then(|size| bytemuck::try_zeroed_vec(size).ok())
        .ok_or(ErrorKind::OutOfMemory)?;
    let (front, back) = bytes.split_at_mut((size / 2) as usize);
    thread::scope(|scope| {
        let second =
            thread::Builder::new().spawn_scoped(scope, || file.read_exact_at(back, size / 2))?;
        file.read_exact_at(front, 0).and(second.join().expect("reading does not panic"))
    })?;
    Ok(bytes)
}
