//! Records of unequal length. Section 2.1 sets σ to the longest and does not say how the others
//! grow to it. Here a record is followed by a marker and then by zeros.

use super::message::{MAX_LENGTH, MAX_MESSAGES, Message};

/// A byte string of any length, the empty one included.
pub type Record = Vec<u8>;

/// The byte that follows a record. It is the last byte of the message that is not zero.
pub const MARKER: u8 = 0x80;

/// The length of the longest record: all that the padded records reveal about their lengths.
pub fn longest(records: &[Record]) -> usize {
    let mut length: usize = 0;
    for i in 0..records.len() {
        if records[i].len() > length {
            length = records[i].len();
        }
    }
    length
}

/// Whether the padded records are within the limits.
pub fn valid_records(records: &[Record]) -> bool {
    1 <= records.len() && records.len() <= MAX_MESSAGES && longest(records) < MAX_LENGTH
}

/// Turns the records into messages of one length: one byte more than the longest record.
#[hax_lib::requires(valid_records(records))]
pub fn pad_records(records: &[Record]) -> Vec<Message> {
    let length = longest(records);
    let mut messages: Vec<Message> = Vec::new();
    for i in 0..records.len() {
        let zeros: Vec<u8> = vec![0; length - records[i].len()];
        messages.push([records[i].clone(), vec![MARKER], zeros].concat());
    }
    messages
}

/// The position of the last byte that is not zero, or 0 if there is none.
pub fn last_nonzero(message: &[u8]) -> usize {
    let mut position: usize = 0;
    for i in 0..message.len() {
        if message[i] != 0 {
            position = i;
        }
    }
    position
}

/// Whether `message` ends in the marker and then only zeros.
pub fn is_padded(message: &[u8]) -> bool {
    message.len() >= 1 && message[last_nonzero(message)] == MARKER
}

/// The record in a padded message.
#[hax_lib::requires(is_padded(message))]
pub fn unpad(message: &[u8]) -> Record {
    message[0..last_nonzero(message)].to_vec()
}
