//! The arguments of each op.

#![allow(missing_docs, reason = "the fields are those of docs/adapter-two-party.md")]

use serde::{Deserialize, Serialize};

use crate::encoding::bit_string;

/// A programmable-once public function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Popf {
    IdealCipher,
    EvenMansour,
    MasnyRindal,
    Feistel,
}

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

impl Agreement {
    /// The bytes of the sender's message.
    pub fn message_1_bytes(self) -> usize {
        if self == Self::Moeller { 64 } else { 32 }
    }
}

/// The scalar of the sender in Simplest OT.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SimplestSetup {
    #[serde(with = "hex")]
    pub y: [u8; 32],
}

/// What its receiver needs to make its points.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SimplestChoose {
    #[serde(with = "hex")]
    pub s: Vec<u8>,
    pub n: usize,
    pub choices: Vec<usize>,
    #[serde(with = "hex")]
    pub x: Vec<u8>,
}

/// What its sender needs to derive keys.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SimplestSender {
    #[serde(with = "hex")]
    pub session: [u8; 32],
    #[serde(with = "hex")]
    pub y: [u8; 32],
    #[serde(with = "hex")]
    pub r: Vec<u8>,
    pub n: usize,
    pub size: usize,
}

/// What its receiver needs to derive keys.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SimplestReceiver {
    #[serde(with = "hex")]
    pub session: [u8; 32],
    #[serde(flatten)]
    pub choose: SimplestChoose,
    pub size: usize,
}

/// Its sender, with the messages.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SimplestTransfer {
    #[serde(flatten)]
    pub sender: SimplestSender,
    #[serde(with = "hex")]
    pub messages: Vec<u8>,
}

/// Its receiver, with the ciphertexts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SimplestRetrieve {
    #[serde(flatten)]
    pub receiver: SimplestReceiver,
    #[serde(with = "hex")]
    pub e: Vec<u8>,
}

/// What the parties of an endemic OT agree on beforehand.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Batch {
    pub popf: Popf,
    pub agreement: Agreement,
    #[serde(with = "hex")]
    pub session: [u8; 32],
}

/// What its sender needs to make its message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EndemicSetup {
    pub agreement: Agreement,
    #[serde(with = "hex")]
    pub a: [u8; 32],
}

/// What its receiver needs to make its message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EndemicChoose {
    #[serde(flatten)]
    pub batch: Batch,
    #[serde(with = "bit_string")]
    pub choices: Vec<bool>,
    #[serde(with = "hex")]
    pub coins: Vec<u8>,
}

/// What its sender needs to derive keys.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EndemicSender {
    #[serde(flatten)]
    pub batch: Batch,
    #[serde(with = "hex")]
    pub a: [u8; 32],
    #[serde(with = "hex")]
    pub phis: Vec<u8>,
    pub size: usize,
}

/// What its receiver needs to derive keys.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EndemicReceiver {
    #[serde(flatten)]
    pub choose: EndemicChoose,
    #[serde(with = "hex")]
    pub m_1: Vec<u8>,
    pub size: usize,
}

/// The receiver of an extension, after the base OTs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct IknpReceive {
    #[serde(with = "hex")]
    pub session: [u8; 32],
    #[serde(with = "hex")]
    pub seeds: Vec<u8>,
    #[serde(with = "bit_string")]
    pub choices: Vec<bool>,
    pub size: usize,
}

/// The sender of an extension, after the base OTs and the corrections.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct IknpSend {
    #[serde(with = "hex")]
    pub session: [u8; 32],
    #[serde(with = "bit_string")]
    pub s: Vec<bool>,
    #[serde(with = "hex")]
    pub seeds: Vec<u8>,
    pub count: usize,
    pub size: usize,
    #[serde(with = "hex")]
    pub u: Vec<u8>,
}

/// The receiver of the two-round extension, after the first round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TwoRoundReply {
    #[serde(flatten)]
    pub batch: Batch,
    #[serde(with = "hex")]
    pub a: [u8; 32],
    #[serde(with = "hex")]
    pub blinds: Vec<u8>,
    #[serde(with = "bit_string")]
    pub choices: Vec<bool>,
    pub size: usize,
    #[serde(with = "hex")]
    pub phis: Vec<u8>,
}

/// Its sender, after the second round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TwoRoundFinish {
    #[serde(flatten)]
    pub batch: Batch,
    #[serde(with = "bit_string")]
    pub s: Vec<bool>,
    #[serde(with = "hex")]
    pub coins: Vec<u8>,
    pub count: usize,
    pub size: usize,
    #[serde(with = "hex")]
    pub reply: Vec<u8>,
}
