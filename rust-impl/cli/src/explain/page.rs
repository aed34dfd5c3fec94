//! Lays out an explanation in 100 columns.

use std::fmt;

const WIDTH: usize = 100;
const HEX_BYTES: usize = 8;
const TEXT_COLUMNS: usize = 40;

#[derive(Default)]
pub struct Page(Vec<String>);

impl Page {
    pub fn title(&mut self, title: &str) {
        self.gap();
        self.0.push(format!("{:═<WIDTH$}", format!("══ {title} ")));
        self.gap();
    }

    /// Starts a step, which `party` alone sees.
    pub fn step(&mut self, name: &str, party: &str) {
        self.gap();
        self.0.push(format!("{:─<WIDTH$}", format!("── {name}: the {party} ")));
        self.gap();
    }

    pub fn say(&mut self, line: &str) {
        self.0.push(format!("  {line}"));
    }

    pub fn send(&mut self, party: &str, what: &str) {
        self.say(&format!("──▶ to the {party}: {what}"));
    }

    /// Indented lines, with a blank one on either side.
    pub fn block(&mut self, lines: impl IntoIterator<Item = String>) {
        self.gap();
        self.0.extend(lines.into_iter().map(|line| format!("    {}", line.trim_end())));
        self.gap();
    }

    pub fn table<const N: usize>(
        &mut self,
        head: [&str; N],
        rows: impl Iterator<Item = [String; N]>,
    ) {
        let rows: Vec<_> = std::iter::once(head.map(str::to_owned)).chain(rows).collect();
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
        let cell = |(column, cell)| format!("{cell:<0$}  ", width(column).unwrap_or(0));
        self.block(rows.iter().map(|row| row.iter().enumerate().map(cell).collect()));
    }

    fn gap(&mut self) {
        if self.0.last().is_some_and(|line| !line.is_empty()) {
            self.0.push(String::new());
        }
    }
}

impl fmt::Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&(self.0.join("\n") + "\n"))
    }
}

/// The first bytes, in hex.
pub fn hex(bytes: &[u8]) -> String {
    let (shown, rest) = bytes.split_at(bytes.len().min(HEX_BYTES));
    hex::encode(shown) + if rest.is_empty() { "" } else { "…" }
}

/// The start of a record, quoted, in ASCII: its width is then known and it cannot drive a terminal.
pub fn text(record: &[u8]) -> String {
    let mut shown = String::new();
    for byte in record {
        let escaped = byte.escape_ascii().to_string();
        if shown.len() + escaped.len() > TEXT_COLUMNS {
            return format!("\"{shown}\"…");
        }
        shown += &escaped;
    }
    format!("\"{shown}\"")
}

pub fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}
