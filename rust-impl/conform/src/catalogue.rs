//! Writes the published vectors. Each protocol chooses its requests; the replies are the spec's.

use std::collections::BTreeMap;

use fastrand::Rng;
use serde_json::{Value, json};
use vot_adapter::Op;

use crate::case::{answer, expected};
use crate::symptom::is_error;

/// The text of each file, by its name.
pub type Files = BTreeMap<&'static str, String>;

/// Where the vectors for one op go.
pub struct List<'a> {
    pub op: &'static Op,
    pub file: &'static str,
    pub files: &'a mut Files,
}

impl List<'_> {
    pub fn add(&mut self, name: &str, comment: &str, flags: &[&str], request: impl ToString) {
        let id = format!("{}/{name}", self.op.name);
        let line = vector(&id, comment, flags, &request.to_string());
        self.files.entry(self.file).or_default().push_str(&line);
    }

    pub fn add_upper_case(&mut self, request: impl ToString) {
        self.add("upper-case", "Hex is read in either case.", &["hex-case"], request);
    }
}

/// A line of a vector file. Any error stands for any other, so they all read the same.
pub fn vector(id: &str, comment: &str, flags: &[&str], request: &str) -> String {
    let reply = expected(request);
    let reply = json!(if is_error(&reply) { answer("error", "invalid") } else { reply });
    let is_json = serde_json::from_str::<Value>(request).is_ok();
    let request = if is_json { request.to_owned() } else { json!(request).to_string() };
    let (id, comment, flags) = (json!(id), json!(comment), json!(flags));
    format!(
        r#"{{"id":{id},"comment":{comment},"flags":{flags},"request":{request},"reply":{reply}}}"#
    ) + "\n"
}

/// Each vector has its own generator, so that adding one leaves the others as they are.
pub fn rng() -> Rng {
    Rng::with_seed(1)
}

/// The flags whose conditions hold, and the one that always does.
pub fn flags(conditions: &[(bool, &'static str)]) -> Vec<&'static str> {
    conditions.iter().filter(|flag| flag.0).map(|flag| flag.1).chain(["wrong-reply"]).collect()
}
