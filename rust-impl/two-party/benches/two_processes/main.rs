//! Times the protocols between two processes, one thread each, over plain TCP on loopback.
//!
//! This process is the receiver, and starts a copy of itself as the sender. Arguments name the
//! tables to print: `base`, `wan`, `extension`. Every output is checked, after the clock has stopped.

mod base;
mod extension;
mod link;

use std::env;
use std::net::{TcpListener, TcpStream};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::link::{Link, Role};

const PEER: &str = "VOT_BENCH_RECEIVER";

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
    let named = Vec::from_iter(env::args().skip(1).filter(|argument| !argument.starts_with('-')));
    let wanted = |table: &str| named.is_empty() || named.iter().any(|name| name == table);
    if wanted("extension") {
        extension::table(&mut link)?;
    }
    if wanted("base") {
        base::table(&mut link, "128 OTs on loopback")?;
    }
    if wanted("wan") {
        link.slow_down()?;
        base::table(&mut link, "128 OTs at 30 ms each way and 100 Mbit/s")?;
    }
    Ok(())
}
