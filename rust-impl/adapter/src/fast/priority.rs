//! Priority, through `verified_ot::priority`.

use verified_ot::priority::{Helper, HelperQuery, Receiver, Sender, SenderQuery};
use verified_ot::{DefaultRng, Error, Picks, Shape};

use super::flat::Flat;
use crate::refusal::Result;
use crate::{Reply, Tape};

pub fn gen_query(permutation: &[usize], priorities: &[usize]) -> Result<Reply> {
    let shape = Shape::new(permutation.len(), 1)?;
    let tape = shuffle_tape(&SenderQuery::new(shape, narrow(permutation)?)?);
    let (_, q_s, q_t) = Receiver::new(Picks::new(shape, priorities)?, &mut Tape { unread: &tape })?;
    Ok(Reply::Positions { q_s: widen(q_s.map()), q_t: widen(q_t.positions()) })
}

pub fn gen_res(messages: &[Vec<u8>], pads: &[Vec<u8>], q_s: &[usize]) -> Result<Reply> {
    let messages = Flat::new(messages)?;
    let query = SenderQuery::new(messages.shape, narrow(q_s)?)?;
    let mut chunk = Flat::pads(pads, messages.shape)?.reordered(|position| q_s[position]);
    Sender::new(messages.database()?, query)?.encrypt(&mut chunk.bytes)?;
    Ok(Reply::Response { res_t: chunk.list() })
}

pub fn obl_filter(res_t: &[Vec<u8>], q_t: &[usize]) -> Result<Reply> {
    let Flat { shape, bytes } = Flat::new(res_t)?;
    let mut helper = Helper::new(HelperQuery::new(shape, narrow(q_t)?)?)?;
    helper.absorb(&bytes)?;
    let reply = Flat { shape: Shape::new(q_t.len(), shape.length())?, bytes: helper.finish()? };
    Ok(Reply::Ciphertexts { res_r: reply.list() })
}

/// A receiver of t messages out of t, whose shuffle moves nothing, draws `pads` and keeps them.
pub fn retrieve(res_r: &[Vec<u8>], pads: &[Vec<u8>]) -> Result<Reply> {
    let mut reply = Flat::new(res_r)?;
    let (shape, all) = (reply.shape, Vec::from_iter(0..res_r.len()));
    let shuffle = shuffle_tape(&SenderQuery::new(shape, narrow(&all)?)?);
    let mut tape = Tape { unread: &[shuffle, Flat::pads(pads, shape)?.bytes].concat() };
    let (mut receiver, ..) = Receiver::new(Picks::new(shape, &all)?, &mut tape)?;
    receiver.next_pads(&mut tape, &mut Flat::zeros(shape).bytes)?;
    receiver.finish()?.retrieve(&mut reply.bytes)?;
    Ok(Reply::Messages { messages: reply.list() })
}

pub fn sample(n: usize, size: usize, priorities: &[usize]) -> Result<Reply> {
    let shape = Shape::new(n, size)?;
    let mut rng = DefaultRng::new()?;
    let (mut receiver, q_s, q_t) = Receiver::new(Picks::new(shape, priorities)?, &mut rng)?;
    let mut pads = Flat::zeros(shape);
    receiver.next_pads(&mut rng, &mut pads.bytes)?;
    let positions = inverse(q_s.map());
    Ok(Reply::PrioritySample {
        pads: pads.reordered(|index| positions[index]).list(),
        q_s: widen(q_s.map()),
        q_t: widen(q_t.positions()),
    })
}

/// The tape on which a receiver's shuffle comes out as this query.
///
/// Swap i puts entry i at the position drawn for it, so the swaps can be undone, last first.
fn shuffle_tape(query: &SenderQuery) -> Vec<u8> {
    let (mut map, mut positions) = (widen(query.map()), inverse(query.map()));
    let mut words = vec![[0; 4]; map.len()];
    for i in (0..map.len()).rev() {
        let drawn = positions[i];
        map[drawn] = map[i];
        positions[map[i]] = drawn;
        // The highest word that scales to `drawn`. Only the lowest can be rejected.
        let word = (((drawn as u64 + 1) << 32) - 1) / (i as u64 + 1);
        words[i] = (word as u32).to_le_bytes();
    }
    words.into_flattened()
}

fn inverse(map: &[u32]) -> Vec<usize> {
    let mut positions = vec![0; map.len()];
    for (position, &index) in map.iter().enumerate() {
        positions[index as usize] = position;
    }
    positions
}

pub fn narrow(entries: &[usize]) -> Result<Vec<u32>> {
    entries.iter().map(|&entry| entry.try_into().or(Err(Error::InvalidQuery.into()))).collect()
}

pub fn widen(entries: &[u32]) -> Vec<usize> {
    entries.iter().map(|&entry| entry as usize).collect()
}
