//! A request on each line in, a reply on each line out.

use std::io::{self, BufRead, BufWriter, Read, Write};

use serde::Serializer;
use serde_json::{Map, Value};

use crate::limits::{MAX_LINE_BYTES, MAX_LINE_VALUES};
use crate::model::Model;
use crate::refusal::{Refusal, Result, require};
use crate::registry::Request;

/// The fields of an op's reply, or `error`, or `unsupported`.
pub type Reply = Map<String, Value>;

impl Model<'_> {
    /// The reply to `request`: an error if it is invalid or past a limit.
    pub fn answer(self, request: &Request) -> Reply {
        let fields = request.run(self).unwrap_or_else(error);
        fields.into_iter().map(|(name, value)| (name.into(), value)).collect()
    }
}

/// Answers each line of `input` that is not blank, until it ends. Every reply is flushed.
///
/// # Errors
/// Only if reading or writing fails. A bad request gets an error reply.
pub fn serve(model: Model, mut input: impl BufRead, output: impl Write) -> io::Result<()> {
    let mut output = BufWriter::new(output);
    let mut line = Vec::new();
    while input.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line)? > 0 {
        let request = if line.len() > MAX_LINE_BYTES && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            Err(Refusal::LineTooLong)
        } else {
            parse(&line)
        };
        if let Some(request) = request.transpose() {
            let reply = request.and_then(|request| request.run(model)).unwrap_or_else(error);
            serde_json::Serializer::new(&mut output).collect_map(reply)?;
            output.write_all(b"\n")?;
            output.flush()?;
        }
        line.clear();
    }
    Ok(())
}

/// The request on a line, or nothing if the line is blank.
fn parse(line: &[u8]) -> Result<Option<Request>> {
    let text = str::from_utf8(line)?.trim_start_matches('\u{feff}').trim();
    if text.is_empty() {
        return Ok(None);
    }
    if text.bytes().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count() > MAX_LINE_VALUES {
        return Err(Refusal::TooManyValues);
    }
    // Serde would also take the fields as a list, by position.
    require(text.starts_with('{'), "a JSON object")?;
    Ok(Some(serde_json::from_str(text)?))
}

fn error(why: Refusal) -> Vec<(&'static str, Value)> {
    // A parser's message may quote the request, which can be very long.
    vec![("error", format!("{:.200}", why.to_string()).into())]
}
