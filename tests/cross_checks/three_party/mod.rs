//! Helix, Priority and Supersonic, also in batches and in seed mode.

mod edges;
mod harness;
mod limits;
mod misuse;
mod papers;
mod random_transfers;
mod seeds;
mod watched;
