//! Asks for a sample, and checks that the reply is consistent.

use ot_spec::{bits, helix, message, priority};
use serde::Deserialize;
use serde_json::Value;
use vot_adapter::{Reply, Request};

use super::finding;
use crate::check::Finding;
use crate::peer::Answer;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Protocol {
    Helix,
    Priority,
}

impl Protocol {
    pub fn op(self) -> &'static str {
        match self {
            Self::Helix => "helix.sample",
            Self::Priority => "priority.sample",
        }
    }

    pub fn pads_step(self) -> &'static str {
        match self {
            Self::Helix => "section 5.3, step 1(a): Setup",
            Self::Priority => "section 6.2, step 1(a): Setup",
        }
    }

    pub fn query_step(self) -> &'static str {
        match self {
            Self::Helix => "section 5.3, step 2(b): GenQuery",
            Self::Priority => "section 6.2, step 2: GenQuery",
        }
    }
}

/// Some samples of one shape: `t` picks from `n` messages of `size` bytes.
#[derive(Clone, Copy)]
pub struct Round {
    pub n: usize,
    pub size: usize,
    pub t: usize,
    pub samples: usize,
}

#[derive(Clone)]
pub struct Question {
    pub protocol: Protocol,
    pub round: Round,
    pub picks: Vec<usize>,
    pub line: String,
}

/// A consistent reply. A Helix query is a list of one number.
pub struct Sample {
    pub question: Question,
    pub pads: Vec<Vec<u8>>,
    pub q_s: Vec<usize>,
    pub q_t: Vec<usize>,
}

impl Round {
    pub fn question(self, protocol: Protocol, picker: &mut fastrand::Rng) -> Question {
        let Self { n, size, t, .. } = self;
        let mut picks = picker.choose_multiple(0..n, t);
        picker.shuffle(&mut picks);
        let request = match protocol {
            Protocol::Helix => Request::HelixSample { n, size, index: picks[0] },
            Protocol::Priority => Request::PrioritySample { n, size, priorities: picks.clone() },
        };
        let line = serde_json::to_string(&request).expect("a request is plain data");
        Question { protocol, round: self, picks, line }
    }
}

impl Question {
    pub fn read(self, answer: &Answer) -> Result<Sample, Box<Finding>> {
        match self.parts(answer) {
            Ok((pads, q_s, q_t)) => Ok(Sample { question: self, pads, q_s, q_t }),
            Err((flag, what, step)) => Err(Box::new(Finding {
                actual: Some(Value::from(answer.clone()).to_string()),
                ..finding(flag, what.to_owned(), step, &self.line)
            })),
        }
    }

    fn parts(&self, answer: &Answer) -> Result<Parts, Flaw> {
        let Round { n, size, .. } = self.round;
        let bad_query = |what| ("sample-inconsistent", what, self.protocol.query_step());
        let (pads, q_s, q_t) = match (self.protocol, Reply::deserialize(answer)) {
            (Protocol::Helix, Ok(Reply::HelixSample { pads, q_s, q_t })) => {
                if !helix::valid_gen_query(n, self.picks[0], &q_s) {
                    return Err(bad_query("q_s does not have log2(n) bits."));
                }
                if helix::gen_query(n, self.picks[0], &q_s).1 != q_t {
                    return Err(bad_query(
                        "q_s xor q_t is not the index, most significant bit first.",
                    ));
                }
                (pads, vec![bits::compose(&q_s)], vec![bits::compose(&q_t)])
            }
            (Protocol::Priority, Ok(Reply::PrioritySample { pads, q_s, q_t })) => {
                if q_s.len() != n || !priority::valid_gen_query(&q_s, &self.picks) {
                    return Err(bad_query("q_s is not a permutation of 0, …, n − 1."));
                }
                if priority::gen_query(&q_s, &self.picks).1 != q_t {
                    return Err(bad_query("q_s[q_t[j]] is not priorities[j] for every j."));
                }
                (pads, q_s, q_t)
            }
            _ => {
                return Err(bad_query(
                    "The reply to this valid request is not well-formed pads, q_s and q_t.",
                ));
            }
        };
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
            return Err((flag, what, self.protocol.pads_step()));
        }
        Ok((pads, q_s, q_t))
    }
}

/// The pads, `q_s` and `q_t`.
type Parts = (Vec<Vec<u8>>, Vec<usize>, Vec<usize>);

/// A flag, an explanation and a step.
type Flaw = (&'static str, &'static str, &'static str);
