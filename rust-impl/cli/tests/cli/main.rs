//! Runs the `vot` command as its users do.

mod conform;
mod databases;
mod explain;
mod output;
mod picks;
mod sandbox;
mod unruly;
mod usage;
