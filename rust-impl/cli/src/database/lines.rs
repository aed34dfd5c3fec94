//! A database whose records are the lines of a file.

use std::io::BufRead;
use std::path::Path;

use verified_ot::{Error, MAX_MESSAGES};

use super::{Packed, check_padded};
use crate::failure::{Failure, quoted};
use crate::input::Input;

pub fn load(path: &Path) -> Result<Packed, Failure> {
    let input = Input::open(path)?;
    if input.size().is_some_and(|size| size > MAX_MESSAGES as u64) {
        // Large enough to do harm: check the limits in a first pass that keeps nothing.
        split(path, Input::open(path)?.text()?, |_, _| Ok(()))?;
    }
    let mut lines = Packed::default();
    split(path, input.text()?, |piece, line_length| {
        lines.bytes.try_reserve(piece.len()).map_err(|_| Error::OutOfMemory)?;
        lines.bytes.extend_from_slice(piece);
        if let Some(length) = line_length {
            lines.bytes.truncate(lines.ends.last().unwrap_or(&0) + length);
            lines.ends.try_reserve(1).map_err(|_| Error::OutOfMemory)?;
            lines.ends.push(lines.bytes.len());
        }
        Ok(())
    })?;
    match run_together(&lines) {
        Some(index) => {
            Err(wrong_line_ends(path, &format!(" between the parts of line {}", index + 1)))
        }
        None => Ok(lines),
    }
}

/// A line that its CRs would cut into more lines than the file has, empty ones aside. The lines then
/// end in CR, and an editor or `echo` has added an LF. Fewer CRs are data.
fn run_together(lines: &Packed) -> Option<usize> {
    memchr::memchr(b'\r', &lines.bytes)?;
    let mut all = (0..lines.ends.len()).map(|index| lines.get(index));
    let is_filled = |line: &&[u8]| !line.is_empty();
    let count = all.clone().filter(is_filled).count();
    all.position(|line| line.split(|&byte| byte == b'\r').filter(is_filled).count() > count)
}

fn wrong_line_ends(path: &Path, place: &str) -> Failure {
    let name = quoted(path);
    Failure::Input(format!(
        "{name} has CR but no LF{place}; end its lines with LF or CRLF, or give --record-size"
    ))
}

/// Hands over each line in pieces, and stops as soon as the lines pass a limit. With a line's last
/// piece comes its length, which leaves out the CR of a CRLF.
fn split(
    path: &Path,
    mut text: impl BufRead,
    mut keep: impl FnMut(&[u8], Option<usize>) -> Result<(), Error>,
) -> Result<(), Failure> {
    let (mut count, mut longest) = (0, 0);
    // The line that has not ended yet.
    let (mut length, mut ends_in_cr) = (0, false);
    let mut first_line_has_cr = false;
    loop {
        let block = text.fill_buf().map_err(|error| Failure::reading(path, error))?;
        if block.is_empty() {
            break;
        }
        let mut start = 0;
        for end in memchr::memchr_iter(b'\n', block) {
            let piece = &block[start..end];
            length += piece.len();
            length -= usize::from(piece.last().map_or(ends_in_cr, |&last| last == b'\r'));
            keep(piece, Some(length))?;
            (count, longest) = (count + 1, longest.max(length));
            (start, length, ends_in_cr) = (end + 1, 0, false);
        }
        let rest = &block[start..];
        keep(rest, None)?;
        (length, ends_in_cr) = (length + rest.len(), rest.ends_with(b"\r"));
        first_line_has_cr |= count == 0 && rest.contains(&b'\r');
        check_padded(path, count.max(1), longest.max(length - usize::from(ends_in_cr)))?;
        let consumed = block.len();
        text.consume(consumed);
    }
    if count == 0 && first_line_has_cr {
        return Err(wrong_line_ends(path, ""));
    }
    if length > 0 {
        keep(&[], Some(length))?;
        count += 1;
    }
    check_padded(path, count, longest.max(length))
}
