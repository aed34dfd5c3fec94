//! The connection between the two processes, and their clocks.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use test_support::bench::percentile;
use verified_ot_two_party::Session;

/// At 100 Mbit/s.
const TIME_PER_BYTE: Duration = Duration::from_nanos(80);

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Sender,
    Receiver,
}

pub struct Link {
    pub role: Role,
    stream: TcpStream,
    slow: Option<Slow>,
    sessions: u128,
    bytes: usize,
}

struct Slow {
    latency: Duration,
    /// When the last message will have left.
    free: Instant,
    /// Messages wait here until they are due.
    in_flight: mpsc::Sender<(Instant, Vec<u8>)>,
}

/// Of one phase: the time of the slower party, and the bytes in both directions.
#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub bytes: usize,
}

impl Link {
    pub fn new(role: Role, stream: TcpStream) -> Result<Self> {
        stream.set_nodelay(true)?;
        Ok(Self { role, stream, slow: None, sessions: 0, bytes: 0 })
    }

    /// From now on, each direction has this latency and carries 100 Mbit/s.
    pub fn slowed(&mut self, latency_ms: u64) -> Result<&mut Self> {
        let (in_flight, arrivals) = mpsc::channel::<(Instant, Vec<u8>)>();
        let mut stream = self.stream.try_clone()?;
        thread::spawn(move || {
            arrivals.iter().try_for_each(|(due, message)| {
                thread::sleep(due.saturating_duration_since(Instant::now()));
                stream.write_all(&message)
            })
        });
        let latency = Duration::from_millis(latency_ms);
        self.slow = Some(Slow { latency, free: Instant::now(), in_flight });
        Ok(self)
    }

    /// If the link is slow, how many large messages keep it busy. Sending then never blocks.
    pub fn window(&self) -> Option<usize> {
        self.slow.as_ref().map(|_| 16)
    }

    pub fn session(&mut self) -> Session {
        self.sessions += 1;
        let mut name = [0; 32];
        name[..16].copy_from_slice(&self.sessions.to_le_bytes());
        Session::new(name)
    }

    pub fn send(&mut self, message: &[u8]) -> Result<()> {
        self.bytes += message.len();
        let Some(slow) = &mut self.slow else { return self.send_at_once(message) };
        slow.free = slow.free.max(Instant::now()) + TIME_PER_BYTE * u32::try_from(message.len())?;
        Ok(slow.in_flight.send((slow.free + slow.latency, message.to_vec()))?)
    }

    pub fn send_at_once(&mut self, message: &[u8]) -> Result<()> {
        Ok(self.stream.write_all(message)?)
    }

    pub fn receive_into(&mut self, message: &mut [u8]) -> Result<()> {
        self.bytes += message.len();
        Ok(self.stream.read_exact(message)?)
    }

    pub fn receive(&mut self, len: usize) -> Result<Vec<u8>> {
        let mut message = vec![0; len];
        self.receive_into(&mut message).map(|()| message)
    }

    /// Starts both parties together. Returns the result of `work`, and the seconds that the sender
    /// and the receiver took.
    pub fn time<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<(T, [f64; 2])> {
        self.swap(0.0)?;
        let start = Instant::now();
        let result = work(self)?;
        let own = start.elapsed().as_secs_f64();
        if let Some(Slow { latency, free, .. }) = self.slow {
            // The next message must not overtake one that is still in flight.
            thread::sleep((free + 2 * latency).saturating_duration_since(Instant::now()));
        }
        let other = self.swap(own)?;
        Ok((result, if self.role == Role::Sender { [own, other] } else { [other, own] }))
    }

    pub fn cost<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<(T, Cost)> {
        self.bytes = 0;
        let (result, [sender, receiver]) = self.time(work)?;
        Ok((result, Cost { seconds: sender.max(receiver), bytes: self.bytes }))
    }

    fn swap(&mut self, own: f64) -> Result<f64> {
        let mut other = [0; 8];
        self.send_at_once(&own.to_le_bytes())?;
        self.stream.read_exact(&mut other)?;
        Ok(f64::from_le_bytes(other))
    }

    pub fn print(&self, line: &str) {
        if self.role == Role::Receiver {
            println!("{line}");
        }
    }
}

/// The median of each of the `N` costs that a run measures. Its bytes are the same each time.
pub fn median_costs<const N: usize>(
    runs: usize,
    mut run: impl FnMut() -> Result<[Cost; N]>,
) -> Result<[Cost; N]> {
    let all = (0..runs).map(|_| run()).collect::<Result<Vec<_>>>()?;
    let seconds = |k: usize| percentile(all.iter().map(|costs| costs[k].seconds), 50);
    Ok(std::array::from_fn(|k| Cost { seconds: seconds(k), ..all[0][k] }))
}
