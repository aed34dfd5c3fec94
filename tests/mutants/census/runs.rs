//! Each `run` of the spec, over all of its coins, in one shape.

use std::fmt::Debug;

use ot_spec::message::Message;
use ot_spec::{helix, priority, supersonic};

use crate::space::{databases, distinct_picks, helix_coins, pairs, priority_coins};

pub struct Protocol {
    pub name: &'static str,
    /// All that a receiver may ask of n messages.
    pub picks: fn(usize) -> Vec<Vec<usize>>,
    /// One run for each value of the coins.
    pub runs: fn(&[Message], &[usize]) -> Vec<Run>,
}

pub struct Run {
    pub output: Vec<Message>,
    /// The sender's, the helper's and the receiver's, as text, which covers every field.
    pub views: [String; 3],
}

impl Run {
    fn new(output: Vec<Message>, views: [&dyn Debug; 3]) -> Self {
        Self { output, views: views.map(|view| format!("{view:?}")) }
    }
}

pub const PROTOCOLS: [Protocol; 5] = [
    Protocol {
        name: "Helix",
        picks: one_pick,
        runs: |messages, picks| helix_runs(helix::run, messages, picks),
    },
    Protocol {
        name: "streamed Helix",
        picks: one_pick,
        runs: |messages, picks| helix_runs(helix::run_streamed, messages, picks),
    },
    Protocol {
        name: "Priority",
        picks: any_picks,
        runs: |messages, picks| priority_runs(priority::run, messages, picks),
    },
    Protocol {
        name: "streamed Priority",
        picks: any_picks,
        runs: |messages, picks| priority_runs(priority::run_streamed, messages, picks),
    },
    Protocol {
        name: "Supersonic",
        picks: |n| if n == 2 { one_pick(n) } else { Vec::new() },
        runs: supersonic_runs,
    },
];

fn one_pick(n: usize) -> Vec<Vec<usize>> {
    distinct_picks(n, 1)
}

fn any_picks(n: usize) -> Vec<Vec<usize>> {
    (1..=n).flat_map(|t| distinct_picks(n, t)).collect()
}

fn helix_runs(
    run: fn(&[Message], usize, &helix::Coins) -> helix::Run,
    messages: &[Message],
    picks: &[usize],
) -> Vec<Run> {
    let coins = helix_coins(messages.len(), messages[0].len());
    let runs = coins.iter().map(|coins| run(messages, picks[0], coins));
    runs.map(|run| Run::new(vec![run.output], [&run.sender, &run.helper, &run.receiver])).collect()
}

fn priority_runs(
    run: fn(&[Message], &[usize], &priority::Coins) -> priority::Run,
    messages: &[Message],
    picks: &[usize],
) -> Vec<Run> {
    let coins = priority_coins(messages.len(), messages[0].len());
    let runs = coins.iter().map(|coins| run(messages, picks, coins));
    runs.map(|run| Run::new(run.output, [&run.sender, &run.helper, &run.receiver])).collect()
}

fn supersonic_runs(messages: &[Message], picks: &[usize]) -> Vec<Run> {
    let pair = |both: &[Message]| (both[0].clone(), both[1].clone());
    let coins = pairs(&databases(2, messages[0].len()), &[false, true]);
    let runs = coins.into_iter().map(|(keys, bit)| {
        let coins = supersonic::Coins { keys: pair(&keys), bit };
        supersonic::run(&pair(messages), picks[0] == 1, &coins)
    });
    runs.map(|run| Run::new(vec![run.output], [&run.sender, &run.helper, &run.receiver])).collect()
}
