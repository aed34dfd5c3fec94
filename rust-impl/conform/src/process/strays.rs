//! Descendants that left the adapter's process group. Linux can hand them to us when their parents
//! die.

use std::fs;
use std::time::{Duration, Instant};

use rustix::process::{self, Pid, Signal, WaitOptions};

use super::group::peek;

/// One that forks faster than we kill must not hold us.
const PATIENCE: Duration = Duration::from_secs(2);

/// Dropping it kills them.
pub struct Strays {
    /// Children from before the adapter, such as a shell's `>(...)`.
    spared: Vec<Pid>,
}

impl Strays {
    pub fn adopt() -> Self {
        // Where this is refused, the process group must do.
        let _ = process::set_child_subreaper(Some(process::getpid()));
        Self { spared: children().collect() }
    }

    fn is_stray(&self, child: Pid) -> bool {
        !self.spared.contains(&child) && process::getpgid(Some(child)) != Ok(process::getpgrp())
    }
}

impl Drop for Strays {
    fn drop(&mut self) {
        let start = Instant::now();
        let kill = |&stray: &Pid| {
            process::kill_process(stray, Signal::KILL)
                .and_then(|()| process::waitpid(Some(stray), WaitOptions::NOHANG))
                .is_ok()
        };
        // Each death may hand us another generation.
        while children().filter(|&child| self.is_stray(child)).filter(kill).count() > 0
            && start.elapsed() < PATIENCE
        {}
    }
}

fn children() -> impl Iterator<Item = Pid> {
    (fs::read_dir("/proc").into_iter().flatten())
        .filter_map(|entry| Pid::from_raw(entry.ok()?.file_name().to_str()?.parse().ok()?))
        .filter(|&pid| peek(pid).is_ok())
}
