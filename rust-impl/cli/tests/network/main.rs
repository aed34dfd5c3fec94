//! Runs `vot serve`, `vot helper` and `vot fetch` as real processes on loopback.

mod channels;
mod control;
mod faults;
mod frames;
mod harness;
mod privacy;
mod readme;
mod resources;
mod transfers;
mod two_party;
