//! Many transfers from a few base OTs. Start with [`iknp`], which [`extension`] and [`two_round`]
//! run from seeds. [`key_tree`] makes 1-out-of-n from 1-out-of-2.

pub mod extension;
pub mod iknp;
pub mod key_tree;
pub mod two_round;

pub use self::extension::*;
