//! Other people's text, made fit to show.

pub use verified_ot::internal::escaped;

/// The most characters that are shown of a name, a value and a paragraph, before escaping.
pub const NAME: usize = 60;
pub const VALUE: usize = 300;
pub const PARAGRAPH: usize = 1500;

/// How much is kept before the first difference of two long values.
const CONTEXT: usize = 40;

/// The first `most` characters, escaped.
pub fn shown(text: &str, most: usize) -> String {
    let end = text.char_indices().nth(most).map_or(text.len(), |(end, _)| end);
    let head = escaped(&text.as_bytes()[..end]);
    match text.len() - end {
        0 => head,
        rest => format!("{head}… ({rest} more bytes)"),
    }
}

/// A value, cut so that the place where it first differs from `other` stays in view.
pub fn shown_against(text: &str, other: Option<&str>) -> String {
    let common = text.chars().zip(other.unwrap_or("").chars()).take_while(|(a, b)| a == b).count();
    if common + CONTEXT <= VALUE {
        return shown(text, VALUE);
    }
    let start = text.chars().take(common - CONTEXT).map(char::len_utf8).sum();
    format!("({start} equal bytes) …{}", shown(&text[start..], VALUE))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_difference_stays_in_view() {
        let [expected, actual] = ["X", "Y"].map(|odd| format!("{0}{odd}{0}", "é".repeat(5000)));
        let text = shown_against(&actual, Some(&expected));
        assert!(text.contains("éYé") && text.chars().count() < 2 * VALUE, "{text}");
    }
}
