//! From a line of the adapter's output to a reply, in bounded memory.

use vot_adapter::{MAX_LINE_BYTES, MAX_LINE_VALUES};

use crate::peer::{Answer, EXTRA_REPLY, Misbehaviour};

/// An object takes hundreds of bytes once parsed, and a reply needs only one.
const MAX_OBJECTS: usize = 1 << 16;

const EXCERPT_BYTES: usize = 200;

/// The text without a byte-order mark or white space around it.
pub fn trimmed(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).trim_ascii()
}

pub fn parse(line: &[u8]) -> Result<Answer, Misbehaviour> {
    let count = |marks: &[u8]| line.iter().filter(|byte| marks.contains(byte)).count();
    if count(b",[{") > MAX_LINE_VALUES || count(b"{") > MAX_OBJECTS {
        return Err(Misbehaviour::new("flood", "The adapter's reply has far too many values."));
    }
    let text = str::from_utf8(line).map_err(|_| garbage(line, "UTF-8"))?;
    serde_json::from_str(text).map_err(|_| garbage(line, "a JSON object"))
}

/// The verdict on output that no request asked for.
pub fn surplus(output: &[u8]) -> Misbehaviour {
    let line = output.split(|&byte| byte == b'\n').next().unwrap_or(output);
    if !line.starts_with(b"{") {
        return garbage(line, "a JSON object");
    }
    let what = format!(
        "The adapter printed more replies than it got requests, so none of them can be judged. \
         Print exactly one line for each request. Left over: {}",
        excerpt(line)
    );
    Misbehaviour::new(EXTRA_REPLY, what)
}

pub fn flood() -> Misbehaviour {
    let limit = MAX_LINE_BYTES >> 20;
    let what = format!("The adapter printed more than {limit} MiB where a reply was due.");
    Misbehaviour::new("flood", what)
}

fn garbage(line: &[u8], wanted: &str) -> Misbehaviour {
    let what = format!(
        "The adapter printed a line that is not {wanted}. Keep each reply on one line, and send \
         banners and logs to standard error. The line: {}",
        excerpt(line)
    );
    Misbehaviour::new("garbage", what)
}

pub fn excerpt(text: &[u8]) -> String {
    let more = if text.len() > EXCERPT_BYTES { "…" } else { "" };
    format!("`{}{more}`", crate::safe::escaped(&text[..text.len().min(EXCERPT_BYTES)]))
}
