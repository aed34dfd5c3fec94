//! Reads the receiver's picks. The library checks that they are distinct.

mod list;

use std::io::Read;
use std::path::{Path, PathBuf};

use verified_ot::internal::reserved;
use verified_ot::{Error, MAX_MESSAGES, Picks, Shape};

use self::list::List;
use crate::failure::{Failure, quoted};
use crate::input::Input;

const BLOCK_BYTES: usize = 64 << 10;

/// With no database to bound it, an endless pipe is stopped here, in 64 MiB.
const MAX_PIPED_PICKS: usize = 1 << 24;

/// A file that goes round in circles is stopped after this many picks.
const EARLY_CHECK: usize = 1 << 16;

#[derive(clap::Args)]
#[group(id = "picks", required = true, multiple = false)]
pub struct Args {
    /// The records to get, counting from 0, most wanted first: 4,0,1
    #[arg(long, value_name = "INDICES", allow_hyphen_values = true)]
    pick: Option<String>,
    /// Read the picks from a file, separated by commas, semicolons or white space; - is standard
    /// input
    #[arg(long, value_name = "FILE")]
    pub pick_file: Option<PathBuf>,
}

impl Args {
    /// The picks, in order, for a database of this many `records`, if that is known yet.
    pub fn read(&self, records: Option<usize>) -> Result<Vec<usize>, Failure> {
        let picks = match &self.pick_file {
            Some(path) => read_file(path, records)?,
            None => {
                let mut list = List::new("--pick".into(), records.unwrap_or(MAX_MESSAGES), None);
                list.extend(self.pick.as_deref().unwrap_or_default().as_bytes())?;
                widened(list.picks())?
            }
        };
        if picks.is_empty() { Err(Error::NoPicks.into()) } else { Ok(picks) }
    }
}

/// Stops early once there are more picks than records, since one of them is then repeated.
fn read_file(path: &Path, records: Option<usize>) -> Result<Vec<usize>, Failure> {
    let input = Input::open_or_stdin(path)?;
    let most = (records.is_none() && input.size().is_none()).then_some(MAX_PIPED_PICKS);
    let records = records.unwrap_or(MAX_MESSAGES);
    let source = if path == Path::new("-") { "standard input".into() } else { quoted(path) };
    let (mut text, mut list) = (input.text()?, List::new(source, records, most));
    let mut block = Vec::new();
    while list.picks().len() <= records {
        let read = (&mut text).take(BLOCK_BYTES as u64).read_to_end(&mut block);
        if read.map_err(|error| Failure::reading(path, error))? < BLOCK_BYTES {
            list.extend(&block)?;
            break;
        }
        let (before, whole) = (list.picks().len(), list::whole_words(&block));
        list.extend(&block[..whole])?;
        block.drain(..whole);
        if (before..list.picks().len()).contains(&EARLY_CHECK) {
            Picks::new(Shape::new(records, 1)?, &widened(list.picks())?)?;
        }
    }
    Ok(widened(list.picks())?)
}

fn widened(picks: &[u32]) -> Result<Vec<usize>, Error> {
    let mut wide = reserved(picks.len())?;
    wide.extend(picks.iter().map(|&pick| pick as usize));
    Ok(wide)
}
