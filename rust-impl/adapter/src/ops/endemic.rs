//! The endemic OT.

use ot_spec::base_ot::bytes::WIDTH;
use ot_spec::base_ot::key_agreement::{self, Secret, accepts_message_1, message_1};
use ot_spec::base_ot::primitives::Primitives;
use ot_spec::base_ot::{endemic as spec, popf};
use ot_spec::common::message::valid_sizes;
use serde::{Deserialize, Serialize};
use verified_ot_two_party::Session;
use verified_ot_two_party::endemic::{self as library, Suite};

use crate::encoding::Plain;
use crate::fields::*;
use crate::flat::list;
use crate::model::Model::{self, Spec};
use crate::reader::{strings, unpaired};
use crate::refusal::{OTS, POINTS, Result, limit_base_ots, require};
use crate::tape::on_tape;

structs! {
    /// What the parties agree on beforehand.
    Batch { popf: Popf, agreement: Agreement, session: SessionId }
    Setup { agreement: Agreement, a: Scalar }
    Choose { batch: ..Batch, choices: Bits, coins: Bytes }
    /// What the sender needs to derive keys.
    Sender { batch: ..Batch, a: Scalar, phis: Sent, size: Size }
    /// What the receiver needs to derive keys.
    Receiver { choose: ..Choose, m_1: Sent, size: Size }
}

pub fn setup(model: Model, &Setup { agreement, a }: &Setup) -> Result<Sent> {
    if let Spec(p) = model {
        return Ok(message_1(p, agreement.for_spec(), &a));
    }
    // This POPF goes with every key agreement, and the message does not depend on the session.
    Ok(Batch { popf: Popf::Feistel, agreement, session: [0; 32] }.sender(&a)?.1)
}

pub fn choose(model: Model, Choose { batch, choices, coins }: &Choose) -> Result<Sent> {
    limit_base_ots(choices.len(), 2, 1)?;
    if let Spec(p) = model {
        let (batch, coins) = batch.with_coins(p, choices, coins)?;
        return Ok(spec::choose(p, &batch, choices, &coins).concat());
    }
    Ok(batch.receiver(choices, coins)?.1)
}

pub fn sender_keys(model: Model, it: &Sender) -> Result<Keys> {
    let count = it.phis.len() / it.batch.popf.phi_bytes();
    limit_base_ots(count, 2, it.size)?;
    if let Spec(p) = model {
        require(valid_sizes(count, it.size), OTS)?;
        let (batch, phis) = it.batch.with_phis(p, &it.phis, count)?;
        return Ok(unpaired(spec::sender_keys(p, &batch, &it.a, &phis, it.size)));
    }
    Ok(list(&it.batch.sender(&it.a)?.0.keys(&it.phis, it.size)?, it.size))
}

pub fn receiver_keys(model: Model, it: &Receiver) -> Result<Keys> {
    let Choose { batch, choices, coins } = &it.choose;
    limit_base_ots(choices.len(), 2, it.size)?;
    if let Spec(p) = model {
        require(valid_sizes(1, it.size), OTS)?;
        let (batch, coins) = batch.with_coins(p, choices, coins)?;
        require(accepts_message_1(p, batch.agreement, &it.m_1), POINTS)?;
        return Ok(spec::receiver_keys(p, &batch, &it.m_1, choices, &coins, it.size));
    }
    Ok(list(&batch.receiver(choices, coins)?.0.keys(&it.m_1, it.size)?, it.size))
}

/// A programmable-once public function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Popf {
    IdealCipher,
    EvenMansour,
    MasnyRindal,
    Feistel,
}

impl Plain for Popf {}

impl Popf {
    /// The bytes of `coins` for each instance: a scalar, a spare byte, and what Program draws.
    pub fn coin_bytes(self) -> usize {
        match self {
            Self::IdealCipher | Self::EvenMansour => 33,
            Self::MasnyRindal | Self::Feistel => 33 + 64,
        }
    }

    /// The bytes of a φ.
    pub fn phi_bytes(self) -> usize {
        match self {
            Self::IdealCipher | Self::EvenMansour => 32,
            Self::MasnyRindal | Self::Feistel => 64,
        }
    }
}

/// A tagged key agreement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Agreement {
    DiffieHellman,
    Elligator,
    Moeller,
}

impl Plain for Agreement {}

