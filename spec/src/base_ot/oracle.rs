//! The inputs of the random oracle. The papers leave their encoding open.
//!
//! An input ends with the session, the instance and the purpose, each of a fixed length. So two
//! inputs that differ in one of these are different, whatever their data.

use super::bytes::{WIDTH, little_endian};

/// A key of Simplest OT.
pub const SIMPLEST_KEY: u8 = 1;
/// A key of a tagged key agreement.
pub const AGREED_KEY: u8 = 2;
/// The key of a POPF's cipher.
pub const POPF_CIPHER: u8 = 3;
/// The mask of a POPF.
pub const POPF_MASK: u8 = 4;
/// The fixed key with which IKNP hashes its rows.
pub const ROW_KEY: u8 = 5;
/// The digest of the base OTs of the two-round extension.
pub const TRANSCRIPT: u8 = 6;
/// A challenge of its consistency check.
pub const CHALLENGE: u8 = 7;
/// The key of a node of the key tree.
pub const TREE_NODE: u8 = 8;
/// The pad of a leaf of the key tree.
pub const TREE_LEAF: u8 = 9;

/// Whether this can name a session. The parties agree on it, and never use it for two runs.
pub fn valid_session(session: &[u8]) -> bool {
    session.len() == WIDTH
}

/// What is hashed to derive something from `data`.
#[hax_lib::requires(valid_session(session))]
pub fn oracle_input(purpose: u8, session: &[u8], instance: usize, data: &[u8]) -> Vec<u8> {
    [data.to_vec(), session.to_vec(), little_endian(instance), vec![purpose]].concat()
}
