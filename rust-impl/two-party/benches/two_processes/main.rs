//! Times the protocols between two processes, one thread each, over plain TCP on loopback.
//!
//! This process is the receiver, and starts a copy of itself as the sender. Arguments name the
//! tables to print: `extension`, `base`, `rlwe`, `yao`, `base-wan`, `rlwe-wan`. Every output is
//! checked, after the clock has stopped.

mod base;
mod extension;
mod link;
mod rlwe;
mod transfers;
mod yao;

use std::env;
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::time::Duration;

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
    if wanted("rlwe") {
        rlwe::table(&mut link, "on loopback", 3)?;
    }
    if wanted("yao") {
        yao::table(&mut link)?;
    }
    if wanted("base-wan") {
        link.slow_down(Duration::from_millis(30))?;
        base::table(&mut link, "128 OTs at 30 ms each way and 100 Mbit/s")?;
    }
    if wanted("rlwe-wan") {
        link.slow_down(Duration::from_millis(50))?;
        rlwe::table(&mut link, "at 50 ms each way and 100 Mbit/s", 1)?;
    }
    Ok(())
}
