//! The report for people.

use std::fmt::{self, Display, Formatter};

use textwrap::{Options, WordSplitter};

use super::{Cases, Problem, Report, Status};

const WIDTH: usize = 100;

impl Display for Report {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "adapter  {}\nseed     {}\n", self.command, self.seed)?;
        self.table(f)?;
        for op in &self.ops {
            for finding in &op.findings {
                writeln!(f, "{}: {}\n{finding}", op.op, finding.flag)?;
            }
        }
        if let Some(error) = &self.error {
            writeln!(f, "adapter: {}\n{error}", error.flag)?;
        }
        if !self.stderr.is_empty() {
            let lines = self.stderr.join("\n  | ");
            writeln!(f, "The end of the adapter's standard error:\n  | {lines}\n")?;
        }
        for note in &self.notes {
            writeln!(f, "{}", paragraph(note, ""))?;
        }
        writeln!(f, "{}, in {:.1} s", self.verdict, self.seconds)
    }
}

impl Report {
    fn table(&self, f: &mut Formatter) -> fmt::Result {
        let Some(width) = self.ops.iter().map(|op| op.op.chars().count()).max() else {
            return Ok(());
        };
        writeln!(f, "{:width$}  vectors  differential  randomness", "op")?;
        for op in &self.ops {
            let Cases { vectors, differential, randomness } = op.cases;
            let [vectors, differential, randomness] = [vectors, differential, randomness]
                .map(|count| if count == 0 { "-".into() } else { count.to_string() });
            let status = match op.status {
                Status::Passed => "ok".into(),
                Status::Failed => format!("FAILED: {}", op.flags()),
                Status::Skipped => "skipped: unsupported".into(),
                Status::Unfinished => "unfinished".into(),
            };
            let name = &op.op;
            writeln!(
                f,
                "{name:width$}  {vectors:>7}  {differential:>12}  {randomness:>10}  {status}"
            )?;
        }
        writeln!(f)
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "{}", paragraph(&self.explanation, "  "))?;
        for (label, value) in [
            ("step", &self.step),
            ("vector", &self.vector),
            ("request", &self.request),
            ("expected", &self.expected),
            ("actual", &self.actual),
            ("replay", &self.replay),
        ] {
            if let Some(value) = value {
                writeln!(f, "    {label:8}  {value}")?;
            }
        }
        Ok(())
    }
}

fn paragraph(text: &str, indent: &str) -> String {
    let options = Options::new(WIDTH).initial_indent(indent).subsequent_indent(indent);
    textwrap::fill(text, options.break_words(false).word_splitter(WordSplitter::NoHyphenation))
}
