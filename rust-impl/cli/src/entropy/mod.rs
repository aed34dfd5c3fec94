//! Where the coins come from.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use verified_ot::DefaultRng;
use verified_ot::rand_core::{Rng, TryCryptoRng, TryRng, utils};

use crate::failure::{Failure, quoted};

pub enum Entropy {
    Generator(Box<DefaultRng>),
    /// Unbuffered: true randomness is scarce, and what a transfer leaves is there for the next.
    File(File, PathBuf),
    /// Another source, and a copy of every byte that it has given.
    Taped(Box<Entropy>, Vec<u8>),
}

impl Entropy {
    /// The file or device at `path`, or else a fresh generator.
    pub fn open(path: Option<&Path>) -> Result<Self, Failure> {
        let Some(path) = path else { return Ok(Self::Generator(Box::new(DefaultRng::new()?))) };
        let file =
            if path.is_dir() { Err(ErrorKind::IsADirectory.into()) } else { File::open(path) };
        Ok(Self::File(file.map_err(|error| Failure::reading(path, error))?, path.to_owned()))
    }
}

impl TryRng for Entropy {
    type Error = io::Error;

    fn try_next_u32(&mut self) -> io::Result<u32> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> io::Result<u64> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> io::Result<()> {
        match self {
            Self::Generator(rng) => rng.fill_bytes(bytes),
            Self::File(file, path) => file.read_exact(bytes).map_err(|e| unreadable(path, e))?,
            Self::Taped(source, tape) => {
                source.try_fill_bytes(bytes)?;
                tape.extend_from_slice(bytes);
            }
        }
        Ok(())
    }
}

/// The user vouches for a file.
impl TryCryptoRng for Entropy {}

fn unreadable(path: &Path, error: io::Error) -> io::Error {
    let name = quoted(path);
    io::Error::other(match error.kind() {
        ErrorKind::UnexpectedEof => format!(
            "--entropy {name} ran dry; give a longer file: whole pads and labels take a fresh byte for each of theirs"
        ),
        _ => format!("cannot read --entropy {name}: {error}; name another source"),
    })
}
