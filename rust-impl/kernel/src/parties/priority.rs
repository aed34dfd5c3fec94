//! Priority OT: the spec's `priority::run_streamed`, party by party and chunk by chunk.

use super::picks::{Picks, check_query};
use crate::common::bytes::decrypt;
use crate::common::coins::draw_pads;
use crate::common::database::Database;
use crate::common::error::Error;
use crate::common::shape::Shape;
use crate::common::stream::Stream;
use crate::locate::marks::shuffle_and_find;
use crate::select::counted::rank_by_counting;
use crate::select::gather::Gather;
use crate::select::ranked::Ranked;
use crate::shell::{Shell, Source};

/// How many messages ahead to prefetch.
const LOOKAHEAD: usize = 96;

/// q_S.
pub struct SenderQuery<S: Shell> {
    pub shape: Shape,
    pub map: S::Words,
}

impl<S: Shell> SenderQuery<S> {
    /// Takes a map that a peer has sent.
    pub fn new(shape: Shape, map: S::Words) -> Result<Self, Error> {
        if map.len() != shape.count {
            return Err(Error::InvalidQuery);
        }
        check_query::<S>(&map, shape.count)?;
        Ok(Self { shape, map })
    }
}

/// q_T.
pub struct HelperQuery<S: Shell> {
    pub shape: Shape,
    pub positions: S::Words,
}

impl<S: Shell> HelperQuery<S> {
    /// Takes positions that a peer has sent.
    pub fn new(shape: Shape, positions: S::Words) -> Result<Self, Error> {
        shape.reply_len(positions.len())?;
        check_query::<S>(&positions, shape.count)?;
        Ok(Self { shape, positions })
    }
}

/// Encrypts message `map[k]` into pad k. The map may run on past the pads, for prefetching.
#[inline(always)]
fn encrypt_mapped<S: Shell>(database: Database, map: &[u32], pads: &mut [u8]) {
    let length = database.shape.length;
    for k in 0..pads.len() / length {
        if k + 2 * LOOKAHEAD < map.len() {
            database.prefetch_location::<S>(map[k + 2 * LOOKAHEAD] as usize);
            database.prefetch::<S>(map[k + LOOKAHEAD] as usize);
        }
        database.encrypt(map[k] as usize, &mut pads[k * length..(k + 1) * length]);
    }
}

pub struct Sender<'a, S: Shell> {
    database: Database<'a>,
    map: S::Words,
    stream: Stream,
}

impl<'a, S: Shell> Sender<'a, S> {
    pub fn new(database: Database<'a>, query: SenderQuery<S>) -> Result<Self, Error> {
        let shape = database.shape;
        shape.require_same(query.shape)?;
        Ok(Self { database, map: query.map, stream: Stream::new(shape.count, shape.length) })
    }

    /// Step 3, GenRes: turns pads into ciphertexts.
    pub fn encrypt(&mut self, chunk: &mut [u8]) -> Result<(), Error> {
        let first = self.stream.advance(chunk.len())?;
        let (database, map) = (self.database, &self.map[first..]);
        S::tuned(
            #[inline(always)]
            || {
                if database.is_fixed_at(16) {
                    encrypt_mapped::<S>(database.fixed_at(16), map, chunk);
                } else if database.is_fixed_at(32) {
                    encrypt_mapped::<S>(database.fixed_at(32), map, chunk);
                } else {
                    encrypt_mapped::<S>(database, map, chunk);
                }
            },
        );
        Ok(())
    }
}

/// By whichever way is quicker. Either takes memory in proportion to the positions.
fn rank<S: Shell>(positions: &[u32], n: usize) -> Result<Ranked<S>, Error> {
    if n / 256 <= positions.len() {
        return rank_by_counting::<S>(positions, n);
    }
    let mut ranked = Ranked::<S>::reserve(positions.len())?;
    ranked.set(positions);
    Ok(ranked)
}

/// Step 4, OblFilter: keeps the ciphertexts at the positions in q_T.
pub struct Helper<S: Shell> {
    ciphertexts: Gather<S>,
}

impl<S: Shell> Helper<S> {
    pub fn new(query: &HelperQuery<S>) -> Result<Self, Error> {
        let wanted = rank::<S>(&query.positions, query.shape.count)?;
        Ok(Self { ciphertexts: Gather::<S>::new(query.shape, wanted)? })
    }

    pub fn absorb(&mut self, chunk: &[u8]) -> Result<(), Error> {
        self.ciphertexts.absorb(chunk)
    }

    pub fn finish(self) -> Result<S::Bytes, Error> {
        self.ciphertexts.finish()
    }
}

/// A receiver that waits for the helper's reply.
pub struct Retrieval<S: Shell> {
    /// One for each message of the reply. More may follow.
    pub pads: S::Bytes,
    pub stream: Stream,
}

impl<S: Shell> Retrieval<S> {
    /// Step 5, Retrieve: decrypts the next messages of the reply.
    pub fn retrieve(&mut self, chunk: &mut [u8]) -> Result<(), Error> {
        let first = self.stream.advance(chunk.len())?;
        let length = self.stream.unit;
        decrypt::<S>(chunk, &self.pads[first * length..self.stream.done * length])
    }

    pub fn finish(&self) -> Result<(), Error> {
        self.stream.finish()
    }
}

pub struct Receiver<S: Shell> {
    count: usize,
    pads: Gather<S>,
}

impl<S: Shell> Receiver<S> {
    /// Step 2, GenQuery.
    pub fn new(
        picks: &Picks<S>,
        source: &mut dyn Source,
    ) -> Result<(Self, SenderQuery<S>, HelperQuery<S>), Error> {
        let shape = picks.shape;
        let found = shuffle_and_find::<S>(shape.count, &picks.indices, source)?;
        Ok((
            Self { count: picks.indices.len(), pads: Gather::<S>::new(shape, found.ranked)? },
            SenderQuery { shape, map: found.map },
            HelperQuery { shape, positions: found.positions },
        ))
    }

    /// Step 1, Setup. Returns how many bytes of `buffer` now hold pads; after the last, none do.
    pub fn next_pads(
        &mut self,
        source: &mut dyn Source,
        buffer: &mut [u8],
    ) -> Result<usize, Error> {
        let len = draw_pads(&self.pads.stream, source, buffer)?;
        self.pads.absorb(&buffer[..len])?;
        Ok(len)
    }

    pub fn finish(self) -> Result<Retrieval<S>, Error> {
        let stream = Stream::new(self.count, self.pads.stream.unit);
        Ok(Retrieval { pads: self.pads.finish()?, stream })
    }
}
