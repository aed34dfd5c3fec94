//! Inputs and calls for the RLWE OT and its extension.

use fastrand::Rng;
use ot_spec::bytes::WIDTH;
use ot_spec::extension::Plan;
use ot_spec::homomorphic::Scheme;
use ot_spec::message::Message;
use ot_spec::packing::Layout;
use ot_spec::pairs::Pair;
use ot_spec::seed::SEED_BYTES;
use ot_spec::*;

use super::P;
use super::base::pair;
use super::extended::columns;
use crate::case::Case;
use crate::inputs::{bytes, spoil_half};
use crate::toys::toy_scheme;

structs! {
    packing::Layout { slots, length }
    rlwe::Coins { secret, encrypt, sanitize }
    rlwe::SenderView { messages, sanitize, public_key, queries }
    rlwe::ReceiverView { choices, secret, encrypt, replies }
    rlwe::Run { output, sender, receiver }
    rlwe_extension::Base { s, seeds, coins }
    rlwe_extension::Extended { pairs, keys, public_key, queries, replies, u }
}

// A batch is two messages of three bytes, and leaves a slot over.
pointers! {
    const SCHEME: homomorphic::Scheme = toy_scheme {
        public_key: unary, encrypt: ternary, subtract: binary, multiply: binary, add: binary,
        sanitize: ternary, decrypt: binary;
        slots: 5
    }
}
const H: &Scheme = &SCHEME;
const LENGTH: usize = 3;

/// The inputs, coins and messages of a run of two batches, and of an extension on κ columns.
pub struct Lattice {
    layout: Layout,
    /// One batch.
    count: usize,
    batch: Vec<Pair>,
    halves: Vec<Message>,
    bits: Vec<bool>,
    packed: Vec<usize>,
    ciphertext: Vec<u8>,

    messages: Vec<Pair>,
    choices: Vec<bool>,
    coins: rlwe::Coins,

    /// With room for half of the seeds.
    wide: Scheme,
    plan: Plan,
    base: rlwe_extension::Base,
}

fn coins(rng: &mut Rng) -> rlwe::Coins {
    let mut two = || vec![bytes(1, rng), bytes(1, rng)];
    rlwe::Coins { encrypt: two(), sanitize: two(), secret: bytes(1, rng) }
}

impl Lattice {
    pub fn valid(kappa: usize, rng: &mut Rng) -> Self {
        let layout = rlwe::layout_of(H, LENGTH);
        let messages = Vec::from_iter((0..3).map(|_| pair(LENGTH, rng)));
        let (batch, bits) = (messages[..2].to_vec(), vec![true, false]);
        let halves = pairs::chosen(&batch, &bits);
        let s = Vec::from_iter((0..kappa).map(|_| rng.bool()));
        let seeds = columns(kappa, || pair(SEED_BYTES, rng));
        Self {
            packed: packing::pack_messages(&layout, &halves),
            ciphertext: rlwe::choose(H, &[1], LENGTH, &bits, &[2]),
            count: batch.len(),
            choices: vec![false, true, true],
            coins: coins(rng),
            wide: Scheme { slots: kappa * SEED_BYTES / 4, ..SCHEME },
            plan: Plan { session: bytes(WIDTH, rng), count: bits.len(), length: 2 },
            base: rlwe_extension::Base { s, seeds, coins: coins(rng) },
            layout,
            batch,
            halves,
            bits,
            messages,
        }
    }

    pub fn spoiled(mut self, rng: &mut Rng) -> Self {
        spoil_half(
            [
                &mut self.layout.slots,
                &mut self.layout.length,
                &mut self.count,
                &mut self.batch,
                &mut self.halves,
                &mut self.bits,
                &mut self.packed,
                &mut self.messages,
                &mut self.choices,
                &mut self.coins.encrypt,
                &mut self.coins.sanitize,
                &mut self.base.s,
                &mut self.base.coins.encrypt,
            ],
            rng,
        );
        self
    }

    /// A line for each function. On valid inputs at the real κ, its arguments must meet its
    /// precondition.
    pub fn calls(&self) -> Vec<Case> {
        let Self { layout, batch, halves, bits, packed, ciphertext, coins, wide, .. } = self;
        let (length, count, secret, fresh) = (layout.length, self.count, &coins.secret, vec![7u8]);
        cases! {
            packing::valid_layout(layout);
            packing::span(layout);
            packing::capacity(layout);
            packing::valid_batch(layout, count);
            packing::valid_pack(layout, halves);
            packing::piece(ciphertext, count);
            packing::pack_messages(layout, halves);
            packing::pack_choices(layout, bits);
            packing::valid_unpack(layout, packed, count);
            packing::unpack_messages(layout, packed, count);

            rlwe::layout_of(H, length);
            rlwe::setup(H, secret);
            rlwe::choose(H, secret, length, bits, &fresh);
            rlwe::valid_transfer(H, batch);
            rlwe::transfer(H, &rlwe::setup(H, secret), batch, ciphertext, &fresh);
            rlwe::retrieve(H, secret, length, count, ciphertext);
            rlwe::batches(layout, self.messages.len());
            rlwe::valid_run(H, &self.messages, &self.choices, coins);
            rlwe::run(H, &self.messages, &self.choices, coins);

            rlwe_extension::valid_extend(wide, &self.plan, bits, &self.base);
            rlwe_extension::extend(P, wide, &self.plan, bits, &self.base);
        }
    }
}

/// An overflow, and slots with more bits than a message has.
pub fn edges() -> Vec<Case> {
    let layout = rlwe::layout_of(H, LENGTH);
    cases! {
        packing::span(&Layout { slots: 1, length: usize::MAX });
        packing::unpack_messages(&layout, &vec![0x1_0203, 0x405, 1 << 16, 7, usize::MAX], 2);
    }
}
