//! The receivers of Priority. Until the sender has left, no branch or address in them depends on
//! the picks or on t.

use super::fitted::Fitted;
use crate::common::coins::draw_pads;
use crate::common::error::Error;
use crate::common::stream::Stream;
use crate::locate::inverse::{map_and_positions, positions_alone};
use crate::parties::priority::{Retrieval, SenderQuery};
use crate::parties::seeded::{Pads, PriorityReceiver, draw_seed, shuffle_source};
use crate::select::keep::Keep;
use crate::shell::{Shell, Source};

/// q_T is the first `count` of `positions`. The others are fillers.
pub struct PaddedQuery<S: Shell> {
    pub count: usize,
    pub positions: S::Words,
}

/// With full pads, from the source.
pub struct Receiver<S: Shell> {
    count: usize,
    pads: Keep<S>,
}

impl<S: Shell> Receiver<S> {
    /// Step 2, GenQuery.
    pub fn new(
        picks: &Fitted<S>,
        source: &mut dyn Source,
    ) -> Result<(Self, SenderQuery<S>, PaddedQuery<S>), Error> {
        let (shape, count) = (picks.shape, picks.count);
        let mut pads = Keep::<S>::reserve(shape, picks.slots.len())?;
        let (map, positions) = map_and_positions::<S>(shape.count, &picks.slots, source)?;
        pads.aim(&positions);
        Ok((Self { count, pads }, SenderQuery { shape, map }, PaddedQuery { count, positions }))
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

/// In seed mode. Returns the receiver, the seed and q_T.
pub fn with_sent_seed<S: Shell>(
    picks: &Fitted<S>,
    source: &mut dyn Source,
) -> Result<(PriorityReceiver<S>, S::Array, PaddedQuery<S>), Error> {
    let (shape, count) = (picks.shape, picks.count);
    let seed = draw_seed::<S>(source)?;
    let mut draws = shuffle_source::<S>(&seed, shape.count);
    let positions = positions_alone::<S>(shape.count, &picks.slots, &mut draws)?;
    let receiver = PriorityReceiver::<S>::awaiting(&seed, &positions, count, shape.length)?;
    Ok((receiver, seed, PaddedQuery { count, positions }))
}

/// With full pads that come from a seed which goes to nobody. The receiver sends what a sender would
/// have made of that seed.
pub fn with_own_seed<S: Shell>(
    picks: &Fitted<S>,
    source: &mut dyn Source,
) -> Result<(PriorityReceiver<S>, Pads<S>, SenderQuery<S>, PaddedQuery<S>), Error> {
    let (shape, count) = (picks.shape, picks.count);
    let seed = draw_seed::<S>(source)?;
    let mut draws = shuffle_source::<S>(&seed, shape.count);
    let (map, positions) = map_and_positions::<S>(shape.count, &picks.slots, &mut draws)?;
    let receiver = PriorityReceiver::<S>::awaiting(&seed, &positions, count, shape.length)?;
    let pads = Pads::<S>::new(&seed, shape.count, shape.length);
    Ok((receiver, pads, SenderQuery { shape, map }, PaddedQuery { count, positions }))
}
