//! Plays all the parties of a circuit in this process. It counts the evaluator's bytes.

use std::time::Instant;

use verified_ot::rand_core::TryCryptoRng;
use verified_ot::{Database, Error, batch};
use verified_ot_two_party::Session;
use verified_ot_two_party::rounds::{self, Author, Carrier};
use verified_ot_yao::{Circuit, Evaluator, Garbler, LABEL_BYTES, TABLE_BYTES};
use vot_net::Ot;
use zeroize::Zeroizing;

use super::Outcome;
use crate::entropy::Entropy;
use crate::failure::Failure;
use crate::progress::Progress;
use crate::stats::{Bytes, Stats};
use crate::transfer;

/// They stay in the cache on their way from the garbler to the evaluator.
const CHUNK_TABLES: usize = 512;

pub fn run(
    circuit: &Circuit,
    ot: Ot,
    garbler_input: &[bool],
    choices: &[bool],
    coins: &mut Entropy,
) -> Result<Outcome, Failure> {
    let progress = Progress::new("Transferring the labels");
    let mut stats = Stats { peer: Bytes { sent: 0, received: 0 }, helper: None, with_tls: None };
    let (mut garbler, labels) = Garbler::new(circuit, garbler_input, coins)?;
    let chosen = match ot.in_rounds() {
        _ if choices.is_empty() => Zeroizing::default(),
        Some(rounds) => {
            let (pairs, choices) = (Some(&labels.pairs[..]), Some(choices));
            rounds::run(rounds, LABEL_BYTES, pairs, choices, &mut stats.peer, coins)?
        }
        None => supersonic(&labels.pairs, choices, coins, &mut stats)?,
    };

    let start = Instant::now();
    let mut evaluator = Evaluator::new(circuit, &labels.own, &chosen)?;
    let total = (circuit.tables() * TABLE_BYTES) as u64;
    let mut buffer = vec![0; CHUNK_TABLES * TABLE_BYTES];
    while let Some(tables) = garbler.next_tables(coins, &mut buffer)? {
        evaluator.absorb(tables)?;
        progress.advance(tables.len(), total);
    }
    let decoding = garbler.finish()?;
    stats.peer.received += total + (labels.own.len() + decoding.len()) as u64;
    let result = evaluator.finish(&decoding)?;
    stats.peer.sent += result.len() as u64;
    Ok(Outcome { result, tables_time: start.elapsed(), stats })
}

/// With both parties here, all that is left to do with a message is to count it.
impl Carrier for Bytes {
    type Error = Failure;

    fn session(
        &mut self,
        _: u32,
        coins: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<Session, Failure> {
        Ok(Session::random(coins)?)
    }

    fn carry(
        &mut self,
        by: Author,
        message: Option<Vec<u8>>,
        _: usize,
    ) -> Result<Vec<u8>, Failure> {
        let message = message.expect("its author is here");
        match by {
            Author::Sender => self.received += message.len() as u64,
            Author::Receiver => self.sent += message.len() as u64,
        }
        Ok(message)
    }
}

fn supersonic(
    pairs: &[u8],
    choices: &[bool],
    coins: &mut Entropy,
    stats: &mut Stats,
) -> Result<Zeroizing<Vec<u8>>, Error> {
    let plan = batch::Plan::supersonic(LABEL_BYTES, choices.len())?;
    let picks = Zeroizing::new(Vec::from_iter(choices.iter().map(|&choice| usize::from(choice))));
    let delivery = transfer::batch(plan, Database::fixed(pairs, LABEL_BYTES)?, &picks, coins)?;
    *stats = delivery.stats;
    Ok(Zeroizing::new(delivery.reply))
}
