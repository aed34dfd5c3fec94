//! What is outside the subset is refused, with its file, its line and a reason.

mod kernel;
mod spec;

use std::fs;
use std::process::Command;

use tempfile::TempDir;

const ASSIGNS: &str = "an expression may not assign the outer variable `m`";
const ATTRIBUTE: &str = "this attribute is outside the subset";
const EXPRESSION: &str = "this expression is outside the subset";
const ITEM: &str = "this item is outside the subset";
const MACRO: &str = "this macro is outside the subset";
const NAME: &str = "this names no item that is imported or defined above";
const NO_TYPE: &str = "the type of this is not known here; annotate it";
const PATTERN: &str = "this pattern is outside the subset";
const RETURN: &str = "nothing may return from here";
const STATEMENT: &str = "this statement is outside the subset";
const TYPE: &str = "this type is outside the subset";

/// Each reason, with code that is refused for it.
type Table = &'static [(&'static str, &'static [&'static str])];

/// A crate that is accepted, with comments that mark where code can be put.
struct Crate {
    command: &'static str,
    files: &'static [(&'static str, &'static str)],
}

impl Crate {
    /// Runs the translator, with code in place of markers. Returns its complaint, if any.
    fn extract(&self, insertions: &[(&str, &str)]) -> Option<String> {
        let folder = TempDir::new().unwrap();
        for &(file, text) in self.files {
            let insert = |text: String, (marker, code): &(&str, &str)| text.replace(marker, code);
            let path = folder.path().join(file);
            fs::create_dir_all(path.with_file_name("")).unwrap();
            fs::write(path, insertions.iter().fold(text.into(), insert)).unwrap();
        }
        let mut command = Command::new(env!("CARGO_BIN_EXE_ot-extract"));
        let output =
            command.args([self.command, ".", "out"]).current_dir(&folder).output().unwrap();
        let complaint = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(!complaint.is_empty() as i32), "{complaint}");
        assert_eq!(folder.path().join("out").exists(), output.status.success(), "{insertions:?}");
        (!output.status.success()).then_some(complaint)
    }

    fn assert_refused(&self, marker: &str, place: &str, table: Table) {
        let mut wrong = Vec::new();
        for (reason, cases) in table {
            for code in *cases {
                let complaint = self.extract(&[(marker, code)]).unwrap_or("accepted".to_owned());
                if !(complaint.starts_with(place) && complaint.contains(reason)) {
                    wrong.push(format!("{code}\n  wanted {place}{reason}\n  got    {complaint}"));
                }
            }
        }
        assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    }
}
