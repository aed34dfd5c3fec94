//! Step 3, GenRes, for each transfer of a batch.

use super::batch_query::Query;
use super::plan::Plan;
use crate::common::database::Database;
use crate::common::error::Error;
use crate::common::stream::Stream;
use crate::shell::Shell;

/// How many messages ahead to prefetch. A batch is too short for the CPU to get up to speed alone.
const LOOKAHEAD: usize = 2048;

/// For the transfers from `first` on, which have these `shares` and `n` messages each.
#[inline(always)]
fn encrypt_helix<S: Shell>(
    database: Database,
    n: usize,
    first: usize,
    shares: &[u32],
    pads: &mut [u8],
) {
    let (length, width) = (database.shape.length, n.next_power_of_two());
    for k in 0..shares.len() {
        for index in 0..n {
            let at = (k * width + (index ^ shares[k] as usize)) * length;
            database.prefetch::<S>((first + k) * n + index + LOOKAHEAD);
            database.encrypt((first + k) * n + index, &mut pads[at..at + length]);
        }
    }
}

/// For one transfer, whose messages start at `start`.
#[inline(always)]
fn encrypt_priority<S: Shell>(database: Database, start: usize, map: &[u32], pads: &mut [u8]) {
    let length = database.shape.length;
    for position in 0..map.len() {
        let at = position * length;
        database.prefetch::<S>(start + position + LOOKAHEAD);
        database.encrypt(start + map[position] as usize, &mut pads[at..at + length]);
    }
}

/// For the transfers from `first` to `end`.
#[inline(always)]
fn encrypt_all<S: Shell>(
    database: Database,
    plan: Plan,
    entries: &[u32],
    first: usize,
    end: usize,
    pads: &mut [u8],
) {
    let n = plan.shape.count;
    if !plan.is_helix {
        let unit = n * database.shape.length;
        for k in 0..end - first {
            let (start, at) = ((first + k) * n, k * unit);
            let map = &entries[start..start + n];
            encrypt_priority::<S>(database, start, map, &mut pads[at..at + unit]);
        }
    } else if n == 2 {
        encrypt_helix::<S>(database, 2, first, &entries[first..end], pads);
    } else {
        encrypt_helix::<S>(database, n, first, &entries[first..end], pads);
    }
}

pub struct Sender<'a, S: Shell> {
    database: Database<'a>,
    query: Query<S>,
    stream: Stream,
}

impl<'a, S: Shell> Sender<'a, S> {
    pub fn new(database: Database<'a>, query: Query<S>) -> Result<Self, Error> {
        database.shape.require_same(query.plan.database())?;
        Ok(Self { database, stream: query.plan.stream(), query })
    }

    /// Turns pads into ciphertexts.
    pub fn encrypt(&mut self, chunk: &mut [u8]) -> Result<(), Error> {
        let first = self.stream.advance(chunk.len())?;
        let (database, plan, end) = (self.database, self.query.plan, self.stream.done);
        let entries = &*self.query.entries;
        S::tuned(
            #[inline(always)]
            || {
                if database.is_fixed_at(16) {
                    encrypt_all::<S>(database.fixed_at(16), plan, entries, first, end, chunk);
                } else if database.is_fixed_at(32) {
                    encrypt_all::<S>(database.fixed_at(32), plan, entries, first, end, chunk);
                } else {
                    encrypt_all::<S>(database, plan, entries, first, end, chunk);
                }
            },
        );
        Ok(())
    }
}
