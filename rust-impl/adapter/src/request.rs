//! What an adapter is asked.

use serde::{Deserialize, Serialize};

use crate::encoding::{bit_string, hex_list};
use crate::two_party;

/// One phase and its arguments, which need not be valid. Pads are in message order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "op")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are those of docs/adapter.md")]
pub enum Request {
    /// The tree-based controlled swap.
    #[serde(rename = "tbcs")]
    Tbcs {
        #[serde(with = "bit_string")]
        bits: Vec<bool>,
        #[serde(with = "hex_list")]
        messages: Vec<Vec<u8>>,
    },
    /// Helix, step 2.
    #[serde(rename = "helix.gen_query")]
    HelixGenQuery {
        n: usize,
        index: usize,
        #[serde(with = "bit_string")]
        coins: Vec<bool>,
    },
    /// Helix, step 3.
    #[serde(rename = "helix.gen_res")]
    HelixGenRes {
        #[serde(with = "hex_list")]
        messages: Vec<Vec<u8>>,
        #[serde(with = "hex_list")]
        pads: Vec<Vec<u8>>,
        #[serde(with = "bit_string")]
        q_s: Vec<bool>,
    },
    /// Helix, step 4.
    #[serde(rename = "helix.obl_filter")]
    HelixOblFilter {
        #[serde(with = "hex_list")]
        res_t: Vec<Vec<u8>>,
        #[serde(with = "bit_string")]
        q_t: Vec<bool>,
    },
    /// Helix, step 5.
    #[serde(rename = "helix.retrieve")]
    HelixRetrieve {
        #[serde(with = "hex")]
        res_r: Vec<u8>,
        #[serde(with = "hex")]
        pad: Vec<u8>,
    },
    /// Helix, steps 1 and 2, on the adapter's own coins.
    #[serde(rename = "helix.sample")]
    HelixSample { n: usize, size: usize, index: usize },
    /// Priority, step 2.
    #[serde(rename = "priority.gen_query")]
    PriorityGenQuery { permutation: Vec<usize>, priorities: Vec<usize> },
    /// Priority, step 3.
    #[serde(rename = "priority.gen_res")]
    PriorityGenRes {
        #[serde(with = "hex_list")]
        messages: Vec<Vec<u8>>,
        #[serde(with = "hex_list")]
        pads: Vec<Vec<u8>>,
        q_s: Vec<usize>,
    },
    /// Priority, step 4.
    #[serde(rename = "priority.obl_filter")]
    PriorityOblFilter {
        #[serde(with = "hex_list")]
        res_t: Vec<Vec<u8>>,
        q_t: Vec<usize>,
    },
    /// Priority, step 5.
    #[serde(rename = "priority.retrieve")]
    PriorityRetrieve {
        #[serde(with = "hex_list")]
        res_r: Vec<Vec<u8>>,
        #[serde(with = "hex_list")]
        pads: Vec<Vec<u8>>,
    },
    /// Priority, steps 1 and 2, on the adapter's own coins.
    #[serde(rename = "priority.sample")]
    PrioritySample { n: usize, size: usize, priorities: Vec<usize> },
    /// Supersonic, step 2.
    #[serde(rename = "supersonic.gen_query")]
    SupersonicGenQuery {
        index: usize,
        #[serde(with = "bit_string")]
        coins: Vec<bool>,
    },
    /// Supersonic, step 3.
    #[serde(rename = "supersonic.gen_res")]
    SupersonicGenRes {
        #[serde(with = "hex_list")]
        messages: Vec<Vec<u8>>,
        #[serde(with = "hex_list")]
        pads: Vec<Vec<u8>>,
        #[serde(with = "bit_string")]
        q_s: Vec<bool>,
    },
    /// Supersonic, step 4.
    #[serde(rename = "supersonic.obl_filter")]
    SupersonicOblFilter {
        #[serde(with = "hex_list")]
        res_t: Vec<Vec<u8>>,
        #[serde(with = "bit_string")]
        q_t: Vec<bool>,
    },
    /// Supersonic, step 5.
    #[serde(rename = "supersonic.retrieve")]
    SupersonicRetrieve {
        #[serde(with = "hex")]
        res_r: Vec<u8>,
        #[serde(with = "hex")]
        pad: Vec<u8>,
    },
    /// Pads records of any lengths into messages of one length.
    #[serde(rename = "records.pad")]
    RecordsPad {
        #[serde(with = "hex_list")]
        records: Vec<Vec<u8>>,
    },
    /// Takes the record out of a padded message.
    #[serde(rename = "records.unpad")]
    RecordsUnpad {
        #[serde(with = "hex")]
        message: Vec<u8>,
    },
    /// The pads that a seed stands for, in the order of the sender's output.
    #[serde(rename = "seed.pads")]
    SeedPads {
        #[serde(with = "hex")]
        seed: Vec<u8>,
        n: usize,
        size: usize,
    },
    /// The permutation that a seed stands for.
    #[serde(rename = "seed.permutation")]
    SeedPermutation {
        #[serde(with = "hex")]
        seed: Vec<u8>,
        n: usize,
    },
    /// Helix in seed mode, step 3.
    #[serde(rename = "helix_seeded.gen_res")]
    HelixSeededGenRes {
        #[serde(with = "hex")]
        seed: Vec<u8>,
        #[serde(with = "hex_list")]
        messages: Vec<Vec<u8>>,
        #[serde(with = "bit_string")]
        q_s: Vec<bool>,
    },
    /// Helix in seed mode, step 5.
    #[serde(rename = "helix_seeded.retrieve")]
    HelixSeededRetrieve {
        #[serde(with = "hex")]
        seed: Vec<u8>,
        n: usize,
        #[serde(with = "bit_string")]
        q_t: Vec<bool>,
        #[serde(with = "hex")]
        res_r: Vec<u8>,
    },
    /// Priority in seed mode, step 2.
    #[serde(rename = "priority_seeded.gen_query")]
    PrioritySeededGenQuery {
        #[serde(with = "hex")]
        seed: Vec<u8>,
        n: usize,
        priorities: Vec<usize>,
    },
    /// Priority in seed mode, step 3.
    #[serde(rename = "priority_seeded.gen_res")]
    PrioritySeededGenRes {
        #[serde(with = "hex")]
        seed: Vec<u8>,
        #[serde(with = "hex_list")]
        messages: Vec<Vec<u8>>,
    },
    /// Priority in seed mode, step 5.
    #[serde(rename = "priority_seeded.retrieve")]
    PrioritySeededRetrieve {
        #[serde(with = "hex")]
        seed: Vec<u8>,
        n: usize,
        q_t: Vec<usize>,
        #[serde(with = "hex_list")]
        res_r: Vec<Vec<u8>>,
    },
    /// Simplest OT: the sender's point.
    #[serde(rename = "simplest.setup")]
    SimplestSetup(two_party::SimplestSetup),
    /// Simplest OT: the receiver's points.
    #[serde(rename = "simplest.choose")]
    SimplestChoose(two_party::SimplestChoose),
    /// Simplest OT: all keys.
    #[serde(rename = "simplest.sender_keys")]
    SimplestSenderKeys(two_party::SimplestSender),
    /// Simplest OT: the chosen keys.
    #[serde(rename = "simplest.receiver_keys")]
    SimplestReceiverKeys(two_party::SimplestReceiver),
    /// Simplest OT: the ciphertexts.
    #[serde(rename = "simplest.transfer")]
    SimplestTransfer(two_party::SimplestTransfer),
    /// Simplest OT: the chosen messages.
    #[serde(rename = "simplest.retrieve")]
    SimplestRetrieve(two_party::SimplestRetrieve),
    /// The endemic OT: the sender's message.
    #[serde(rename = "endemic.setup")]
    EndemicSetup(two_party::EndemicSetup),
    /// The endemic OT: the receiver's message.
    #[serde(rename = "endemic.choose")]
    EndemicChoose(two_party::EndemicChoose),
    /// The endemic OT: all keys.
    #[serde(rename = "endemic.sender_keys")]
    EndemicSenderKeys(two_party::EndemicSender),
    /// The endemic OT: the chosen keys.
    #[serde(rename = "endemic.receiver_keys")]
    EndemicReceiverKeys(two_party::EndemicReceiver),
    /// IKNP: the corrections and the chosen keys.
    #[serde(rename = "iknp.receive")]
    IknpReceive(two_party::IknpReceive),
    /// IKNP: all keys.
    #[serde(rename = "iknp.send")]
    IknpSend(two_party::IknpSend),
    /// The two-round extension: the second round and the chosen keys.
    #[serde(rename = "two_round.reply")]
    TwoRoundReply(two_party::TwoRoundReply),
    /// The two-round extension: the consistency check, then all keys.
    #[serde(rename = "two_round.finish")]
    TwoRoundFinish(two_party::TwoRoundFinish),
    /// Yao's protocol: the labels, the tables and the decoding.
    #[serde(rename = "yao.garble")]
    YaoGarble(two_party::YaoGarble),
    /// Yao's protocol: the result.
    #[serde(rename = "yao.evaluate")]
    YaoEvaluate(two_party::YaoEvaluate),
    /// The RLWE OT: messages as a plaintext.
    #[serde(rename = "rlwe.pack_messages")]
    RlwePackMessages(two_party::PackMessages),
    /// The RLWE OT: choices as a plaintext.
    #[serde(rename = "rlwe.pack_choices")]
    RlwePackChoices(two_party::PackChoices),
    /// The RLWE OT: the messages in a plaintext.
    #[serde(rename = "rlwe.unpack_messages")]
    RlweUnpackMessages(two_party::UnpackMessages),
    /// Any other op.
    #[serde(rename = "unknown", other)]
    Unknown,
}
