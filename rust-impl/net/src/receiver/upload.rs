//! Sends the two queries, and the pads or their seed.

use verified_ot::rand_core::TryCryptoRng;
use verified_ot::seeded::{HelixReceiver, PriorityReceiver};
use verified_ot::{Pick, Picks, Shape, helix, priority};

use super::reply::Decryptor;
use crate::frame::Frame;
use crate::link::{Link, group_buffer};
use crate::{Error, Fault, Pads, Protocol};

/// Picks that fit the protocol and the sender's terms.
pub enum Choice {
    Helix(Pick),
    Priority(Picks),
}

impl Choice {
    pub fn new(
        protocol: Protocol,
        shape: Shape,
        max_picks: usize,
        picks: &[usize],
    ) -> Result<Self, Error> {
        let limit = if protocol == Protocol::Helix { 1 } else { max_picks };
        match (protocol, picks) {
            _ if picks.len() > limit => Err(Error::TooManyPicks { picks: picks.len(), limit }),
            (Protocol::Helix, &[pick]) => Ok(Self::Helix(Pick::new(shape, pick)?)),
            (Protocol::Helix, _) => Err(verified_ot::Error::NoPicks.into()),
            (Protocol::Priority, _) => Ok(Self::Priority(Picks::new(shape, picks)?)),
        }
    }
}

/// The helper's query goes first, since the helper reads no ciphertext without it.
pub fn run(
    choice: Choice,
    shape: Shape,
    pads: Pads,
    rng: &mut (impl TryCryptoRng + ?Sized),
    sender: &mut Link,
    helper: &mut Link,
) -> Result<Decryptor, Error> {
    match (choice, pads) {
        (Choice::Helix(pick), Pads::Full) => {
            let (mut receiver, q_s, q_t) = helix::Receiver::new(pick, rng)?;
            helper.send_numbers(&[q_t.share()])?;
            sender.send_numbers(&[q_s.share()])?;
            let mut buffer = group_buffer(shape.leaves(), shape.length())?;
            while let Some(group) = receiver.next_pads(rng, &mut buffer)? {
                sender.send_data(group)?;
            }
            Ok(Decryptor::Helix(receiver))
        }
        (Choice::Helix(pick), Pads::Seed) => {
            let (receiver, seed, q_s, q_t) = HelixReceiver::new(pick, rng)?;
            helper.send_numbers(&[q_t.share()])?;
            sender.send_numbers(&[q_s.share()])?;
            sender.send_data(seed.bytes())?;
            Ok(Decryptor::SeededHelix(receiver.into()))
        }
        (Choice::Priority(picks), Pads::Full) => {
            let (mut receiver, q_s, q_t) = priority::Receiver::new(picks, rng)?;
            send_positions(q_t, helper)?;
            sender.send_numbers(q_s.map())?;
            drop(q_s);
            let mut buffer = group_buffer(shape.count(), shape.length())?;
            while let Some(group) = receiver.next_pads(rng, &mut buffer)? {
                sender.send_data(group)?;
            }
            Ok(Decryptor::Priority(receiver.finish()?))
        }
        (Choice::Priority(picks), Pads::Seed) => {
            let (receiver, seed, q_t) = PriorityReceiver::new(picks, rng)?;
            send_positions(q_t, helper)?;
            sender.send_data(seed.bytes())?;
            Ok(Decryptor::SeededPriority(receiver.into()))
        }
    }
}

fn send_positions(query: priority::HelperQuery, helper: &mut Link) -> Result<(), Fault> {
    helper.send(Frame::Count(query.positions().len() as u32))?;
    helper.send_numbers(query.positions())
}
