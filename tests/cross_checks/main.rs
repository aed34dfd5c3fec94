//! The library against the spec, the spec against the papers, and both behind the adapter.

mod adapter_lines;
mod adapter_models;
mod adapter_two_party;
mod docs;
mod edges;
mod harness;
mod limits;
mod misuse;
mod papers;
mod random_transfers;
mod secrets;
mod seeds;
mod watched;
