//! Runs the `vot` command as its users do.

mod databases;
mod explain;
mod output;
mod picks;
mod sandbox;
mod usage;
