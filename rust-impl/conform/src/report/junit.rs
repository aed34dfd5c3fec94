//! The report for CI servers: a test case for each op, and one for the adapter's conduct.

use quick_xml::escape::escape;

use super::{Report, Status};

impl Report {
    pub fn junit(&self) -> String {
        let mut cases = String::new();
        for op in &self.ops {
            let outcome = match op.status {
                Status::Passed => String::new(),
                Status::Skipped => element("skipped", "unsupported", ""),
                Status::Unfinished => element("skipped", "the run broke off", ""),
                Status::Failed => {
                    let findings = op.findings.iter().map(|it| format!("{}\n{it}\n", it.flag));
                    element("failure", &op.flags(), &findings.collect::<String>())
                }
            };
            cases += &test_case(&op.op, &outcome);
        }
        let error = self.error.as_ref().map(|it| element("failure", &it.flag, &it.to_string()));
        cases += &test_case("adapter", &error.unwrap_or_default());

        let count = |status| self.ops.iter().filter(|op| op.status == status).count();
        let totals = format!(
            r#"name="vot conform" tests="{}" failures="{}" errors="0" time="{}""#,
            self.ops.len() + 1,
            count(Status::Failed) + usize::from(self.error.is_some()),
            self.seconds
        );
        let skipped = count(Status::Skipped) + count(Status::Unfinished);
        let (command, seed) = (escape(&self.command), &self.seed);
        let (notes, stderr) = (escape(self.notes.join("\n")), escape(self.stderr.join("\n")));
        format!(
            r#"<?xml version="1.0" encoding="UTF-8"?>
<testsuites {totals}>
  <testsuite {totals} skipped="{skipped}">
    <properties>
      <property name="command" value="{command}"/>
      <property name="seed" value="{seed}"/>
    </properties>
{cases}    <system-out>{notes}</system-out>
    <system-err>{stderr}</system-err>
  </testsuite>
</testsuites>
"#
        )
    }
}

fn test_case(name: &str, outcome: &str) -> String {
    format!("    <testcase classname=\"conform\" name=\"{}\">{outcome}</testcase>\n", escape(name))
}

fn element(tag: &str, message: &str, body: &str) -> String {
    format!("<{tag} message=\"{}\">{}</{tag}>", escape(message), escape(body))
}
