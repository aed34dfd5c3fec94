//! [`crate::base_ot::oracle`], on codes.

pub use spec::*;

use crate::base_ot::oracle as spec;

/// [`Purpose::SimplestKey`].
pub const SIMPLEST_KEY: u8 = Purpose::SimplestKey as u8;
/// [`Purpose::AgreedKey`].
pub const AGREED_KEY: u8 = Purpose::AgreedKey as u8;
/// [`Purpose::PopfCipher`].
pub const POPF_CIPHER: u8 = Purpose::PopfCipher as u8;
/// [`Purpose::PopfMask`].
pub const POPF_MASK: u8 = Purpose::PopfMask as u8;
/// [`Purpose::RowKey`].
pub const ROW_KEY: u8 = Purpose::RowKey as u8;
/// [`Purpose::Transcript`].
pub const TRANSCRIPT: u8 = Purpose::Transcript as u8;
/// [`Purpose::Challenge`].
pub const CHALLENGE: u8 = Purpose::Challenge as u8;
/// [`Purpose::TreeNode`].
pub const TREE_NODE: u8 = Purpose::TreeNode as u8;
/// [`Purpose::TreeLeaf`].
pub const TREE_LEAF: u8 = Purpose::TreeLeaf as u8;

/// The specification's `oracle_input`, with any byte for the purpose.
pub fn oracle_input(purpose: u8, session: &[u8], instance: usize, data: &[u8]) -> Vec<u8> {
    let mut input = spec::oracle_input(Purpose::SimplestKey, session, instance, data);
    input.pop();
    input.push(purpose);
    input
}
