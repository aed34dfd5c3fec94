//! Reads the receiver's picks. The library checks that they are distinct and in range.

use std::io::Read;
use std::path::{Path, PathBuf};

use verified_ot::Error;

use crate::failure::{Failure, escaped, quoted};
use crate::input::Input;

const BLOCK_BYTES: u64 = 64 << 10;

/// No longer word is an index, and a message shows no more of one.
const MAX_WORD_BYTES: usize = 40;

#[derive(clap::Args)]
#[group(id = "picks", required = true, multiple = false)]
pub struct Args {
    /// The records to get, counting from 0, most wanted first: 4,0,1
    #[arg(long, value_name = "INDICES", allow_hyphen_values = true)]
    pick: Option<String>,
    /// Read the picks from a file, separated by commas or white space
    #[arg(long, value_name = "FILE")]
    pub pick_file: Option<PathBuf>,
}

impl Args {
    /// The picks, in order. Stops early once there are more than `records`, since one of those is
    /// then repeated or out of range.
    pub fn read(&self, records: usize) -> Result<Vec<usize>, Failure> {
        let mut picks = Vec::new();
        match (&self.pick, &self.pick_file) {
            (Some(list), _) => parse(list.as_bytes(), "--pick", &mut picks)?,
            (None, Some(path)) => parse_file(path, records, &mut picks)?,
            (None, None) => {}
        }
        if picks.is_empty() { Err(Error::NoPicks.into()) } else { Ok(picks) }
    }
}

fn parse_file(path: &Path, records: usize, picks: &mut Vec<usize>) -> Result<(), Failure> {
    let (mut text, source) = (Input::open(path)?.text()?, quoted(path));
    let mut block = Vec::new();
    while picks.len() <= records {
        let read = (&mut text).take(BLOCK_BYTES).read_to_end(&mut block);
        if read.map_err(|error| Failure::reading(path, error))? == 0 {
            return parse(&block, &source, picks);
        }
        // The last word may go on in the next block.
        let open = block.iter().rev().take_while(|byte| !is_separator(byte)).count();
        let whole = if open > MAX_WORD_BYTES { block.len() } else { block.len() - open };
        parse(&block[..whole], &source, picks)?;
        block.drain(..whole);
    }
    Ok(())
}

fn is_separator(byte: &u8) -> bool {
    matches!(byte, b',' | b' ' | b'\t'..=b'\r')
}

fn parse(mut text: &[u8], source: &str, picks: &mut Vec<usize>) -> Result<(), Failure> {
    picks.try_reserve(text.len().div_ceil(2)).map_err(|_| Error::OutOfMemory)?;
    while let Some(first) = text.first() {
        if is_separator(first) {
            text = &text[1..];
            continue;
        }
        match atoi_simd::parse_any_pos::<usize>(text) {
            Ok((pick, digits)) if text.get(digits).is_none_or(is_separator) => {
                picks.push(pick);
                text = &text[text.len().min(digits + 1)..];
            }
            _ => return Err(no_index(text, source, picks.len() + 1)),
        }
    }
    Ok(())
}

/// Says what is wrong with the first word of `text`.
#[cold]
fn no_index(text: &[u8], source: &str, place: usize) -> Failure {
    let text = &text[..text.len().min(MAX_WORD_BYTES)];
    let word = text.split(is_separator).next().unwrap_or(text);
    let is_number = |word: &[u8]| !word.is_empty() && word.iter().all(u8::is_ascii_digit);
    let problem = if is_number(word) {
        "is out of range"
    } else if word.strip_prefix(b"-").is_some_and(is_number) {
        "is negative"
    } else {
        "is not a whole number"
    };
    Failure::Input(format!(
        "pick '{}' (entry {place} of {source}) {problem}; give indices from 0, separated by commas \
         or white space, such as 4,0,1",
        escaped(word)
    ))
}
