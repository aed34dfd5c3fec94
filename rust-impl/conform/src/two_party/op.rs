//! The two-party ops, and their fields.

use Protocol::{Endemic, Iknp, Packing, Simplest, TwoRound, Yao};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Simplest,
    Endemic,
    Iknp,
    TwoRound,
    Yao,
    /// Of the RLWE OT.
    Packing,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Op {
    pub name: &'static str,
    pub protocol: Protocol,
    /// Where its paper defines it.
    pub step: &'static str,
    fields: &'static str,
}

const fn op(
    name: &'static str,
    protocol: Protocol,
    fields: &'static str,
    step: &'static str,
) -> Op {
    Op { name, protocol, step, fields }
}

#[rustfmt::skip]
pub static OPS: [Op; 19] = [
    op("simplest.setup", Simplest, "y", "Simplest OT: Setup (section 2.1)"),
    op("simplest.choose", Simplest, "s n choices x", "Simplest OT: Choose (section 2.1)"),
    op("simplest.sender_keys", Simplest, "session y r n size",
        "Simplest OT: Key Derivation, by the sender (section 2.1)"),
    op("simplest.receiver_keys", Simplest, "session s n choices x size",
        "Simplest OT: Key Derivation, by the receiver (section 2.1)"),
    op("simplest.transfer", Simplest, "session y r n size messages",
        "Simplest OT: Transfer (section 2.1)"),
    op("simplest.retrieve", Simplest, "session s n choices x size e",
        "Simplest OT: Retrieve (section 2.1)"),
    op("endemic.setup", Endemic, "agreement a",
        "Batching Base Oblivious Transfers, figure 3: the sender's message"),
    op("endemic.choose", Endemic, "popf agreement session choices coins",
        "Batching Base Oblivious Transfers, figure 3: the receiver's message"),
    op("endemic.sender_keys", Endemic, "popf agreement session a phis size",
        "Batching Base Oblivious Transfers, figure 3: the sender's keys"),
    op("endemic.receiver_keys", Endemic, "popf agreement session choices coins m_1 size",
        "Batching Base Oblivious Transfers, figure 3: the receiver's keys"),
    op("iknp.receive", Iknp, "session choices size seeds", "IKNP, by the receiver (docs/adapter-two-party.md)"),
    op("iknp.send", Iknp, "session count size s seeds u", "IKNP, by the sender (docs/adapter-two-party.md)"),
    op("two_round.reply", TwoRound, "popf agreement session choices size a blinds phis",
        "Batching Base Oblivious Transfers, figure 10: the second round"),
    op("two_round.finish", TwoRound, "popf agreement session count size s coins reply",
        "Batching Base Oblivious Transfers, figure 10: the sender's check and keys"),
    op("yao.garble", Yao, "garbler_inputs evaluator_inputs gates outputs coins",
        "Secure Two-Party Computation in a Quantum World, section 4.1: garbling"),
    op("yao.evaluate", Yao, "garbler_inputs evaluator_inputs gates outputs labels tables decoding",
        "Secure Two-Party Computation in a Quantum World, section 4.1: evaluation"),
    op("rlwe.pack_messages", Packing, "slots size messages",
        "Secure Two-Party Computation in a Quantum World, section 3.1: PackM"),
    op("rlwe.pack_choices", Packing, "slots size choices",
        "Secure Two-Party Computation in a Quantum World, section 3.1: PackB"),
    op("rlwe.unpack_messages", Packing, "slots size count packed",
        "Secure Two-Party Computation in a Quantum World, section 3.1: UnpackM"),
];

impl Op {
    pub fn named(name: &str) -> Option<&'static Self> {
        OPS.iter().find(|op| op.name == name)
    }

    pub fn fields(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.fields.split(' ')
    }

    pub fn has(&self, field: &str) -> bool {
        self.fields().any(|name| name == field)
    }

    /// The field with the other party's points, or its φs.
    pub fn points(&self) -> Option<&'static str> {
        let fields: &[_] = match self.protocol {
            Simplest => &["s", "r"],
            _ => &["phis", "m_1", "reply"],
        };
        fields.iter().copied().find(|field| self.has(field))
    }

    pub fn is_extension(&self) -> bool {
        matches!(self.protocol, Iknp | TwoRound)
    }
}
