//! Runs the spec on every input and all coins, at tiny sizes and with bytes restricted to 0 and 1.
//!
//! Fails if an output is wrong. Prints a line for each party whose view depends on a secret.

#[cfg(test)]
mod errata;
mod runs;
mod space;

use std::collections::BTreeMap;

use ot_spec::message::Message;

use crate::runs::{PROTOCOLS, Protocol};
use crate::space::{Distribution, count, databases};

/// The number of messages and their length. With three, Helix fills its tree up.
const SIZES: [(usize, usize); 4] = [(1, 1), (2, 1), (3, 1), (2, 2)];

/// What a party may know: its input and output, and the public sizes.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Knowledge {
    Sender { messages: Vec<Message> },
    Helper { n: usize, length: usize, t: usize },
    Receiver { n: usize, picks: Vec<usize>, output: Vec<Message> },
}

/// The parties that can tell two inputs apart although they may know the same of both.
fn leaks(protocol: &Protocol) -> Vec<&'static str> {
    let mut first_seen: BTreeMap<Knowledge, Distribution<String>> = BTreeMap::new();
    let mut parties = Vec::new();
    for (n, length) in SIZES {
        for messages in databases(n, length) {
            for picks in (protocol.picks)(n) {
                let runs = (protocol.runs)(&messages, &picks);
                let output: Vec<_> = picks.iter().map(|&pick| messages[pick].clone()).collect();
                assert!(
                    !runs.is_empty() && runs.iter().all(|run| run.output == output),
                    "{} gives a wrong output for the picks {picks:?} of {messages:?}",
                    protocol.name
                );
                let entitled = [
                    ("sender", Knowledge::Sender { messages: messages.clone() }),
                    ("helper", Knowledge::Helper { n, length, t: picks.len() }),
                    ("receiver", Knowledge::Receiver { n, picks, output }),
                ];
                for (i, (party, knowledge)) in entitled.into_iter().enumerate() {
                    let views = count(runs.iter().map(|run| run.views[i].clone()));
                    let first = first_seen.entry(knowledge).or_insert_with(|| views.clone());
                    if *first != views && !parties.contains(&party) {
                        parties.push(party);
                    }
                }
            }
        }
    }
    parties
}

fn main() {
    for protocol in &PROTOCOLS {
        for party in leaks(protocol) {
            println!("{} {party}", protocol.name);
        }
    }
}

#[test]
fn outputs_are_right_and_no_view_depends_on_a_secret() {
    for protocol in &PROTOCOLS {
        assert_eq!(leaks(protocol), [""; 0], "in {}", protocol.name);
    }
}
