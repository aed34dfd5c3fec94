//! Post-quantum OT extension: `extension` at κ = 256, with `rlwe` as its base OTs. Section 3.2 of
//! the paper that `rlwe` follows argues for it. It is semi-honest only, for both parties: the
//! sender is the receiver of the base OTs, and both seeds of one pair unmask the choices.

use super::homomorphic::{Ciphertext, Scheme};
use super::rlwe::{Coins, run, valid_run};
use crate::base_ot::pairs::Pair;
use crate::base_ot::primitives::Primitives;
use crate::common::message::Message;
use crate::extension::extension::{Plan, receive, send, valid_receive};

/// The security parameter, doubled against Grover's search.
pub const KAPPA: usize = 256;

/// The base OTs, in which the roles are reversed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Base {
    /// The sender's random choices.
    pub s: Vec<bool>,
    /// The receiver's random messages.
    pub seeds: Vec<Pair>,
    /// The coins of the RLWE OT.
    pub coins: Coins,
}

/// The outcome of a run.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Extended {
    /// What the sender obtains.
    pub pairs: Vec<Pair>,
    /// What the receiver obtains.
    pub keys: Vec<Message>,
    /// From the sender, first.
    pub public_key: Vec<u8>,
    /// From the sender, with that.
    pub queries: Vec<Ciphertext>,
    /// From the receiver.
    pub replies: Vec<Ciphertext>,
    /// From the receiver, with those.
    pub u: Vec<Vec<Message>>,
}

/// Whether there are κ base OTs of seeds, and a choice for each OT.
pub fn valid_extend(h: &Scheme, plan: &Plan, choices: &[bool], base: &Base) -> bool {
    base.s.len() == KAPPA
        && valid_receive(plan, &base.seeds, choices)
        && valid_run(h, &base.seeds, &base.s, &base.coins)
}

/// The whole protocol: a random OT for each choice, in two rounds.
#[hax_lib::requires(valid_extend(h, plan, choices, base))]
pub fn extend(p: &Primitives, h: &Scheme, plan: &Plan, choices: &[bool], base: &Base) -> Extended {
    let transferred = run(h, &base.seeds, &base.s, &base.coins);
    let (u, keys) = receive(p, plan, &base.seeds, choices);
    Extended {
        pairs: send(p, plan, &base.s, &transferred.output, &u),
        keys,
        public_key: transferred.sender.public_key,
        queries: transferred.sender.queries,
        replies: transferred.receiver.replies,
        u,
    }
}
