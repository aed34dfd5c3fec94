//! What the commands that listen share: the port, the signals and the log.

use std::io::{self, Write};
use std::net::{SocketAddr, TcpListener};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use vot_net::{Fault, Identity};

use super::{keys, memory};
use crate::failure::{Failure, escaped, quoted};

/// Past this many unwritten lines, the log drops lines rather than hold up transfers.
const LOG_BACKLOG: usize = 1024;

/// How long the log gets to catch up at the end.
const LOG_GRACE: Duration = Duration::from_secs(1);

/// How long the transfers get to end once a server is told to stop. It must be gone in 3 s.
const STOP_GRACE: Duration = Duration::from_secs(2);

/// For the threads that write the log and watch the stop flag.
const STACK_BYTES: usize = 64 << 10;

pub type Log<'a> = &'a (dyn Fn(SocketAddr, Result<(), Fault>) + Sync);

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Where to listen, such as 0.0.0.0:7000; port 0 takes a free one
    #[arg(long, value_name = "ADDR", value_parser = super::address)]
    listen: String,
    /// Use NAME.key and NAME.crt, from `vot keygen`
    #[arg(long, value_name = "NAME")]
    identity: PathBuf,
    /// End a transfer whose peer moves fewer bytes a second, after a grace of three timeouts
    #[arg(long, value_name = "BYTES", default_value = "8192")]
    pub min_rate: NonZeroU64,
    /// Refuse transfers beyond this much memory for all together, such as 512M [default: three
    /// quarters of what the limits of the process leave]
    #[arg(long, value_name = "BYTES", value_parser = memory::bytes)]
    max_memory: Option<u64>,
}

impl Args {
    /// A server's first step. From here on it outlives its terminal.
    pub fn start(&self) -> Result<Identity, Failure> {
        signal_hook::flag::register(SIGHUP, Arc::default()).expect("this signal can be caught");
        keys::identity_in_silence(&self.identity)
    }

    pub fn max_memory(&self) -> Result<u64, Failure> {
        self.max_memory.map_or_else(memory::default_budget, Ok)
    }

    /// Listens, and runs `serve` until SIGTERM or SIGINT.
    pub fn run(
        &self,
        serve: impl FnOnce(&TcpListener, &AtomicBool, Log) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let stop = Arc::new(AtomicBool::new(false));
        for signal in [SIGTERM, SIGINT] {
            signal_hook::flag::register(signal, stop.clone()).expect("these signals can be caught");
        }
        exit_soon_after(stop.clone()).map_err(cannot_serve)?;
        let served = listen(&self.listen, &self.identity, |listener, log| {
            serve(&listener, &stop, &|peer, outcome| match outcome {
                Ok(()) => log(format!("{peer}: transfer done")),
                Err(fault) => log(format!("{peer}: {fault}")),
            })
        });
        served?.map_err(cannot_serve)
    }
}

/// Whatever a transfer is computing, and whoever is slow to hang up.
fn exit_soon_after(stop: Arc<AtomicBool>) -> io::Result<()> {
    let watch = move || {
        while !stop.load(Ordering::Relaxed) {
            thread::sleep(STOP_GRACE / 20);
        }
        thread::sleep(STOP_GRACE);
        signal_hook::low_level::exit(0)
    };
    thread::Builder::new().stack_size(STACK_BYTES).spawn(watch).map(drop)
}

/// Gives `work` the port, and a log that has said where it is.
pub fn listen<T>(
    address: &str,
    identity: &Path,
    work: impl FnOnce(TcpListener, &(dyn Fn(String) + Sync)) -> T,
) -> Result<T, Failure> {
    let bound = TcpListener::bind(address).and_then(|port| Ok((port.local_addr()?, port)));
    let (address, listener) = bound.map_err(|error| {
        let address = quoted(address);
        Failure::Input(format!("cannot listen on {address}: {error}; choose another --listen"))
    })?;
    let outcome = logging(|log| {
        log(format!("listening on {address}"));
        keys::warning(identity).into_iter().for_each(log);
        work(listener, log)
    });
    outcome.map_err(cannot_serve)
}

fn cannot_serve(error: io::Error) -> Failure {
    Failure::Transfer(format!("cannot serve: {error}; restart"))
}

/// Lends `work` a log that never blocks, even if nobody reads standard error.
fn logging<T>(work: impl FnOnce(&(dyn Fn(String) + Sync)) -> T) -> io::Result<T> {
    let (lines, backlog) = mpsc::sync_channel::<String>(LOG_BACKLOG);
    let (writing, written) = mpsc::channel::<()>();
    thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        for line in backlog {
            let _ = io::stderr().write_all(line.as_bytes());
        }
        drop(writing);
    })?;
    let dropped = AtomicU64::new(0);
    let outcome = work(&|line| {
        let missed = dropped.swap(0, Ordering::Relaxed);
        let gap = if missed > 0 { format!("{missed} lines were dropped\n") } else { String::new() };
        if lines.try_send(format!("{gap}{}\n", escaped(line.as_bytes()))).is_err() {
            dropped.fetch_add(missed + 1, Ordering::Relaxed);
        }
    });
    drop(lines);
    let _ = written.recv_timeout(LOG_GRACE);
    Ok(outcome)
}
