//! The library against the spec, message for message, and the spec against the papers: a module for
//! each family. The checks of the adapter and of the docs stand apart.

mod base_ot;
mod common;
mod extension;
mod rlwe;
mod three_party;
mod yao;

mod adapter_lines;
mod adapter_models;
mod adapter_two_party;
mod docs;
