//! Runs the `vot` command as its users do.

mod circuit;
mod conform;
mod databases;
mod entropy;
mod explain;
mod keys;
mod network_usage;
#[cfg(target_os = "linux")]
mod out_of_memory;
mod output;
mod parties;
mod picks;
mod sandbox;
mod stats;
#[cfg(target_os = "linux")]
mod streaming;
mod two_party;
mod unruly;
mod usage;
