//! Inputs and calls for the base OTs, and for the key tree over them.

use fastrand::Rng;
use ot_spec::base_ot::endemic::{self, Batch};
use ot_spec::base_ot::key_agreement::{self, Agreement, Secret};
use ot_spec::base_ot::naive;
use ot_spec::base_ot::oracle::{self, Purpose};
use ot_spec::base_ot::popf::{self, COIN_BYTES, Kind, Popf};
use ot_spec::bytes::WIDTH;
use ot_spec::message::Message;
use ot_spec::pairs::Pair;
use ot_spec::robust::TAG_BYTES;
use ot_spec::*;

use super::P;
use crate::case::Case;
use crate::inputs::{Spoil, bytes, spoil_half};

structs! {
    endemic::Batch { popf, agreement, session }
    endemic::Coins { secret, popf }
    endemic::Run { pairs, keys, m_1, phis }
    key_agreement::Secret { b, spare }
    popf::Popf { kind, on_elements, session }
    simplest::Coins { y, x }
    simplest::Run { output, s, r, e }
}

enums! {
    key_agreement::Agreement { DiffieHellman, Elligator, Moeller }
    oracle::Purpose {
        SimplestKey, AgreedKey, PopfCipher, PopfMask, RowKey, Transcript, Challenge, TreeNode, TreeLeaf
    }
    popf::Kind { IdealCipher, EvenMansour, MasnyRindal, Feistel }
}

impl Spoil for Kind {
    fn spoil(&mut self, _: &mut Rng) {
        *self = Self::IdealCipher;
    }
}

/// The number of instances in a batch, of messages in a list, and of bytes in a message.
const COUNT: usize = 2;
const N: usize = 3;
const LENGTH: usize = 2;

/// The inputs, coins and messages of runs that no party aborts.
pub struct Base {
    session: Vec<u8>,
    index: usize,
    bit: bool,
    unit: usize,
    message: Message,
    key: Message,
    ciphertext: Message,
    messages: Vec<Message>,
    /// A pair of keys for each level of the tree over `messages`, and those on the path to `index`.
    levels: Vec<Pair>,
    path: Vec<Message>,

    lists: Vec<Vec<Message>>,
    indices: Vec<usize>,
    scalars: simplest::Coins,
    simplest: simplest::Run,
    key_lists: Vec<Vec<Message>>,
    keys: Vec<Message>,

    batch: Batch,
    popf: Popf,
    pairs: Vec<Pair>,
    choices: Vec<bool>,
    coins: Vec<endemic::Coins>,
    endemic: endemic::Run,
    /// The coins and the messages of the first instance.
    first: endemic::Coins,
    m_2: Vec<u8>,
    phi: Vec<u8>,
}

/// The coins for one instance, drawn until the receiver may use them.
pub fn endemic_coins(agreement: Agreement, rng: &mut Rng) -> endemic::Coins {
    loop {
        let secret = Secret { b: bytes(WIDTH, rng), spare: rng.u8(..) };
        if key_agreement::valid_secret(P, agreement, &secret) {
            return endemic::Coins { secret, popf: bytes(COIN_BYTES, rng) };
        }
    }
}

pub fn pair(length: usize, rng: &mut Rng) -> Pair {
    (bytes(length, rng), bytes(length, rng))
}

impl Base {
    /// The toy group is so small that an honest run often meets the identity, and is tried again.
    pub fn valid(suite: (Kind, Agreement), rng: &mut Rng) -> Self {
        (0..100).find_map(|_| Self::attempt(suite, rng)).expect("every run aborts")
    }

