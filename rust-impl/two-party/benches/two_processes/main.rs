//! Times the protocols between two processes, one thread each, over plain TCP on loopback.
//!
//! This process is the receiver, and starts a copy of itself as the sender. Arguments name the
//! [`TABLES`] to print. Every output is checked, after the clock has stopped.

mod base;
mod extension;
mod link;
mod rlwe;
mod transfers;
mod yao;

use std::env;
use std::net::{TcpListener, TcpStream};
use std::process::Command;

use anyhow::{Result, ensure};
use test_support::bench::chosen;

use crate::link::{Link, Role};

const PEER: &str = "VOT_BENCH_RECEIVER";

type Table = fn(&mut Link) -> Result<()>;

/// Those that slow the link down come last, since it stays slow.
const TABLES: [(&str, Table); 6] = [
    ("extension", extension::table),
    ("base", |link| base::table(link, "128 OTs on loopback")),
    ("rlwe", |link| rlwe::table(link, "on loopback", 3)),
    ("yao", yao::table),
    ("base-wan", |link| base::table(link.slowed(30)?, "128 OTs at 30 ms each way and 100 Mbit/s")),
    ("rlwe-wan", |link| rlwe::table(link.slowed(50)?, "at 50 ms each way and 100 Mbit/s", 1)),
];

fn main() -> Result<()> {
    if let Ok(address) = env::var(PEER) {
        return tables(Link::new(Role::Sender, TcpStream::connect(address)?)?);
    }
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let mut sender = Command::new(env::current_exe()?)
        .args(env::args().skip(1))
        .env(PEER, listener.local_addr()?.to_string())
        .spawn()?;
    let printed = tables(Link::new(Role::Receiver, listener.accept()?.0)?);
    ensure!(sender.wait()?.success(), "the sender failed");
    printed
}

fn tables(mut link: Link) -> Result<()> {
    chosen(&TABLES).into_iter().try_for_each(|table| table(&mut link))
}
