//! Asks for a sample, and checks that the reply is consistent.

use ot_spec::common::message;
use serde_json::{Value, json};
use vot_adapter::{Op, decode};

use crate::case::Case;
use crate::check::Finding;
use crate::peer::Answer;

pub const MALFORMED: &str = "The reply to this valid request is not well-formed pads, q_s and q_t.";

/// How to audit a `sample` op.
pub struct Sampler {
    pub pads_step: &'static str,
    pub query_step: &'static str,
    pub rounds: &'static [Round],
    /// Reads `q_s` and `q_t`, or says why they are no answer to the question.
    pub queries: fn(&Question, &Value, &Value) -> Result<Queries, &'static str>,
}

/// `q_s` and `q_t`. A Helix query is a list of one number.
pub type Queries = (Vec<usize>, Vec<usize>);

/// Some samples of one shape: `t` picks from `n` messages of `size` bytes.
#[derive(Clone, Copy)]
pub struct Round {
    pub n: usize,
    pub size: usize,
    pub t: usize,
    pub samples: usize,
}

pub const fn round(n: usize, size: usize, t: usize, samples: usize) -> Round {
    Round { n, size, t, samples }
}

#[derive(Clone)]
pub struct Question {
    pub sampler: &'static Sampler,
    pub round: Round,
    pub picks: Vec<usize>,
    pub line: String,
}

/// A consistent reply.
pub struct Sample {
    pub question: Question,
    pub pads: Vec<Vec<u8>>,
    pub q_s: Vec<usize>,
    pub q_t: Vec<usize>,
}

pub type Audited = (&'static Op, &'static Sampler);

impl Round {
    pub fn question(self, (op, sampler): Audited, picker: &mut fastrand::Rng) -> Question {
        let Self { n, size, t, .. } = self;
        let mut picks = picker.choose_multiple(0..n, t);
        picker.shuffle(&mut picks);
        let fields = json!({"n": n, "size": size, "index": picks[0], "priorities": picks});
        Question { sampler, round: self, picks, line: Case { op, fields }.to_string() }
    }
}

impl Question {
    pub fn finding(&self, flag: &str, explanation: &str, step: &str) -> Finding {
        let (step, request) = (Some(step.into()), Some(self.line.clone()));
        Finding { step, request, ..Finding::new(flag, explanation) }
    }

    pub fn read(self, answer: &Answer) -> Result<Sample, Box<Finding>> {
        let (Round { n, size, .. }, reply) = (self.round, json!(answer));
        let flaw = |flag, what, step| {
            Box::new(Finding { actual: Some(reply.to_string()), ..self.finding(flag, what, step) })
        };
        let bad_query = |what| flaw("sample-inconsistent", what, self.sampler.query_step);
        let pads = decode(&reply["pads"]).filter(|_| !reply["error"].is_string());
        let pads: Vec<Vec<u8>> = pads.ok_or_else(|| bad_query(MALFORMED))?;
        let (q_s, q_t) =
            (self.sampler.queries)(&self, &reply["q_s"], &reply["q_t"]).map_err(bad_query)?;
        if !message::has_sizes(&pads, n, size) {
            let short =
                pads.len() == n && pads.iter().all(|pad| pad.len() <= size && pad.len() + 3 > size);
            let lost_zeros =
                short && pads.iter().all(|pad| pad.len() == size || pad.first() != Some(&0));
            let rare = pads.iter().filter(|pad| pad.len() != size).count() <= n.div_ceil(2);
            let (flag, what) = match lost_zeros && rare {
                true => {
                    ("leading-zeros", "A pad is short. A big integer loses its leading zero bytes.")
                }
                false => ("sample-inconsistent", "There are not n pads of `size` bytes."),
            };
            return Err(flaw(flag, what, self.sampler.pads_step));
        }
        Ok(Sample { question: self, pads, q_s, q_t })
    }
}