    fn attempt((popf, agreement): (Kind, Agreement), rng: &mut Rng) -> Option<Self> {
        let strings = |n, length, rng: &mut Rng| Vec::from_iter((0..n).map(|_| bytes(length, rng)));
        let session = bytes(WIDTH, rng);
        let index = rng.usize(..N);
        let (message, key) = (bytes(LENGTH, rng), bytes(LENGTH + TAG_BYTES, rng));
        let levels = Vec::from_iter((0..bits::height(N)).map(|_| pair(WIDTH, rng)));

        let lists = Vec::from_iter((0..COUNT).map(|_| strings(N, LENGTH, rng)));
        let indices = Vec::from_iter((0..COUNT).map(|_| rng.usize(..N)));
        let scalars = simplest::Coins { y: bytes(WIDTH, rng), x: strings(COUNT, WIDTH, rng) };
        let simplest = simplest::run(P, &session, &lists, &indices, &scalars)?;
        let key_lists = simplest::sender_keys(P, &session, &scalars.y, &simplest.r, N, key.len());

        let batch = Batch { popf, agreement, session: session.clone() };
        let choices = vec![false, true];
        let coins = Vec::from_iter((0..COUNT).map(|_| endemic_coins(agreement, rng)));
        let endemic = endemic::run(P, &batch, &choices, LENGTH, &scalars.y, &coins)?;
        Some(Self {
            bit: rng.bool(),
            unit: 1 << rng.usize(..=8),
            ciphertext: robust::encrypt(&key, &message),
            messages: strings(N, LENGTH, rng),
            path: pairs::chosen(&levels, &key_tree::path(N, index)),
            keys: key_lists.iter().zip(&indices).map(|(list, &j)| list[j].clone()).collect(),
            popf: endemic::popf_of(&batch),
            pairs: (0..COUNT).map(|_| pair(LENGTH, rng)).collect(),
            first: coins[0].clone(),
            m_2: key_agreement::message_2(P, agreement, &coins[0].secret),
            phi: endemic.phis[0].clone(),
            session,
            index,
            message,
            key,
            levels,
            lists,
            indices,
            scalars,
            simplest,
            key_lists,
            batch,
            choices,
            coins,
            endemic,
        })
    }

    pub fn spoiled(mut self, rng: &mut Rng) -> Self {
        spoil_half(
            [
                &mut self.session,
                &mut self.index,
                &mut self.unit,
                &mut self.message,
                &mut self.key,
                &mut self.ciphertext,
                &mut self.messages,
                &mut self.levels,
                &mut self.path,
                &mut self.lists,
                &mut self.indices,
                &mut self.scalars.y,
                &mut self.scalars.x,
                &mut self.simplest.s,
                &mut self.simplest.r,
                &mut self.simplest.e,
                &mut self.key_lists,
                &mut self.keys,
                &mut self.batch.popf,
                &mut self.batch.session,
                &mut self.popf.kind,
                &mut self.pairs,
                &mut self.choices,
                &mut self.endemic.pairs,
                &mut self.endemic.m_1,
                &mut self.endemic.phis,
                &mut self.first.secret.b,
                &mut self.first.popf,
                &mut self.m_2,
                &mut self.phi,
            ],
            rng,
        );
        self
    }

