//! Transfers with no helper: a real sender, and a real receiver whose sender the test plays.

use super::wire::{Type, numbers};
use super::*;

pub struct LoneSender {
    pub server: Server,
    pub sandbox: Sandbox,
}

impl LoneSender {
    pub fn serving(database: impl AsRef<[u8]>, flags: &str) -> Self {
        Self::new(furnished(database), flags)
    }

    pub fn new(sandbox: Sandbox, flags: &str) -> Self {
        Self {
            server: sandbox.listen(&format!("serve --identity sender --db db {flags}")),
            sandbox,
        }
    }

    pub fn fetch(&self, flags: &str) -> Outcome {
        self.sandbox.start(&fetch_alone(self.server.address, flags)).finish()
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
    sandbox: Sandbox,
}

impl Played {
    /// The file `coins` is the same each time.
    pub fn new(flags: &str) -> Self {
        let (sandbox, door) = (furnished(""), Door::new());
        sandbox.write("coins", Vec::from_iter(0..=255).repeat(4));
        let connections = door.intercept();
        let fetch = sandbox.start(&fetch_alone(door.address, flags));
        Self { fetch, receiver: Peer::accept(&connections, "sender", &[]).unwrap(), sandbox }
    }

    /// The fetch must fail with `cause`, and leave nothing in the folder `out`.
    #[track_caller]
    pub fn fails(mut self, cause: &str) {
        self.fetch.finish().failed(cause);
        assert_eq!(self.sandbox.list("out"), [""; 0]);
    }
}
