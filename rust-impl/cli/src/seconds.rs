//! Parses a flag that gives a time.

use std::time::Duration;

const MAX_SECONDS: f64 = 1e6;

pub fn seconds(text: &str) -> Result<Duration, String> {
    (text.parse().ok().filter(|seconds| (0.001..=MAX_SECONDS).contains(seconds)))
        .map(Duration::from_secs_f64)
        .ok_or(format!("give a number of seconds from 0.001 to {MAX_SECONDS}"))
}
