//! How long a party waits for one peer in all. Only data earns time, so neither keep-alives nor a
//! trickle can hold a link for ever.

use std::time::{Duration, Instant};

use super::Local;
use crate::frame::DATA_BYTES;

/// The wait that needs no data, in timeouts.
const GRACE: u32 = 3;

/// In bytes a second, a little under 1 Mbit/s. Data in flight is assumed to be no slower.
const SLOW_LINK: f64 = 100_000.0;

/// The most that data in flight adds to one wait, in timeouts.
const MAX_DELAY: u32 = 2;

#[derive(Clone, Copy)]
pub struct Pace {
    timeout: Duration,
    /// In bytes a second.
    pub min_rate: f64,
    /// What is left of the wait.
    pub credit: Duration,
    /// How long the data in flight needed, and when that was.
    delay: (Duration, Instant),
}

impl Pace {
    pub fn new(Local { timeout, min_rate, .. }: Local) -> Self {
        let a_frame_each_timeout = DATA_BYTES as f64 / timeout.as_secs_f64();
        Self {
            timeout,
            min_rate: min_rate.map_or(a_frame_each_timeout, |rate| rate.get() as f64),
            credit: timeout.saturating_mul(GRACE),
            delay: (Duration::ZERO, Instant::now()),
        }
    }

    pub fn earn(&mut self, bytes: u64) {
        self.credit = self.credit.saturating_add(time_for(bytes, self.min_rate));
    }

    /// Notes that the peer's next frame comes after `bytes` that may still be on their way.
    pub fn in_flight(&mut self, bytes: u64) {
        let delay = self.take_delay().saturating_add(time_for(bytes, SLOW_LINK));
        self.delay = (delay.min(self.timeout.saturating_mul(MAX_DELAY)), Instant::now());
    }

    /// How long those bytes may still need.
    pub fn take_delay(&mut self) -> Duration {
        std::mem::take(&mut self.delay.0).saturating_sub(self.delay.1.elapsed())
    }
}

fn time_for(bytes: u64, rate: f64) -> Duration {
    Duration::try_from_secs_f64(bytes as f64 / rate).unwrap_or(Duration::MAX)
}
