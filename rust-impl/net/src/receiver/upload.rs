//! Sends the two queries, and the pads or their seed. The sender watches all of it, so nothing here
//! may depend on the picks or on their number.

use verified_ot::helix;
use verified_ot::oblivious::{self, HelperQuery, Picks};
use verified_ot::priority::SenderQuery;
use verified_ot::rand_core::TryCryptoRng;
use verified_ot::seeded::HelixReceiver;

use super::reply::Decryptor;
use crate::frame::Frame;
use crate::link::{Link, group_buffer};
use crate::terms::Terms;
use crate::{Error, Fault, Pads, Protocol};

/// Whose generator the coins come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Coins {
    /// It may be truly random, so each pad must be drawn from it, and those that are needed kept.
    Callers,
    /// It is AES-256 in counter mode, so pads from a seed that stays here are just as good.
    Own,
}

/// The helper's query goes first, since the helper reads no ciphertext without it.
pub fn run(
    Terms { protocol, shape, .. }: Terms,
    pads: Pads,
    coins: Coins,
    picks: Picks,
    rng: &mut (impl TryCryptoRng + ?Sized),
    sender: &mut Link,
    helper: &mut Link,
) -> Result<Decryptor, Error> {
    let buffer = || group_buffer(protocol.ciphertexts(shape), shape.length());
    match (protocol, pads) {
        (Protocol::Helix, Pads::Full) => {
            let mut buffer = buffer()?;
            let (mut receiver, q_s, q_t) = helix::Receiver::new(picks.first(), rng)?;
            helper.send_numbers(&[q_t.share()])?;
            sender.send_numbers(&[q_s.share()])?;
            while let Some(group) = receiver.next_pads(rng, &mut buffer)? {
                sender.send_data(group)?;
            }
            Ok(Decryptor::Helix(receiver))
        }
        (Protocol::Helix, Pads::Seed) => {
            let (receiver, seed, q_s, q_t) = HelixReceiver::new(picks.first(), rng)?;
            helper.send_numbers(&[q_t.share()])?;
            sender.send_numbers(&[q_s.share()])?;
            sender.send_data(seed.bytes())?;
            Ok(Decryptor::SeededHelix(receiver.into()))
        }
        (Protocol::Priority, Pads::Full) if coins == Coins::Own => {
            let mut buffer = buffer()?;
            let (receiver, mut expansion, q_s, q_t) =
                oblivious::Receiver::with_own_seed(picks, rng)?;
            send_queries(q_s, q_t, sender, helper)?;
            while let Some(group) = expansion.next_pads(&mut buffer)? {
                sender.send_data(group)?;
            }
            Ok(Decryptor::SeededPriority(receiver.into()))
        }
        (Protocol::Priority, Pads::Full) => {
            let mut buffer = buffer()?;
            let (mut receiver, q_s, q_t) = oblivious::Receiver::new(picks, rng)?;
            send_queries(q_s, q_t, sender, helper)?;
            while let Some(group) = receiver.next_pads(rng, &mut buffer)? {
                sender.send_data(group)?;
            }
            Ok(Decryptor::Unsorted(receiver.into()))
        }
        (Protocol::Priority, Pads::Seed) => {
            let (receiver, seed, q_t) = oblivious::Receiver::seeded(picks, rng)?;
            send_positions(q_t, helper)?;
            sender.send_data(seed.bytes())?;
            Ok(Decryptor::SeededPriority(receiver.into()))
        }
    }
}

fn send_queries(
    q_s: SenderQuery,
    q_t: HelperQuery,
    sender: &mut Link,
    helper: &mut Link,
) -> Result<(), Fault> {
    send_positions(q_t, helper)?;
    sender.send_numbers(q_s.map())
}

/// The sender waits while this travels, so it has fillers for any helper that knows them.
fn send_positions(query: HelperQuery, helper: &mut Link) -> Result<(), Fault> {
    let entries = if helper.is_revised() { query.padded() } else { query.positions() };
    helper.send(Frame::Count(entries.len() as u32))?;
    helper.send_with_fillers(entries, query.positions().len())
}
