//! Runs `vot serve`, `helper`, `fetch` and `circuit` as real processes on loopback.

mod channels;
mod circuit;
mod control;
mod faults;
mod frames;
mod harness;
mod output;
mod privacy;
mod readme;
mod resources;
mod transfers;
mod two_party;