    /// A line for each function. On valid inputs, its arguments must meet its precondition.
    pub fn calls(&self) -> Vec<Case> {
        let Self { session, batch, popf: f, choices, coins, lists, indices, m_2, phi, .. } = self;
        let Self { index, bit, .. } = *self;
        let simplest::Coins { y, x } = &self.scalars;
        let simplest::Run { s, r, e, .. } = &self.simplest;
        let endemic::Run { m_1, phis, .. } = &self.endemic;
        let (agreement, secret) = (batch.agreement, &self.first.secret);
        cases! {
            bytes::equal(y, y);
            bytes::equal(y, session);
            bytes::is_zero(&self.message);
            bytes::little_endian(usize::MAX / (index + 3));
            bytes::widen(index);
            bytes::bit(&self.message, index + 7);
            bytes::pack(choices, self.message.len());

            oracle::valid_session(session);
            oracle::oracle_input(Purpose::TreeLeaf, session, index, &self.message);

            group::accepts_element(P, s);
            group::accepts_elements(P, r);
            group::accepts_abscissa(P, s);

            robust::valid_key(&self.key, &self.message);
            robust::encrypt(&self.key, &self.message);
            robust::opens(&self.key, &self.ciphertext);
            robust::decrypt(&self.key, &self.ciphertext);

            simplest::setup(P, y);
            simplest::valid_choose(P, s, indices, x);
            simplest::choose(P, s, indices, x);
            simplest::key_input(session, index, s, y, m_2);
            simplest::instance_keys(P, session, index, y, s, N, LENGTH);
            simplest::sender_keys(P, session, y, r, N, LENGTH);
            simplest::receiver_keys(P, session, s, indices, x, LENGTH);
            simplest::has_lists(lists, COUNT, N, LENGTH);
            simplest::valid_batch(lists);
            simplest::valid_transfer(&self.key_lists, lists);
            simplest::transfer(&self.key_lists, lists);
            simplest::accepts_ciphertexts(&self.keys, indices, e);
            simplest::retrieve(&self.keys, indices, e);
            simplest::valid_run(session, lists, indices, &self.scalars);
            simplest::run(P, session, lists, indices, &self.scalars);

            pairs::has_pairs(&self.pairs, COUNT, LENGTH);
            pairs::valid_pairs(&self.pairs);
            pairs::chosen(&self.pairs, choices);
            pairs::valid_keys(&self.pairs, &self.endemic.pairs);
            pairs::encrypt_pairs(&self.pairs, &self.endemic.pairs);

            key_agreement::coin(secret);
            key_agreement::with_top(y, self.unit, secret.spare);
            key_agreement::valid_scalar(y);
            key_agreement::message_1(P, agreement, y);
            key_agreement::accepts_message_1(P, agreement, m_1);
            key_agreement::representative(P, secret);
            key_agreement::valid_secret(P, agreement, secret);
            key_agreement::message_2(P, agreement, secret);
            key_agreement::accepts_message_2(P, agreement, m_2);
            key_agreement::shared_1(P, agreement, y, m_2);
            key_agreement::shared_2(P, agreement, secret, m_1);

            popf::valid_popf(f);
            popf::accepts_value(P, f, m_2);
            popf::combine(P, f, m_2, s);
            popf::remove(P, f, m_2, s);
            popf::sample(P, f, &self.first.popf);
            popf::mask(P, f, bit, m_2);
            popf::cipher_key(P, f, bit);
            popf::add_if(m_2, y, bit);
            popf::valid_program(P, f, m_2, &self.first.popf);
            popf::program(P, f, bit, m_2, &self.first.popf);
            popf::accepts_phi(P, f, phi);
            popf::eval(P, f, phi, bit);

            endemic::popf_of(batch);
            endemic::valid_batch(batch);
            endemic::valid_choose(P, batch, choices, coins);
            endemic::choose(P, batch, choices, coins);
            endemic::accepts_phis(P, batch, phis);
            endemic::key_input(batch, index, bit, m_1, m_2, s);
            endemic::valid_sender_keys(P, batch, y, phis);
            endemic::sender_key(P, batch, index, bit, y, phi, LENGTH);
            endemic::sender_keys(P, batch, y, phis, LENGTH);
            endemic::receiver_keys(P, batch, m_1, choices, coins, LENGTH);
            endemic::run(P, batch, choices, LENGTH, y, coins);

            naive::simplest_keys(P, session, y, r, N, LENGTH);
            naive::endemic_keys(P, batch, y, phis, LENGTH);

            key_tree::path(self.messages.len(), index);
            key_tree::pad(P, session, COUNT, &self.path, LENGTH);
            key_tree::valid_encrypt(session, &self.levels, &self.messages);
            key_tree::encrypt(P, session, COUNT, &self.levels, &self.messages);
            key_tree::valid_decrypt(session, &self.path, index, &self.messages);
            key_tree::decrypt(P, session, COUNT, &self.path, index, &self.messages);
        }
    }
}

/// Runs that a scalar of zeros makes abort, and a point without a representative.
pub fn edges(rng: &mut Rng) -> Vec<Case> {
    let Base { session, lists, scalars, batch, choices, coins, .. } =
        &Base::valid((Kind::Feistel, Agreement::DiffieHellman), rng);
    let (zero, indices) = (vec![0u8; WIDTH], vec![0usize; COUNT]);
    let bad_sender = simplest::Coins { y: zero.clone(), ..scalars.clone() };
    let bad_receiver = simplest::Coins { x: vec![zero.clone(); COUNT], ..scalars.clone() };
    let runs = cases! {
        simplest::run(P, session, lists, &indices, &bad_sender);
        simplest::run(P, session, lists, &indices, &bad_receiver);
        endemic::run(P, batch, choices, LENGTH, &zero, coins);
    };
    assert!(runs.iter().all(Case::returns_none));
    let unlucky = Secret { b: bytes::widen(11), spare: 0 };
    let others = cases! {
        bytes::is_zero(&zero);
        key_agreement::valid_secret(P, Agreement::Elligator, &unlucky);
        key_agreement::message_2(P, Agreement::Elligator, &unlucky);
    };
    [runs, others].concat()
}
