//! A sender and its helper, in a folder of their own.

use std::fs::{self, Permissions};
use std::net::SocketAddr;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use tempfile::TempDir;

use super::tls::KEY_FILES;
use super::wire::{FULL_PADS, Party, Type};
use super::{Door, Outcome, Peer, Process, Server};

pub const MODES: [&str; 4] = [
    "--protocol helix --pads full",
    "--protocol helix --pads seed",
    "--protocol priority --pads full",
    "--protocol priority --pads seed",
];

pub const HELIX: &str = "--identity alice --protocol helix --pick 1";
pub const PRIORITY: &str = "--identity alice --protocol priority --pick 3,0,2";

/// The picked lines of the usual database. It has four, and two of them fill a frame.
pub fn records(picks: &[usize]) -> Vec<u8> {
    let line = |&pick| format!("{}\n", format!("record{pick}").repeat(4681)).into_bytes();
    picks.iter().flat_map(line).collect()
}

pub struct Cluster {
    pub sender: Server,
    pub helper: Server,
    /// Where the sender looks for the helper.
    pub door: Door,
    folder: TempDir,
    flags: [String; 2],
}

impl Cluster {
    /// Serves Alice the usual database.
    pub fn usual() -> Self {
        Self::with("", "")
    }

    pub fn with(sender_flags: &str, helper_flags: &str) -> Self {
        let sender_flags = format!("--allow alice.crt --max-picks 3 {sender_flags}");
        Self::new(&records(&[0, 1, 2, 3]), &sender_flags, helper_flags)
    }

    pub fn serving(database: impl AsRef<[u8]>, sender_flags: &str) -> Self {
        Self::new(database.as_ref(), sender_flags, "")
    }

    pub fn new(database: &[u8], sender_flags: &str, helper_flags: &str) -> Self {
        let (folder, door) = (furnished(database), Door::new());
        let flags = [
            format!(
                "serve --identity sender --db db --helper {} --helper-cert helper.crt {sender_flags}",
                door.address
            ),
            format!("helper --identity helper --sender-cert sender.crt {helper_flags}"),
        ];
        let [sender, helper] = flags.each_ref().map(|flags| listen(folder.path(), flags));
        door.lead_to(helper.address);
        Self { sender, helper, door, folder, flags }
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// The names in the folder `out`, hidden ones included.
    pub fn output_files(&self) -> Vec<String> {
        let files = fs::read_dir(self.folder().join("out")).unwrap();
        files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect()
    }

    pub fn server(&mut self, party: Party) -> &mut Server {
        match party {
            Party::Sender => &mut self.sender,
            Party::Helper => &mut self.helper,
            _ => panic!("{party} is no server here"),
        }
    }

    pub fn restart(&mut self, party: Party) {
        *self.server(party) = listen(self.folder(), &self.flags[party as usize - 1]);
    }

    /// The arguments of a `vot fetch` that looks for the servers at these addresses.
    pub fn fetch_arguments(sender: SocketAddr, helper: SocketAddr, flags: &str) -> String {
        let certificates = "--sender-cert sender.crt --helper-cert helper.crt";
        format!("fetch --sender {sender} --helper {helper} {certificates} {flags}")
    }

    pub fn fetch(&self, flags: &str) -> Outcome {
        self.door.lead_to(self.helper.address);
        let arguments = Self::fetch_arguments(self.sender.address, self.helper.address, flags);
        Process::vot(self.folder(), &arguments).finish()
    }

    /// Plays a receiver with full pads, up to its `Request`. Returns its ends to the two servers.
    #[track_caller]
    pub fn request(&self, name: &'static str, protocol: u8) -> (Peer, Peer) {
        self.door.lead_to(self.helper.address);
        let sender = Peer::connect(self.sender.address, Some(name));
        sender.expect(Type::Offer);
        let (helper, ticket) = self.ticket();
        sender.send(Type::Request, &[&ticket[..], &[protocol, FULL_PADS]].concat());
        (sender, helper)
    }

    #[track_caller]
    pub fn ticket(&self) -> (Peer, Vec<u8>) {
        let helper = Peer::connect(self.helper.address, None);
        let ticket = helper.expect(Type::Ticket);
        (helper, ticket)
    }

    /// Plays the sender, up to its `Open`.
    pub fn open(&self, ticket: &[u8], terms: &[u8]) -> Peer {
        let helper = Peer::connect(self.helper.address, Some("sender"));
        helper.send(Type::Open, &[ticket, terms].concat());
        helper
    }

    /// The usual database is still served, and both servers then stop cleanly.
    #[track_caller]
    pub fn still_serves(mut self) {
        self.fetch(PRIORITY).printed(&records(&[3, 0, 2]));
        self.sender.stop();
        self.helper.stop();
    }
}

/// A folder with everybody's keys, the file `db` and the empty folder `out`.
pub fn furnished(database: &[u8]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, contents) in &*KEY_FILES {
        let path = folder.path().join(name);
        fs::write(&path, contents).unwrap();
        fs::set_permissions(path, Permissions::from_mode(0o600)).unwrap();
    }
    fs::write(folder.path().join("db"), database).unwrap();
    fs::create_dir(folder.path().join("out")).unwrap();
    folder
}

pub fn listen(folder: &Path, arguments: &str) -> Server {
    Server::new(Process::vot(folder, &format!("{arguments} --listen 127.0.0.1:0")))
}
