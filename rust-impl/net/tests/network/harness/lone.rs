//! Transfers with no helper: a real sender, and a real receiver whose sender the test plays.

use std::fs;
use std::net::SocketAddr;
use std::path::Path;

use tempfile::TempDir;

use super::cluster::{furnished, listen};
use super::tls::{self, HYBRID, Identity};
use super::wire::{Type, numbers};
use super::{Door, Outcome, PATIENCE, Peer, Process, Server};

pub struct LoneSender {
    pub server: Server,
    folder: TempDir,
}

impl LoneSender {
    pub fn serving(database: impl AsRef<[u8]>, flags: &str) -> Self {
        let folder = furnished(database.as_ref());
        Self { server: Self::listen(folder.path(), &format!("--db db {flags}")), folder }
    }

    /// Serves a folder, which `script` fills.
    pub fn serving_files(script: &str, flags: &str) -> Self {
        let folder = furnished(b"");
        Process::shell(folder.path(), &format!("mkdir files; cd files; {script}"))
            .finish()
            .printed(b"");
        Self { server: Self::listen(folder.path(), &format!("--db files {flags}")), folder }
    }

    fn listen(folder: &Path, flags: &str) -> Server {
        listen(folder, &format!("serve --identity sender {flags}"))
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn fetch(&self, flags: &str) -> Outcome {
        start_fetch(self.folder(), self.server.address, flags).finish()
    }

    /// Plays Alice, up to her `TwoPartyRequest`.
    #[track_caller]
    pub fn request(&self, protocol: u8, picks: u32) -> Peer {
        let sender = Peer::connect(self.server.address, Some("alice"));
        sender.expect(Type::TwoPartyOffer);
        sender.send(Type::TwoPartyRequest, &[vec![protocol], numbers(&[picks])].concat());
        sender
    }
}

/// A `vot fetch` that has connected to the test.
pub struct Played {
    pub fetch: Process,
    pub receiver: Peer,
    folder: TempDir,
}

impl Played {
    /// The file `coins` is the same each time.
    pub fn new(flags: &str) -> Self {
        let (folder, door) = (furnished(b""), Door::new());
        fs::write(folder.path().join("coins"), Vec::from_iter(0..=255).repeat(4)).unwrap();
        let connections = door.intercept();
        let fetch = start_fetch(folder.path(), door.address, flags);
        let socket = connections.recv_timeout(PATIENCE).unwrap();
        let tls = tls::server(Identity::of("sender"), &[HYBRID]);
        Self { fetch, receiver: Peer::handshake(tls, socket).unwrap(), folder }
    }

    /// The fetch must fail with `cause`, and leave nothing in the folder `out`.
    #[track_caller]
    pub fn fails(mut self, cause: &str) {
        self.fetch.finish().failed(cause);
        assert_eq!(fs::read_dir(self.folder.path().join("out")).unwrap().count(), 0);
    }
}

fn start_fetch(folder: &Path, sender: SocketAddr, flags: &str) -> Process {
    Process::vot(folder, &format!("fetch --sender {sender} --sender-cert sender.crt {flags}"))
}
