//! Processes, and a second implementation of `docs/wire.md` that shares no code with `vot-net`.

mod cluster;
mod door;
mod lone;
mod peer;
mod process;
mod relay;
pub mod tls;
pub mod wire;

use std::fmt::Debug;
use std::thread;
use std::time::Duration;

pub use cluster::{Cluster, HELIX, MODES, PRIORITY, furnished, listen, records};
pub use door::Door;
pub use lone::{LoneSender, Played};
pub use peer::Peer;
pub use process::{Outcome, Process, Server};
pub use relay::{Relay, STEPS, position, short_transfer};

/// A wait that lasts this long is a hang.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// A timeout that a test can outlast, and that a busy machine still meets.
pub const IMPATIENT: &str = "--timeout 4";

/// Runs `width` cases at a time, each on a thread that bears its name.
pub fn in_parallel<T: Debug + Sync>(width: usize, cases: &[T], run: impl Fn(&T) + Sync) {
    for batch in cases.chunks(width) {
        thread::scope(|scope| {
            for case in batch {
                let thread = thread::Builder::new().name(format!("{case:?}"));
                thread.spawn_scoped(scope, || run(case)).unwrap();
            }
        });
    }
}
