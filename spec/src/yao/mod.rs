//! Yao's protocol, on top of any 1-out-of-2 transfer. Read [`circuit`], [`garbling`] and then
//! [`yao`].

pub mod circuit;
pub mod garbling;
pub mod yao;

pub use crate::released::yao::*;
