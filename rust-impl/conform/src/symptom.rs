//! Comparing a reply with the expected one.

use serde_json::Value;

use crate::peer::{Answer, is_unsupported};

/// How a reply is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symptom {
    /// An invalid request got no error.
    Accepted,
    /// A valid request got an error, or `unsupported`.
    Refused,
    /// A field is missing, or of the wrong JSON type.
    Malformed,
    UpperCase,
    Wrong,
}

impl Symptom {
    /// A flag, and what can be said from the symptom alone.
    pub fn undiagnosed(self) -> (&'static str, &'static str) {
        match self {
            Self::Accepted => ("missing-validation", "An invalid request gets no error."),
            Self::Refused => ("valid-refused", "A valid request is refused."),
            Self::Malformed => {
                ("malformed-reply", "A field is missing or has the wrong JSON type.")
            }
            Self::UpperCase => {
                ("hex-case", "Hex is written in upper case. Write it in lower case.")
            }
            Self::Wrong => ("wrong-reply", "The reply is not the expected one."),
        }
    }
}

/// An `error` that is null, or empty beside other fields, is how some libraries write none.
pub fn is_error(answer: &Answer) -> bool {
    answer.get("error").is_some_and(|why| !why.is_null() && (why != "" || answer.len() == 1))
}

/// Nothing if `actual` is right. Fields that are not expected are ignored.
pub fn symptom(expected: &Answer, actual: &Answer) -> Option<Symptom> {
    if is_error(expected) {
        return (!is_error(actual)).then_some(Symptom::Accepted);
    }
    if is_error(actual) || is_unsupported(actual) && !is_unsupported(expected) {
        return Some(Symptom::Refused);
    }
    let all = |same: &dyn Fn(&Value, &Value) -> bool| {
        expected.iter().all(|(name, value)| actual.get(name).is_some_and(|got| same(value, got)))
    };
    if all(&|a, b| equal(a, b, str::eq)) {
        None
    } else if all(&|a, b| equal(a, b, str::eq_ignore_ascii_case)) {
        Some(Symptom::UpperCase)
    } else if all(&same_type) {
        Some(Symptom::Wrong)
    } else {
        Some(Symptom::Malformed)
    }
}

/// JSON has one type of number, so 3.0 is 3.
fn equal(a: &Value, b: &Value, same_text: fn(&str, &str) -> bool) -> bool {
    match (a, b) {
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| equal(a, b, same_text))
        }
        (Value::String(a), Value::String(b)) => same_text(a, b),
        (Value::Number(a), Value::Number(b)) if a.is_f64() || b.is_f64() => {
            a.as_f64() == b.as_f64()
        }
        _ => a == b,
    }
}

fn same_type(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Array(a), Value::Array(b)) => a.iter().zip(b).all(|(a, b)| same_type(a, b)),
        _ => std::mem::discriminant(a) == std::mem::discriminant(b),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_the_protocol_fixes_is_compared() {
        let positions = r#"{"q_t": [3]}"#;
        let (message, error) = (r#"{"message": "0a"}"#, r#"{"error": "why"}"#);
        for (expected, actual, verdict) in [
            (positions, r#"{"q_t": [3.0], "ms": 1, "error": null}"#, None),
            (positions, r#"{"q_t": [3], "error": "", "unsupported": false}"#, None),
            (error, r#"{"error": ""}"#, None),
            (error, r#"{"error": "another"}"#, None),
            (message, message, None),
            (message, r#"{"message": "0b"}"#, Some(Symptom::Wrong)),
            (error, message, Some(Symptom::Accepted)),
            (error, r#"{"unsupported": true}"#, Some(Symptom::Accepted)),
            (positions, r#"{"q_t": [3], "error": "why"}"#, Some(Symptom::Refused)),
            (positions, r#"{"q_t": [3, 3]}"#, Some(Symptom::Wrong)),
            (positions, r#"{"q_t": ["3"]}"#, Some(Symptom::Malformed)),
            (message, "{}", Some(Symptom::Malformed)),
            (message, r#"{"message": "0A"}"#, Some(Symptom::UpperCase)),
        ] {
            let parse = |text| serde_json::from_str(text).unwrap();
            assert_eq!(symptom(&parse(expected), &parse(actual)), verdict, "{actual}");
        }
    }
}
