//! The grammar of picks, as people type them and spreadsheets save them.

use verified_ot::Error;

use crate::failure::{Failure, escaped};

/// No longer word is an index, and a message shows no more of one.
const MAX_WORD_BYTES: usize = 40;

/// Room for all the empty rows of a spreadsheet.
const MAX_GAP_BYTES: usize = 16 << 20;

/// Takes a text in pieces that end between words.
pub struct List {
    source: String,
    records: usize,
    /// The limit on the number of picks, for a pipe that has one.
    most: Option<usize>,
    picks: Vec<u32>,
    line: usize,
    /// The comma or semicolon that has stood between two picks.
    delimiter: Option<u8>,
    gap: Gap,
}

/// What has come since the last pick.
#[derive(Clone, Copy, Default)]
struct Gap {
    bytes: usize,
    tabs: usize,
    last: u8,
    /// Since the line began, if it began in this gap.
    row: Row,
}

#[derive(Clone, Copy, Default)]
struct Row {
    has_pick: bool,
    delimiter: Option<u8>,
    has_empty_field: bool,
}

impl List {
    pub fn new(source: String, records: usize, most: Option<usize>) -> Self {
        let (picks, gap) = (Vec::new(), Gap::default());
        Self { source, records, most, picks, line: 1, delimiter: None, gap }
    }

    pub fn picks(&self) -> &[u32] {
        &self.picks
    }

    pub fn extend(&mut self, mut text: &[u8]) -> Result<(), Failure> {
        while let Some(&first) = text.first() {
            let length = if is_separator(&first) { self.skip(first) } else { self.word(text)? };
            text = &text[length..];
        }
        if self.gap.bytes > MAX_GAP_BYTES {
            return Err(Failure::Input(format!(
                "{} has more than the limit of {MAX_GAP_BYTES} bytes with no pick; give a list that ends",
                self.source
            )));
        }
        Ok(())
    }

    fn skip(&mut self, byte: u8) -> usize {
        let gap = &mut self.gap;
        match byte {
            b',' | b';' => {
                gap.row.has_empty_field |= gap.row.delimiter.is_some() || !gap.row.has_pick;
                gap.row.delimiter = Some(byte);
            }
            b'\n' | b'\r' => {
                self.line += usize::from((gap.last, byte) != (b'\r', b'\n'));
                gap.row = Row::default();
            }
            _ => gap.tabs += usize::from(byte == b'\t'),
        }
        (gap.bytes, gap.last) = (gap.bytes + 1, byte);
        1
    }

    /// Takes the first word of `text`, and returns its length.
    fn word(&mut self, text: &[u8]) -> Result<usize, Failure> {
        let ends_at = |end: usize| text.get(end).is_none_or(is_separator);
        match number(text) {
            Some((pick, length)) if ends_at(length) => self.push(pick).map(|()| length),
            _ if text.starts_with(b"\"\"") && ends_at(2) => {
                self.gap.row.has_empty_field = true;
                (self.gap.bytes, self.gap.last) = (self.gap.bytes + 2, b'"');
                Ok(2)
            }
            _ => Err(self.no_index(text)),
        }
    }

    fn push(&mut self, pick: usize) -> Result<(), Failure> {
        let Gap { bytes, tabs, row, .. } = self.gap;
        // Among spaces a tab is only more space. Alone, it is how a spreadsheet's cells are pasted.
        if row.has_empty_field || (row.has_pick && tabs > 1 && tabs == bytes) {
            let place = self.place();
            return Err(Failure::Input(format!("{place} is empty; fill it in, or remove it")));
        }
        if row.delimiter.is_some_and(|here| here != *self.delimiter.get_or_insert(here)) {
            return Err(Failure::Input(format!(
                "both commas and semicolons come before {}, so a comma may be part of a number; \
                 separate the picks by only one of them",
                self.place()
            )));
        }
        if pick >= self.records {
            return Err(Error::PickOutOfRange { index: pick, count: self.records }.into());
        }
        if self.most == Some(self.picks.len()) {
            return Err(Failure::Input(format!(
                "{} has more than a pipe's limit of {} picks; save them to a file first",
                self.source,
                self.picks.len()
            )));
        }
        self.picks.try_reserve(1).map_err(|_| Error::OutOfMemory)?;
        self.picks.push(pick as u32);
        self.gap = Gap { row: Row { has_pick: true, ..Row::default() }, ..Gap::default() };
        Ok(())
    }

    /// Where the next pick is.
    #[cold]
    fn place(&self) -> String {
        let line = if self.line > 1 { format!(" on line {}", self.line) } else { String::new() };
        format!("entry {} of {}{line}", self.picks.len() + 1, self.source)
    }

    /// Says what is wrong with the first word of `text`.
    #[cold]
    fn no_index(&self, text: &[u8]) -> Failure {
        let text = &text[..text.len().min(MAX_WORD_BYTES)];
        let word = text.split(is_separator).next().unwrap_or(text);
        let is_number = |word: &[u8]| !word.is_empty() && word.iter().all(u8::is_ascii_digit);
        let problem = match word {
            [b'"', inner @ ..] if !inner.contains(&b'"') => "has no closing quote right after it",
            [b'"', b'-', digits @ .., b'"'] | [b'-', digits @ ..] if is_number(digits) => {
                "is negative"
            }
            [b'"', digits @ .., b'"'] | digits if is_number(digits) => "is out of range",
            [.., b'.', b'0', b'0', b'0'] => "may have a thousands separator",
            _ => "is not a whole number",
        };
        Failure::Input(format!(
            "pick '{}' ({}) {problem}; give indices from 0, separated by commas, semicolons or \
             white space, such as 4,0,1",
            escaped(word),
            self.place()
        ))
    }
}

/// The number that `text` starts with, and its length with any quotes.
fn number(text: &[u8]) -> Option<(usize, usize)> {
    let quote = usize::from(text[0] == b'"');
    let (number, digits) = atoi_simd::parse_any_pos(&text[quote..]).ok()?;
    let end = quote + digits;
    // A column may be formatted with decimals. Three zeros could be a thousand.
    let end = match text[end..] {
        [b'.', b'0', b'0', ..] => end + 3,
        [b'.', b'0', ..] => end + 2,
        _ => end,
    };
    (quote == 0 || text.get(end) == Some(&b'"')).then_some((number, end + quote))
}

/// How much of `block` can be parsed, if its last word may go on in the next.
pub fn whole_words(block: &[u8]) -> usize {
    let open = block.iter().rev().take_while(|byte| !is_separator(byte)).count();
    if open > MAX_WORD_BYTES { block.len() } else { block.len() - open }
}

fn is_separator(byte: &u8) -> bool {
    matches!(byte, b',' | b';' | b' ' | b'\t'..=b'\r')
}
