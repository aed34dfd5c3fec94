//! Messages, their limits, and one-time pads.

/// A plaintext, a pad or a ciphertext. The paper's σ is eight times its length.
pub type Message = Vec<u8>;

/// The most messages that a sender may hold.
pub const MAX_MESSAGES: usize = 1 << 28;

/// The longest message: a record of 64 MiB and its padding marker.
pub const MAX_LENGTH: usize = (1 << 26) + 1;

/// Whether `n` messages of `length` bytes are within the limits.
pub fn valid_sizes(n: usize, length: usize) -> bool {
    1 <= n && n <= MAX_MESSAGES && 1 <= length && length <= MAX_LENGTH
}

/// Whether these are exactly `n` messages of `length` bytes.
pub fn has_sizes(messages: &[Message], n: usize, length: usize) -> bool {
    messages.len() == n && messages.iter().all(|message| message.len() == length)
}

/// Whether these messages are of one length and within the limits.
pub fn valid_messages(messages: &[Message]) -> bool {
    messages.len() >= 1
        && valid_sizes(messages.len(), messages[0].len())
        && has_sizes(messages, messages.len(), messages[0].len())
}

/// Whether `pad` fits `message`.
pub fn valid_pad(message: &[u8], pad: &[u8]) -> bool {
    valid_sizes(1, message.len()) && pad.len() == message.len()
}

/// Whether the messages are valid and each has a pad of its length.
pub fn valid_pads(messages: &[Message], pads: &[Message]) -> bool {
    valid_messages(messages) && has_sizes(pads, messages.len(), messages[0].len())
}

/// The one-time pad, m ⊕ r. It both encrypts and decrypts.
#[hax_lib::requires(valid_pad(message, pad))]
pub fn xor(message: &[u8], pad: &[u8]) -> Message {
    let mut result: Message = Vec::new();
    for i in 0..message.len() {
        result.push(message[i] ^ pad[i]);
    }
    result
}

/// Sections 5.3 and 6.2, step 3(a): every message under a pad of its own.
#[hax_lib::requires(valid_pads(messages, pads))]
pub fn xor_each(messages: &[Message], pads: &[Message]) -> Vec<Message> {
    let mut result: Vec<Message> = Vec::new();
    for i in 0..messages.len() {
        result.push(xor(&messages[i], &pads[i]));
    }
    result
}
