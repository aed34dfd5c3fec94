//! The inputs of the random oracle. The papers leave their encoding open.
//!
//! An input ends with the session, the instance and the purpose, each of a fixed length. So two
//! inputs that differ in one of these are different, whatever their data.

use super::bytes::{WIDTH, little_endian};

/// What is derived. Its number is the last byte of the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Purpose {
    /// A key of Simplest OT.
    SimplestKey = 1,
    /// A key of a tagged key agreement.
    AgreedKey = 2,
    /// The key of a POPF's cipher.
    PopfCipher = 3,
    /// The mask of a POPF.
    PopfMask = 4,
    /// The fixed key with which IKNP hashes its rows.
    RowKey = 5,
    /// The digest of the base OTs of the two-round extension.
    Transcript = 6,
    /// A challenge of its consistency check.
    Challenge = 7,
    /// The key of a node of the key tree.
    TreeNode = 8,
    /// The pad of a leaf of the key tree.
    TreeLeaf = 9,
}

/// Whether this can name a session. The parties agree on it, and never use it for two runs.
pub fn valid_session(session: &[u8]) -> bool {
    session.len() == WIDTH
}

/// What is hashed to derive something from `data`.
#[hax_lib::requires(valid_session(session))]
pub fn oracle_input(purpose: Purpose, session: &[u8], instance: usize, data: &[u8]) -> Vec<u8> {
    [data.to_vec(), session.to_vec(), little_endian(instance), vec![purpose as u8]].concat()
}
