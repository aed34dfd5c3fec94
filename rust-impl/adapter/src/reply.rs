//! What an adapter answers.

use serde::{Deserialize, Serialize};

use crate::encoding::{bit_string, hex_list};

/// The answer to a [`Request`](crate::Request). JSON is read as the first variant that it fits.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "the fields are not those of any reply")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are those of docs/adapter.md")]
pub enum Reply {
    /// The request is invalid or past a limit.
    Error { error: String },
    /// To `helix.sample`.
    HelixSample {
        #[serde(with = "hex_list")]
        pads: Vec<Vec<u8>>,
        #[serde(with = "bit_string")]
        q_s: Vec<bool>,
        #[serde(with = "bit_string")]
        q_t: Vec<bool>,
    },
    /// To `priority.sample`.
    PrioritySample {
        #[serde(with = "hex_list")]
        pads: Vec<Vec<u8>>,
        q_s: Vec<usize>,
        q_t: Vec<usize>,
    },
    /// To `helix.gen_query` and `supersonic.gen_query`.
    Shares {
        #[serde(with = "bit_string")]
        q_s: Vec<bool>,
        #[serde(with = "bit_string")]
        q_t: Vec<bool>,
    },
    /// To `priority.gen_query`.
    Positions { q_s: Vec<usize>, q_t: Vec<usize> },
    /// To `seed.pads`.
    Pads {
        #[serde(with = "hex_list")]
        pads: Vec<Vec<u8>>,
    },
    /// To `seed.permutation`.
    SenderQuery { q_s: Vec<usize> },
    /// To `priority_seeded.gen_query`.
    HelperQuery { q_t: Vec<usize> },
    /// To each `gen_res`.
    Response {
        #[serde(with = "hex_list")]
        res_t: Vec<Vec<u8>>,
    },
    /// To `helix.obl_filter` and `supersonic.obl_filter`.
    Ciphertext {
        #[serde(with = "hex")]
        res_r: Vec<u8>,
    },
    /// To `priority.obl_filter`.
    Ciphertexts {
        #[serde(with = "hex_list")]
        res_r: Vec<Vec<u8>>,
    },
    /// To `helix.retrieve`, `helix_seeded.retrieve` and `supersonic.retrieve`.
    Message {
        #[serde(with = "hex")]
        message: Vec<u8>,
    },
    /// To `tbcs`, `priority.retrieve`, `priority_seeded.retrieve`, `records.pad`,
    /// `simplest.retrieve` and `rlwe.unpack_messages`.
    Messages {
        #[serde(with = "hex_list")]
        messages: Vec<Vec<u8>>,
    },
    /// To `records.unpad`.
    Record {
        #[serde(with = "hex")]
        record: Vec<u8>,
    },
    /// To `iknp.receive` and `two_round.reply`.
    SentAndKeys {
        #[serde(with = "hex")]
        sent: Vec<u8>,
        #[serde(with = "hex_list")]
        keys: Vec<Vec<u8>>,
    },
    /// To a two-party op that makes a message for the other party.
    Sent {
        #[serde(with = "hex")]
        sent: Vec<u8>,
    },
    /// To a two-party op that derives keys.
    Keys {
        #[serde(with = "hex_list")]
        keys: Vec<Vec<u8>>,
    },
    /// To `yao.garble`.
    Garbling {
        #[serde(with = "hex")]
        labels: Vec<u8>,
        #[serde(with = "hex")]
        tables: Vec<u8>,
        #[serde(with = "bit_string")]
        decoding: Vec<bool>,
    },
    /// To `yao.evaluate`.
    Output {
        #[serde(with = "bit_string")]
        output: Vec<bool>,
    },
    /// To `rlwe.pack_messages` and `rlwe.pack_choices`.
    Packed { packed: Vec<usize> },
    /// The adapter lacks the op.
    Unsupported { unsupported: bool },
}

impl Reply {
    pub(crate) const UNSUPPORTED: Self = Self::Unsupported { unsupported: true };

    pub(crate) fn error(why: impl ToString) -> Self {
        // A parser's message may quote the request, which can be very long.
        Self::Error { error: format!("{:.200}", why.to_string()) }
    }

    /// Whether two replies count as the same: they are equal, or both are errors.
    pub fn matches(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Error { .. }, Self::Error { .. })) || self == other
    }
}
