//! Keeps a record from steering the terminal that shows it.

use std::io::{self, Write};

use crate::failure::escaped;

/// Spells out the control characters, but for tabs and line ends, and the bytes that are not UTF-8.
pub fn show(record: &[u8], out: &mut impl Write) -> io::Result<()> {
    for chunk in record.utf8_chunks() {
        let (text, mut shown) = (chunk.valid(), 0);
        for (at, control) in text.match_indices(char::is_control) {
            if !matches!(control, "\t" | "\n") && !text[at..].starts_with("\r\n") {
                write!(out, "{}{}", &text[shown..at], escaped(control.as_bytes()))?;
                shown = at + control.len();
            }
        }
        write!(out, "{}{}", &text[shown..], escaped(chunk.invalid()))?;
    }
    Ok(())
}
