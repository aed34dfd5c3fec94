//! The connection between the two processes, and their clocks.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use verified_ot_two_party::Session;

const LATENCY: Duration = Duration::from_millis(30);
const TIME_PER_BYTE: Duration = Duration::from_nanos(80);

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Sender,
    Receiver,
}

pub struct Link {
    pub role: Role,
    stream: TcpStream,
    /// On a slow link, messages wait here until they are due.
    in_flight: Option<mpsc::Sender<(Instant, Vec<u8>)>>,
    sessions: u128,
}

impl Link {
    pub fn new(role: Role, stream: TcpStream) -> Result<Self> {
        stream.set_nodelay(true)?;
        Ok(Self { role, stream, in_flight: None, sessions: 0 })
    }

    pub fn slow_down(&mut self) -> Result<()> {
        let (in_flight, arrivals) = mpsc::channel::<(Instant, Vec<u8>)>();
        let mut stream = self.stream.try_clone()?;
        thread::spawn(move || {
            arrivals.iter().try_for_each(|(due, message)| {
                thread::sleep(due.saturating_duration_since(Instant::now()));
                stream.write_all(&message)
            })
        });
        self.in_flight = Some(in_flight);
        Ok(())
    }

    pub fn session(&mut self) -> Session {
        self.sessions += 1;
        let mut name = [0; 32];
        name[..16].copy_from_slice(&self.sessions.to_le_bytes());
        Session::new(name)
    }

    pub fn send(&mut self, message: &[u8]) -> Result<()> {
        let Some(in_flight) = &self.in_flight else { return self.send_at_once(message) };
        let due = Instant::now() + LATENCY + TIME_PER_BYTE * u32::try_from(message.len())?;
        Ok(in_flight.send((due, message.to_vec()))?)
    }

    pub fn send_at_once(&mut self, message: &[u8]) -> Result<()> {
        Ok(self.stream.write_all(message)?)
    }

    pub fn receive_into(&mut self, message: &mut [u8]) -> Result<()> {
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
        if self.in_flight.is_some() {
            // The next message must not overtake one that is still in flight.
            thread::sleep(2 * LATENCY);
        }
        let other = self.swap(own)?;
        Ok((result, if self.role == Role::Sender { [own, other] } else { [other, own] }))
    }

    fn swap(&mut self, own: f64) -> Result<f64> {
        let mut other = [0; 8];
        self.send_at_once(&own.to_le_bytes())?;
        self.receive_into(&mut other).map(|()| f64::from_le_bytes(other))
    }

    pub fn print(&self, line: &str) {
        if self.role == Role::Receiver {
            println!("{line}");
        }
    }
}

/// Each party's median time over `runs` runs.
pub fn medians(runs: usize, mut run: impl FnMut() -> Result<[f64; 2]>) -> Result<[f64; 2]> {
    let mut times = (0..runs).map(|_| run()).collect::<Result<Vec<_>>>()?;
    Ok([0, 1].map(|party| {
        times.sort_by(|a, b| a[party].total_cmp(&b[party]));
        times[runs / 2][party]
    }))
}

/// Whether `output` holds the chosen half of each pair.
pub fn are_chosen(output: &[u8], pairs: &[u8], choices: &[bool]) -> bool {
    let length = output.len() / choices.len();
    let mut each = output.chunks(length).zip(pairs.chunks(2 * length)).zip(choices);
    each.all(|((own, pair), &c)| own == &pair[usize::from(c) * length..][..length])
}
