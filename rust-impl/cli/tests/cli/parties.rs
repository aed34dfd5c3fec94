//! A sender and a helper on loopback, each in its own process. The network benchmark uses this too.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread;

/// The `vot` of this build.
pub const VOT: &str = env!("CARGO_BIN_EXE_vot");

/// `vot` in `folder`. No argument may hold a space.
pub fn vot(folder: &Path, arguments: &str) -> Command {
    command(VOT, folder, arguments)
}

/// The same with any build of `vot`.
pub fn command(program: &str, folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).args(arguments.split_whitespace());
    command
}

/// Makes the identities `sender`, `helper` and `alice`.
pub fn make_keys(folder: &Path) {
    for name in ["sender", "helper", "alice"] {
        assert!(vot(folder, &format!("keygen --out {name}")).status().unwrap().success());
    }
}

/// A process that listens. It is killed on drop.
pub struct Server {
    process: Child,
    pub address: String,
}

impl Server {
    /// Returns once the server is ready. Any failure in its log is passed on to ours.
    pub fn start(mut command: Command) -> Self {
        let mut process = command.stderr(Stdio::piped()).spawn().unwrap();
        let mut log = BufReader::new(process.stderr.take().unwrap()).lines().map(Result::unwrap);
        let first = log.next().unwrap_or_default();
        let address = first.strip_prefix("listening on ").expect(&first).to_owned();
        let failures = log.filter(|line| !line.ends_with("transfer done"));
        thread::spawn(|| failures.for_each(|line| eprintln!("{line}")));
        Self { process, address }
    }

    /// In bytes, from Linux: `VmRSS` is what is resident now, and `VmHWM` the most that ever was.
    pub fn memory(&self, field: &str) -> usize {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id())).unwrap();
        let mut words = status.split([':', ' ', '\t', '\n']).skip_while(|&word| word != field);
        words.find_map(|word| word.parse::<usize>().ok()).unwrap() << 10
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

pub struct Parties {
    program: String,
    folder: PathBuf,
    pub sender: Server,
    pub helper: Server,
}

impl Parties {
    /// Serves alice, with the keys in `folder`. `flags` are the sender's, and name the database.
    #[allow(dead_code, reason = "the benchmark names its build")]
    pub fn start(folder: &Path, flags: &str) -> Self {
        Self::of(VOT, folder, flags)
    }

    /// The same with any build of `vot`.
    pub fn of(program: &str, folder: &Path, flags: &str) -> Self {
        let start = |name, flags: &str| {
            Server::start(command(program, folder, &format!("{name} --listen 127.0.0.1:0 {flags}")))
        };
        let helper = start("helper", "--identity helper --sender-cert sender.crt");
        let keys = "--identity sender --helper-cert helper.crt --allow alice.crt";
        let sender = start("serve", &format!("{keys} --helper {} {flags}", helper.address));
        Self { program: program.to_owned(), folder: folder.to_owned(), sender, helper }
    }

    pub fn fetch(&self, flags: &str) -> Command {
        let arguments = fetch_from(&self.sender.address, &self.helper.address, flags);
        command(&self.program, &self.folder, &arguments)
    }
}

/// The arguments with which alice fetches.
pub fn fetch_from(sender: &str, helper: &str, flags: &str) -> String {
    let keys = "--identity alice --sender-cert sender.crt --helper-cert helper.crt";
    format!("fetch {keys} --sender {sender} --helper {helper} {flags}")
}