impl Agreement {
    /// The bytes of the sender's message.
    pub fn message_1_bytes(self) -> usize {
        if self == Self::Moeller { 64 } else { 32 }
    }

    fn for_spec(self) -> key_agreement::Agreement {
        match self {
            Self::DiffieHellman => key_agreement::Agreement::DiffieHellman,
            Self::Elligator => key_agreement::Agreement::Elligator,
            Self::Moeller => key_agreement::Agreement::Moeller,
        }
    }
}

impl Batch {
    pub fn for_spec(&self) -> Result<spec::Batch> {
        let popf = match self.popf {
            Popf::IdealCipher => popf::Kind::IdealCipher,
            Popf::EvenMansour => popf::Kind::EvenMansour,
            Popf::MasnyRindal => popf::Kind::MasnyRindal,
            Popf::Feistel => popf::Kind::Feistel,
        };
        let (agreement, session) = (self.agreement.for_spec(), self.session.to_vec());
        let batch = spec::Batch { popf, agreement, session };
        require(spec::valid_batch(&batch), "a POPF and a key agreement that go together")?;
        Ok(batch)
    }

    pub(super) fn with_coins(
        &self,
        p: &Primitives,
        choices: &[bool],
        coins: &[u8],
    ) -> Result<(spec::Batch, Vec<spec::Coins>)> {
        let of_instance = |bytes: Vec<u8>| {
            // The two ciphers ignore Program's coins, so a request has none for them.
            let mut popf = bytes[WIDTH + 1..].to_vec();
            popf.resize(popf::COIN_BYTES, 0);
            spec::Coins { secret: Secret { b: bytes[..WIDTH].to_vec(), spare: bytes[WIDTH] }, popf }
        };
        let coins = strings(coins, choices.len(), self.popf.coin_bytes())?;
        let (batch, coins) = (self.for_spec()?, Vec::from_iter(coins.into_iter().map(of_instance)));
        let valid = spec::valid_choose(p, &batch, choices, &coins);
        require(valid, "one or more choices, and coins for each that the key agreement can use")?;
        Ok((batch, coins))
    }

    pub(super) fn with_phis(
        &self,
        p: &Primitives,
        phis: &[u8],
        count: usize,
    ) -> Result<(spec::Batch, Vec<Vec<u8>>)> {
        let (phis, batch) = (strings(phis, count, self.popf.phi_bytes())?, self.for_spec()?);
        require(spec::accepts_phis(p, &batch, &phis), POINTS)?;
        Ok((batch, phis))
    }

    pub(super) fn for_library(&self) -> Result<(Suite, Session)> {
        let popf = match self.popf {
            Popf::IdealCipher => library::Popf::IdealCipher,
            Popf::EvenMansour => library::Popf::EvenMansour,
            Popf::MasnyRindal => library::Popf::MasnyRindal,
            Popf::Feistel => library::Popf::Feistel,
        };
        let agreement = match self.agreement {
            Agreement::DiffieHellman => library::Agreement::DiffieHellman,
            Agreement::Elligator => library::Agreement::Elligator,
            Agreement::Moeller => library::Agreement::Moeller,
        };
        Ok((Suite::new(popf, agreement)?, Session::new(self.session)))
    }

    /// The library draws coins for Program even where it does not use them. If Elligator cannot
    /// hide a point it draws again, and so runs out.
    pub(super) fn tape(&self, coins: &[u8], count: usize) -> Result<Vec<u8>> {
        require(coins.len() == count * self.popf.coin_bytes(), "coins for each choice")?;
        let unused = vec![0; Popf::Feistel.coin_bytes() - self.popf.coin_bytes()];
        Ok(coins.chunks(self.popf.coin_bytes()).flat_map(|own| [own, &unused].concat()).collect())
    }

    fn sender(&self, a: &[u8]) -> Result<(library::Sender, Sent)> {
        let (suite, session) = self.for_library()?;
        on_tape(a, |tape| library::Sender::new(suite, session, tape))
    }

    fn receiver(&self, choices: &[bool], coins: &[u8]) -> Result<(library::Receiver, Sent)> {
        let (suite, session) = self.for_library()?;
        let coins = self.tape(coins, choices.len())?;
        on_tape(&coins, |tape| library::Receiver::new(suite, session, choices, tape))
    }
}
