//! The outgoing half of a link, and the one thread that sends keep-alives on all of them.
//!
//! A party holds a line's lock while it waits for that peer. So every other peer hears that it is
//! still at work, whether it computes or waits for a third party, and at times that only the clock
//! decides.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use crate::frame::Frame;
use crate::tls::{Channel, TICK};

/// The silence after which a revised peer gets a keep-alive.
const BEAT: Duration = Duration::from_millis(500);

/// The same for a peer that accepts only a few.
const SLOW_BEAT: Duration = Duration::from_secs(5);

const STACK_BYTES: usize = 128 << 10;

/// The thread runs for as long as there are any.
static KEPT_ALIVE: Mutex<Vec<Weak<Mutex<Line>>>> = Mutex::new(Vec::new());

pub struct Line {
    pub channel: Channel,
    /// The number of the next frame.
    sequence: u16,
    quiet_since: Instant,
    beats_left: u64,
}

impl Line {
    pub fn new(channel: Channel) -> Arc<Mutex<Self>> {
        Arc::new(Self { channel, sequence: 0, quiet_since: Instant::now(), beats_left: 0 }.into())
    }

    /// Returns the size of the frame.
    pub fn queue(&mut self, frame: Frame, data: &[u8]) -> io::Result<usize> {
        let head = frame.encode(super::next(&mut self.sequence));
        self.quiet_since = Instant::now();
        self.channel.queue([&head, data]).map(|()| head.len() + data.len())
    }

    /// Sends a keep-alive if one is due. It never waits, and leaves errors to the next frame.
    pub fn beat(&mut self) {
        let pause = if self.channel.is_revised() { BEAT } else { SLOW_BEAT };
        if self.beats_left > 0
            && self.quiet_since.elapsed() >= pause
            && self.channel.push().is_ok_and(|is_idle| is_idle)
        {
            self.beats_left -= 1;
            let _ = self.queue(Frame::Working, &[]).and_then(|_| self.channel.push());
        }
    }

    pub fn close(&mut self) {
        self.beats_left = 0;
        self.channel.close();
    }

    fn tend(&mut self) {
        // A server that has sent everything waits for this, and the link's owner may be elsewhere.
        match self.channel.is_revised() && self.channel.has_said_goodbye() {
            true => self.close(),
            false => self.beat(),
        }
    }
}

/// From now on, `line` gets up to `beats` keep-alives.
pub fn keep_alive(line: &Arc<Mutex<Line>>, beats: u64) -> io::Result<()> {
    let mut lines = lock(&KEPT_ALIVE);
    if lines.is_empty() {
        thread::Builder::new().stack_size(STACK_BYTES).spawn(tend_all)?;
    }
    lines.push(Arc::downgrade(line));
    let mut line = lock(line);
    (line.quiet_since, line.beats_left) = (Instant::now(), beats);
    Ok(())
}

fn tend_all() {
    loop {
        thread::sleep(TICK);
        let mut lines = lock(&KEPT_ALIVE);
        lines.retain(|line| {
            let Some(line) = line.upgrade() else { return false };
            if let Ok(mut line) = line.try_lock() {
                line.tend();
            }
            true
        });
        if lines.is_empty() {
            return;
        }
    }
}

pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
