//! Shell commands that send one request to the adapter again.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

use crate::safe::escaped;

/// A longer request is saved to a file.
const MAX_INLINE_BYTES: usize = 1000;

pub fn command_line(command: &[OsString]) -> String {
    let words: Vec<_> = command.iter().map(|argument| word(argument.as_encoded_bytes())).collect();
    words.join(" ")
}

/// Fails if a long request cannot be saved.
pub fn replay(request: &str, command_line: &str) -> io::Result<String> {
    let request = request.as_bytes();
    if request.len() > MAX_INLINE_BYTES {
        let path = save(request)?;
        return Ok(format!("{command_line} < {}", word(path.as_os_str().as_encoded_bytes())));
    }
    Ok(if is_printable(request) {
        format!("printf '%s\\n' {} | {command_line}", word(request))
    } else {
        format!("printf '%b\\n' {} | {command_line}", with_octal(request))
    })
}

fn save(request: &[u8]) -> io::Result<PathBuf> {
    let mut file = tempfile::Builder::new().prefix("vot-request-").suffix(".jsonl").tempfile()?;
    file.write_all(request)?;
    file.write_all(b"\n")?;
    Ok(file.keep()?.1)
}

fn is_printable(bytes: &[u8]) -> bool {
    escaped(bytes).as_bytes() == bytes
}

/// One word of a POSIX shell, itself printable.
fn word(bytes: &[u8]) -> String {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"+,-./:@_".contains(byte);
    if !is_printable(bytes) {
        format!("\"$(printf %b {})\"", with_octal(bytes))
    } else if !bytes.is_empty() && bytes.iter().all(is_plain) {
        escaped(bytes)
    } else {
        single_quoted(&escaped(bytes))
    }
}

/// An argument for `printf %b`.
fn with_octal(bytes: &[u8]) -> String {
    let spell = |&byte: &u8| match byte {
        b' '..=b'~' if byte != b'\\' => char::from(byte).to_string(),
        _ => format!("\\0{byte:03o}"),
    };
    single_quoted(&bytes.iter().map(spell).collect::<String>())
}

fn single_quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    #[test]
    fn a_shell_passes_on_any_request_and_argument_unchanged() {
        let pieces: Vec<_> =
            "' \" \\ \\c \\n %s $(echo) `echo` ! * ~ # ; - 7 é \x1b \r \t \u{202e}"
                .split(' ')
                .chain([" ", "\nx"])
                .collect();
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..100 {
            let mut text = || (0..rng.usize(..6)).map(|_| *rng.choice(&pieces).unwrap()).collect();
            let (argument, request): (String, String) = (text(), text());
            let request = request.replace('7', "\u{0}7");
            let command = ["sh", "-c", "printf %s \"$1\"; cat", "sh", &argument].map(Into::into);
            let script = replay(&request, &command_line(&command)).unwrap();
            assert!(is_printable(script.as_bytes()), "{script:?}");
            let output = Command::new("sh").args(["-c", &script]).output().unwrap();
            assert_eq!(output.stdout, format!("{argument}{request}\n").as_bytes(), "{script}");
        }
    }
}
