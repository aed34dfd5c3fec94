//! A transfer's inputs and messages, in a form that the spec and the kernel share.

use ot_spec::common::bits::compose;
use ot_spec::common::message::Message;
use ot_spec::common::seed::keystream;
use ot_spec::three_party::{helix, priority};
use verified_ot_kernel::common::error::Error;

use crate::claim::{Search, gives, hypothesis, returns};
use crate::toys::{aes, wide};

/// The messages are `noise(1)`, and the tape is `zeros` zeros and then `noise(2)`.
#[derive(Debug)]
pub struct Case {
    pub n: usize,
    pub length: usize,
    pub picks: Vec<usize>,
    /// The messages in a chunk or, in a batch, the transfers.
    pub chunk: usize,
    /// A word of zeros is rejected as a draw, unless its bound is a power of two.
    pub zeros: usize,
}

fn noise(key: u8, count: usize) -> Vec<u8> {
    keystream(aes, &wide(key), 0, 0, count)
}

impl Case {
    pub fn messages(&self, transfers: usize) -> Vec<Message> {
        noise(1, transfers * self.n * self.length).chunks(self.length).map(Vec::from).collect()
    }

    pub fn tape(&self, transfers: usize) -> Vec<u8> {
        let enough = 64 + 2 * transfers * self.n * (4 + self.length);
        [vec![0; self.zeros], noise(2, enough)].concat()
    }
}

/// A share is the number that its bits spell. What is not sent is empty.
#[derive(Default)]
pub struct Transcript {
    pub seed: Vec<u8>,
    pub q_s: Vec<u32>,
    pub q_t: Vec<u32>,
    pub pads: Vec<u8>,
    pub res_t: Vec<u8>,
    pub res_r: Vec<u8>,
    pub output: Vec<u8>,
}

pub fn words(indices: &[usize]) -> Vec<u32> {
    indices.iter().map(|&index| index as u32).collect()
}

impl Transcript {
    /// Adds the spec's run of Helix.
    pub fn and_helix(mut self, messages: &[Message], index: usize, coins: &helix::Coins) -> Self {
        hypothesis(helix::valid_run(messages, index, coins));
        let run = helix::run_streamed(messages, index, coins);
        self.q_s.push(compose(&run.sender.q_s) as u32);
        self.q_t.push(compose(&run.helper.q_t) as u32);
        self.pads.extend(run.sender.pads.concat());
        self.res_t.extend(run.helper.res_t.concat());
        self.res_r.extend(run.receiver.res_r);
        self.output.extend(run.output);
        self
    }

    /// Adds the spec's run of Priority.
    pub fn and_priority(
        mut self,
        messages: &[Message],
        picks: &[usize],
        coins: &priority::Coins,
    ) -> Self {
        hypothesis(priority::valid_run(messages, picks, coins));
        let run = priority::run_streamed(messages, picks, coins);
        self.q_s.extend(words(&run.sender.q_s));
        self.q_t.extend(words(&run.helper.q_t));
        self.pads.extend(run.sender.pads.concat());
        self.res_t.extend(run.helper.res_t.concat());
        self.res_r.extend(run.receiver.res_r.concat());
        self.output.extend(run.output.concat());
        self
    }

    /// The claim that the kernel's parties send the same, with no panic and no error.
    pub fn is_sent_by(&self, kernel: impl FnOnce() -> Result<Self, Error>) -> Search {
        let sent = returns(kernel)?.map_err(|error| format!("a party fails with {error:?}"))?;
        agree("the seed", &sent.seed, &self.seed)?;
        agree("q_S", &sent.q_s, &self.q_s)?;
        agree("q_T", &sent.q_t, &self.q_t)?;
        agree("the pads", &sent.pads, &self.pads)?;
        agree("res_T", &sent.res_t, &self.res_t)?;
        agree("res_R", &sent.res_r, &self.res_r)?;
        agree("the output", &sent.output, &self.output)
    }
}

fn agree<T: Copy + Into<u32>>(what: &str, found: &[T], claimed: &[T]) -> Search {
    gives(&format!("the length of {what}"), || found.len(), claimed.len())?;
    let mut entries = found.iter().zip(claimed).enumerate();
    entries.try_for_each(|(k, (&found, &claimed))| {
        gives(&format!("entry {k} of {what}"), || found.into(), claimed.into())
    })
}
