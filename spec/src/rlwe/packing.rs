//! How a batch of transfers fits in one plaintext: "Span Multiple Slots", in section 3.1 of the
//! paper that `rlwe` follows. A slot holds α = 16 bits of a message, the lower byte first.

use crate::common::message::{Message, has_sizes, valid_sizes};

/// A plaintext: a number in each slot.
pub type Slots = Vec<usize>;

/// The sizes of a plaintext and of a message.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    /// The paper's n.
    pub slots: usize,
    /// The bytes in a message. The paper's ℓ is eight times this.
    pub length: usize,
}

/// Whether the sizes are within the limits, and a message fits in a plaintext.
pub fn valid_layout(layout: &Layout) -> bool {
    valid_sizes(layout.slots, layout.length) && layout.length <= 2 * layout.slots
}

/// β: the slots that a message spans.
#[hax_lib::requires(valid_layout(layout))]
pub fn span(layout: &Layout) -> usize {
    (layout.length + 1) / 2
}

/// γ: the messages that a plaintext holds.
#[hax_lib::requires(valid_layout(layout))]
pub fn capacity(layout: &Layout) -> usize {
    layout.slots / span(layout)
}

/// Whether `count` transfers are a batch.
pub fn valid_batch(layout: &Layout, count: usize) -> bool {
    valid_layout(layout) && 1 <= count && count <= capacity(layout)
}

/// Whether these messages are a batch, and of the layout's length.
pub fn valid_pack(layout: &Layout, messages: &[Message]) -> bool {
    valid_batch(layout, messages.len()) && has_sizes(messages, messages.len(), layout.length)
}

/// ψ: piece `k` of a message. The last piece of an odd length has one byte.
#[hax_lib::requires(2 * k < message.len())]
pub fn piece(message: &[u8], k: usize) -> usize {
    let upper: usize = if 2 * k + 1 < message.len() { message[2 * k + 1] as usize } else { 0 };
    message[2 * k] as usize + 256 * upper
}

/// PackM: the pieces of each message in turn, and then zeros.
#[hax_lib::requires(valid_pack(layout, messages))]
pub fn pack_messages(layout: &Layout, messages: &[Message]) -> Slots {
    let mut packed: Slots = Vec::new();
    for slot in 0..layout.slots {
        let (i, k) = (slot / span(layout), slot % span(layout));
        packed.push(if i < messages.len() { piece(&messages[i], k) } else { 0 });
    }
    packed
}

/// PackB: each choice in all the slots of its message, and then zeros.
#[hax_lib::requires(valid_batch(layout, choices.len()))]
pub fn pack_choices(layout: &Layout, choices: &[bool]) -> Slots {
    let mut packed: Slots = Vec::new();
    for slot in 0..layout.slots {
        let i = slot / span(layout);
        packed.push(if i < choices.len() && choices[i] { 1 } else { 0 });
    }
    packed
}

/// Whether this is a whole plaintext, with room for `count` messages.
pub fn valid_unpack(layout: &Layout, packed: &[usize], count: usize) -> bool {
    valid_batch(layout, count) && packed.len() == layout.slots
}

/// UnpackM: the first `count` messages. It ignores the bits of a slot that no message has.
#[hax_lib::requires(valid_unpack(layout, packed, count))]
pub fn unpack_messages(layout: &Layout, packed: &[usize], count: usize) -> Vec<Message> {
    let mut messages: Vec<Message> = Vec::new();
    for i in 0..count {
        let mut message: Message = Vec::new();
        for k in 0..layout.length {
            message.push((packed[i * span(layout) + k / 2] >> (8 * (k % 2))) as u8);
        }
        messages.push(message);
    }
    messages
}
