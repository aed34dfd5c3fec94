//! Plays all the parties in this process.

use verified_ot::rand_core::TryCryptoRng;
use verified_ot::{
    Database, Error, PadMode, Pick, Picks, Protocol, Shape, batch, helix, priority, seeded,
};

use crate::failure::Failure;
use crate::stats::{Bytes, Stats};
use crate::two_party;

/// Picks that suit the protocol and the database.
pub enum Request {
    Helix(Pick, PadMode),
    Priority(Picks, PadMode),
    TwoParty(two_party::Request),
}

pub struct Delivery {
    /// The picked messages, back to back.
    pub reply: Vec<u8>,
    /// The sizes of the values that were handed over, with no framing.
    pub stats: Stats,
}

impl Delivery {
    fn new(reply: Vec<u8>, to_sender: usize, to_helper: usize) -> Self {
        let sender = Bytes { sent: to_sender as u64, received: 0 };
        let helper = Bytes { sent: to_helper as u64, received: reply.len() as u64 };
        Self { reply, stats: Stats { peer: sender, helper: Some(helper), with_tls: None } }
    }
}

/// Passes each chunk of pads through the sender and the helper of a library module. Gives the
/// helper's reply, and the bytes of pads.
macro_rules! relay {
    ($module:ident($database:expr, $q_s:expr, $q_t:expr), $sizes:expr, $source:ident.next_pads($($rng:expr)?), $on_chunk:expr) => {{
        let mut sender = $module::Sender::new($database, $q_s)?;
        let mut helper = $module::Helper::new($q_t)?;
        let (mut buffer, mut bytes) = (vec![0; $sizes.chunk_len()], 0);
        while let Some(chunk) = $source.next_pads($($rng,)? &mut buffer)? {
            sender.encrypt(chunk)?;
            helper.absorb(chunk)?;
            bytes += chunk.len();
            $on_chunk(chunk.len());
        }
        (helper.finish()?, bytes)
    }};
}

impl Request {
    /// The caller has checked that Helix has one pick.
    pub fn new(
        protocol: Protocol,
        pads: PadMode,
        shape: Shape,
        picks: &[usize],
    ) -> Result<Self, Error> {
        Ok(match protocol {
            Protocol::Helix => Self::Helix(Pick::new(shape, picks[0])?, pads),
            Protocol::Priority => Self::Priority(Picks::new(shape, picks)?, pads),
        })
    }

    /// `progress` is told how many bytes of ciphertext have just been sent, and how many there are.
    pub fn transfer(
        self,
        database: Database,
        rng: &mut impl TryCryptoRng,
        progress: impl Fn(usize, u64),
    ) -> Result<Delivery, Failure> {
        let shape = database.shape();
        let count = if let Self::Helix(..) = self { shape.leaves() } else { shape.count() };
        let sent = |bytes| progress(bytes, count as u64 * shape.length() as u64);
        Ok(match self {
            Self::Helix(pick, PadMode::Full) => {
                let (mut receiver, q_s, q_t) = helix::Receiver::new(pick, rng)?;
                let (to_sender, to_helper) = (size_of_val(&q_s.share()), size_of_val(&q_t.share()));
                let (mut reply, pad_bytes) =
                    relay!(helix(database, q_s, q_t), shape, receiver.next_pads(rng), sent);
                receiver.retrieve(&mut reply)?;
                Delivery::new(reply, to_sender + pad_bytes, to_helper)
            }
            Self::Helix(pick, PadMode::Seed) => {
                let (receiver, seed, q_s, q_t) = seeded::HelixReceiver::new(pick, rng)?;
                let to_sender = seed.bytes().len() + size_of_val(&q_s.share());
                let to_helper = size_of_val(&q_t.share());
                let mut pads = seeded::Pads::helix(shape, seed);
                let (mut reply, _) =
                    relay!(helix(database, q_s, q_t), shape, pads.next_pads(), sent);
                receiver.retrieve(&mut reply)?;
                Delivery::new(reply, to_sender, to_helper)
            }
            Self::Priority(picks, PadMode::Full) => {
                let (mut receiver, q_s, q_t) = priority::Receiver::new(picks, rng)?;
                let (to_sender, to_helper) = (size_of_val(q_s.map()), size_of_val(q_t.positions()));
                let (mut reply, pad_bytes) =
                    relay!(priority(database, q_s, q_t), shape, receiver.next_pads(rng), sent);
                let mut retrieval = receiver.finish()?;
                retrieval.retrieve(&mut reply).and_then(|()| retrieval.finish())?;
                Delivery::new(reply, to_sender + pad_bytes, to_helper)
            }
            Self::Priority(picks, PadMode::Seed) => {
                let (mut receiver, seed, q_t) = seeded::PriorityReceiver::new(picks, rng)?;
                let (to_sender, to_helper) = (seed.bytes().len(), size_of_val(q_t.positions()));
                let (mut pads, q_s) = seeded::Pads::priority(shape, seed)?;
                let (mut reply, _) =
                    relay!(priority(database, q_s, q_t), shape, pads.next_pads(), sent);
                receiver.retrieve(&mut reply).and_then(|()| receiver.finish())?;
                Delivery::new(reply, to_sender, to_helper)
            }
            Self::TwoParty(request) => request.transfer(database, rng, progress)?,
        })
    }
}

/// Many small transfers at once, each on messages of its own.
pub fn batch(
    plan: batch::Plan,
    database: Database,
    picks: &[usize],
    rng: &mut impl TryCryptoRng,
) -> Result<Delivery, Error> {
    let (mut receiver, q_s, q_t) = batch::Receiver::new(plan, picks, rng)?;
    let (to_sender, to_helper) = (size_of_val(q_s.entries()), size_of_val(q_t.entries()));
    let (mut reply, pad_bytes) =
        relay!(batch(database, q_s, q_t), plan, receiver.next_pads(rng), |_| ());
    receiver.retrieve(&mut reply)?;
    Ok(Delivery::new(reply, to_sender + pad_bytes, to_helper))
}
