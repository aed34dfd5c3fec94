//! One timed piece of work: all five phases with secure coins, and the result verified.

use std::hint::black_box;
use std::thread;
use std::time::{Duration, Instant};

use verified_ot::rand_core::Rng;
use verified_ot::{Database, DefaultRng, Pick, Picks, Shape, batch};

use super::Error;
use crate::transfer;

/// The papers' message length: 128 bits.
pub const LENGTH: usize = 16;

/// Transfers run in batches of about this many bytes of messages.
const BATCH_BYTES: usize = 32 << 10;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Protocol {
    Helix,
    Priority,
}

/// `transfers` runs of a t-of-n protocol, each on messages of its own.
#[derive(Clone, Copy)]
pub struct Work {
    pub protocol: Protocol,
    pub n: usize,
    pub t: usize,
    pub transfers: usize,
    /// The transfers are dealt out to this many threads.
    pub threads: usize,
    /// Seed mode, which has no batches: only for a single transfer.
    pub seeded: bool,
}

/// The messages, picks and output of some transfers.
type Part<'a> = (&'a [u8], &'a [usize], &'a mut [u8]);

/// The best times of several runs.
pub struct Timing {
    pub transfer: Duration,
    /// Drawing the pads and nothing else, on one thread.
    pub keystream: Duration,
}

impl Work {
    pub fn helix(n: usize, transfers: usize) -> Self {
        Self { protocol: Protocol::Helix, n, t: 1, transfers, threads: 1, seeded: false }
    }

    pub fn priority(n: usize, t: usize, transfers: usize) -> Self {
        Self { protocol: Protocol::Priority, n, t, transfers, threads: 1, seeded: false }
    }

    pub fn measure(self, runs: u32) -> Result<Timing, Error> {
        let shape = Shape::new(self.n.saturating_mul(self.transfers), LENGTH)?;
        if self.t > self.n || (self.protocol == Protocol::Helix && self.t > 1) {
            return Err(Error::TooManyPicks);
        }
        let mut rng = DefaultRng::new()?;
        let mut messages = zeroed(shape.count() * LENGTH)?;
        rng.fill_bytes(&mut messages);
        let picks = self.random_picks(&mut rng);
        let mut output = zeroed(picks.len() * LENGTH)?;

        let mut best = Timing { transfer: Duration::MAX, keystream: Duration::MAX };
        for _ in 0..runs {
            output.fill(0);
            let start = Instant::now();
            self.deal_out((&messages, &picks, &mut output))?;
            best.transfer = best.transfer.min(start.elapsed());
            self.verify(&messages, &picks, &output)?;
            best.keystream = best.keystream.min(keystream(shape)?);
        }
        Ok(best)
    }

    /// For each transfer, the start of a shuffle. The slight bias does no harm to a benchmark.
    fn random_picks(self, rng: &mut DefaultRng) -> Vec<usize> {
        let mut below = |bound: usize| rng.next_u64() as usize % bound;
        if self.t == 1 {
            return (0..self.transfers).map(|_| below(self.n)).collect();
        }
        let mut deck: Vec<u32> = (0..self.n as u32).collect();
        let deal = |j| {
            let j = j % self.t;
            deck.swap(j, j + below(self.n - j));
            deck[j] as usize
        };
        (0..self.t * self.transfers).map(deal).collect()
    }

    /// Cuts the messages, picks and output into parts of `each` transfers.
    fn parts<'a>(
        self,
        each: usize,
        (messages, picks, output): Part<'a>,
    ) -> impl Iterator<Item = Part<'a>> {
        let inputs = messages.chunks(each * self.n * LENGTH).zip(picks.chunks(each * self.t));
        let outputs = output.chunks_mut(each * self.t * LENGTH);
        inputs.zip(outputs).map(|((messages, picks), output)| (messages, picks, output))
    }

    fn deal_out(self, all: Part) -> Result<(), Error> {
        if self.threads == 1 {
            return self.transfer(all);
        }
        thread::scope(|scope| {
            let parts = self.parts(self.transfers.div_ceil(self.threads), all);
            let threads: Vec<_> =
                parts.map(|part| scope.spawn(move || self.transfer(part))).collect();
            threads
                .into_iter()
                .try_for_each(|thread| thread.join().expect("a transfer does not panic"))
        })
    }

    fn transfer(self, part: Part) -> Result<(), Error> {
        let rng = &mut DefaultRng::new()?;
        let shape = Shape::new(self.n, LENGTH)?;
        let each = (BATCH_BYTES / (self.n * LENGTH)).max(1);
        for (messages, picks, output) in self.parts(each, part) {
            let database = Database::fixed(messages, LENGTH)?;
            let delivery = match (self.protocol, picks.len() / self.t) {
                (Protocol::Helix, 1) => {
                    let run = if self.seeded { transfer::helix_seeded } else { transfer::helix };
                    run(database, Pick::new(shape, picks[0])?, rng, drop)
                }
                (Protocol::Priority, 1) => {
                    let run =
                        if self.seeded { transfer::priority_seeded } else { transfer::priority };
                    run(database, Picks::new(shape, picks)?, rng, drop)
                }
                (Protocol::Helix, count) => {
                    transfer::batch(batch::Plan::helix(shape, count)?, database, picks, rng)
                }
                (Protocol::Priority, count) => transfer::batch(
                    batch::Plan::priority(shape, self.t, count)?,
                    database,
                    picks,
                    rng,
                ),
            };
            output.copy_from_slice(&delivery?.reply);
        }
        Ok(())
    }

    fn verify(self, messages: &[u8], picks: &[usize], output: &[u8]) -> Result<(), Error> {
        let messages = messages.as_chunks::<LENGTH>().0;
        let expected =
            picks.iter().enumerate().map(|(j, pick)| &messages[j / self.t * self.n + pick]);
        if expected.eq(output.as_chunks().0) { Ok(()) } else { Err(Error::WrongOutput) }
    }
}

/// The time to draw a pad for each message, which no implementation with these coins can beat.
fn keystream(shape: Shape) -> Result<Duration, Error> {
    let mut buffer = vec![0; shape.chunk_len()];
    let start = Instant::now();
    let mut rng = DefaultRng::new()?;
    for _ in 0..(shape.count() * LENGTH).div_ceil(buffer.len()) {
        rng.fill_bytes(black_box(&mut buffer));
    }
    Ok(start.elapsed())
}

fn zeroed(len: usize) -> Result<Vec<u8>, verified_ot::Error> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(len).map_err(|_| verified_ot::Error::OutOfMemory)?;
    bytes.resize(len, 0);
    Ok(bytes)
}
