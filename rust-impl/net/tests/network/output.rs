//! The receiver's flags decide what is written, and nothing unfinished is left or shown to others.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use verified_ot::{Database, DefaultRng};
use verified_ot_two_party::records::{self, Protocol, Terms};

use crate::harness::wire::{Party, Type, numbers};
use crate::harness::*;

const FIXED: u8 = 1;
const LINES: u8 = 2;
const FILES: u8 = 3;

#[track_caller]
fn shows(folder: &Path, script: &str, expected: &[u8]) {
    Process::shell(folder, script).finish().printed(expected);
}

/// Serves the folder of the two files `ant` and `bee`.
fn serving_files(flags: &str) -> Cluster {
    let mut cluster = Cluster::serving("for now", &format!("--allow-anyone --max-picks 2 {flags}"));
    shows(cluster.folder(), "rm db; mkdir db; printf ant > db/a; printf bee > db/b", b"");
    cluster.restart(Party::Sender);
    cluster
}

#[test]
fn the_name_decides_between_a_file_and_a_folder() {
    let lines = Cluster::serving("ant\nbee\n", "--allow-anyone --max-picks 2");
    let fixed = Cluster::serving("antbee", "--allow-anyone --max-picks 2 --record-size 3");
    for (cluster, kind, end) in
        [(lines, "lines", "\n"), (fixed, "fixed", ""), (serving_files(""), "files", "")]
    {
        for flags in [
            "helix --pick 1 --out one",
            &format!("priority --pick 1,0 --kind {kind} --out both"),
            "priority --pick 1,0 --out new/",
            "helix --pick 1 --out out",
        ] {
            cluster.fetch(&format!("--protocol {flags}")).printed(b"");
        }
        let expected = format!("bee{end}bee{end}ant{end}antbeebee0\n1\n");
        shows(cluster.folder(), "cat one both new/0 new/1 out/1; ls -A new", expected.as_bytes());
    }
}

#[test]
fn a_kind_that_was_not_asked_for_is_refused_whatever_the_picks_and_costs_nothing() {
    let cluster = serving_files("--max-transfers 1");
    for picks in ["0", "1,0", "7,8,9"] {
        let fetch = |flags| cluster.fetch(&format!("--protocol priority --pick {picks} {flags}"));
        fetch("--out out/got").refused("the sender offers files, and --out names one file");
        fetch("--kind lines").refused("the sender offers files, and --kind asks for others");
    }
    assert_eq!(cluster.output_files(), [""; 0]);
    cluster.fetch("--protocol priority --pick 1,0").printed(b"beeant");

    for (kind, flags) in [(FILES, "--out out/got"), (FIXED, "--kind lines")] {
        let played = Played::new(&format!("--protocol popf --pick 1 {flags}"));
        played.receiver.send(Type::TwoPartyOffer, &offer(kind));
        assert_eq!(played.receiver.next(), None);
        let Played { mut fetch, .. } = played;
        fetch.finish().refused("the sender offers");
    }
}

/// Two messages of four bytes, and one pick.
fn offer(kind: u8) -> Vec<u8> {
    [numbers(&[2, 4]), vec![kind], numbers(&[1])].concat()
}

#[test]
fn a_line_with_an_lf_is_refused_once_the_sender_is_gone() {
    let database = Database::records(b"anta\nb", &[3, 6]).unwrap();
    let terms = Terms::new(Protocol::Popf, database.shape(), 1).unwrap();
    let fetch = |flags| {
        let mut played = Played::new(&format!("--protocol popf {flags}"));
        let (peer, rng) = (&played.receiver, &mut DefaultRng::new().unwrap());
        peer.send(Type::TwoPartyOffer, &offer(LINES));
        peer.expect(Type::TwoPartyRequest);
        let (sender, opening) = records::Sender::new(terms, peer.session(), database, rng).unwrap();
        peer.send(Type::Data, &opening);
        let mut ciphertexts = sender.answer(&peer.expect(Type::Data)).unwrap();
        peer.send(Type::Data, ciphertexts.next_chunk(&mut [0; 8]).unwrap().unwrap());
        assert_eq!(peer.next(), None);
        played.fetch.finish()
    };
    fetch("--pick 0").printed(b"ant\n");
    let outcome = fetch("--pick 1");
    outcome.failed("a line has an LF in it");
    assert!(outcome.stderr.contains("do not tell the sender or fetch again"));
    assert!(fetch("--pick 2").stderr.contains("fetching again could give your picks away"));
}

#[test]
fn picks_that_do_not_fit_come_with_a_warning() {
    let cluster = Cluster::usual();
    for picks in ["0,4", "0,1,2,3"] {
        let outcome =
            cluster.fetch(&format!("--identity alice --protocol priority --pick {picks}"));
        assert!(outcome.stderr.contains("fetching again could give"), "{}", outcome.stderr);
    }
}

#[test]
fn a_terminal_gets_no_control_characters() {
    let line = ["é\tहिंदी \\ \x1b[2J\x07\r\u{9b}".as_bytes(), b"\x9b.\n"].concat();
    let cluster = Cluster::serving([&line[..], b"2\n3\n"].concat(), "--allow-anyone");
    let flags = "--protocol helix --pick 0";
    cluster.fetch(flags).printed(&line);
    let fetch = Cluster::fetch_arguments(cluster.sender.address, cluster.helper.address, flags);
    let in_terminal = "python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' sh -c";
    for place in ["", "--out /dev/tty > /dev/null"] {
        let script = format!("{in_terminal} 'vot {fetch} {place} 2> log'");
        let shown = "é\tहिंदी \\ \\u{1b}[2J\\u{7}\\r\\u{9b}\\x9b.\r\n";
        shows(cluster.folder(), &script, shown.as_bytes());
    }
}

#[test]
fn each_party_of_a_circuit_may_split_its_own_result() {
    let folder = furnished(b"0 7\n2 5 2\n2 5 2\n");
    let circuit = "circuit db --ot popf --msb-first";
    let keys = |own, peer| format!("--identity {own} --peer-cert {peer}.crt");
    let flags = format!("{circuit} --garbler 13 {}", keys("sender", "alice"));
    let mut garbler = listen(folder.path(), &flags);
    let (address, keys) = (garbler.address, keys("alice", "sender"));
    let flags = format!("{circuit} --evaluator 1 --split-outputs --connect {address} {keys}");
    Process::vot(folder.path(), &flags).finish().printed(b"13\n1\n");
    garbler.finish().printed(b"4d\n");
}

/// A fetch that has written part of its output, and waits for the rest.
struct Halfway {
    fetch: Child,
    cluster: Cluster,
    _door: Door,
    /// Facing the receiver, and the last frame that is due there.
    rest: (Peer, Vec<u8>),
}

impl Halfway {
    /// The helper's frames pass through here. `python` sets the signals that `vot` inherits.
    fn new(python: &str, out: &str) -> Self {
        let (cluster, door) = (Cluster::usual(), Door::new());
        let connections = door.intercept();
        let flags = format!("{PRIORITY} --out {out}");
        let arguments = Cluster::fetch_arguments(cluster.sender.address, door.address, &flags);
        let start = format!(
            "import os, sys; from signal import *; os.umask(0o22)\n\
             for name in SIGHUP, SIGINT, SIGTERM: signal(name, SIG_DFL)\n\
             {python}\nos.execv(sys.argv[1], sys.argv[1:])"
        );
        let mut command = Command::new("python3");
        command.args(["-c", &start, env!("CARGO_BIN_EXE_vot")]).args(arguments.split(' '));
        let fetch = command.current_dir(cluster.folder()).spawn().unwrap();

        let tls = tls::server(tls::Identity::of("helper"), &[tls::HYBRID]);
        let receiver = Peer::handshake(tls, connections.recv_timeout(PATIENCE).unwrap()).unwrap();
        let helper = Peer::connect(cluster.helper.address, None);
        let down = [Type::Ticket, Type::Terms].map(|kind| (&helper, &receiver, kind));
        let up = [Type::Count, Type::Data].map(|kind| (&receiver, &helper, kind));
        for (from, to, kind) in [&down[..], &up, &[(&helper, &receiver, Type::Data)]].concat() {
            to.send(kind, &from.expect(kind));
        }
        let rest = (receiver, helper.expect(Type::Data));
        let halfway = Self { fetch, cluster, _door: door, rest };
        until(|| halfway.staged().iter().any(|path| bytes_in(path) >= 1 << 15));
        halfway
    }

    fn staged(&self) -> Vec<PathBuf> {
        let names = self.cluster.output_files().into_iter();
        let staged = names.filter(|name| name.starts_with(".vot-"));
        staged.map(|name| self.cluster.folder().join("out").join(name)).collect()
    }

    fn signal(&self, signal: i32) {
        shows(self.cluster.folder(), &format!("kill -{signal} {}", self.fetch.id()), b"");
    }

    fn end(&mut self) -> std::process::ExitStatus {
        until(|| self.fetch.try_wait().unwrap().is_some());
        self.fetch.wait().unwrap()
    }
}

fn bytes_in(path: &Path) -> u64 {
    match fs::read_dir(path) {
        Ok(entries) => entries.flatten().map(|entry| bytes_in(&entry.path())).sum(),
        Err(_) => fs::metadata(path).map_or(0, |metadata| metadata.len()),
    }
}

#[track_caller]
fn until(mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < PATIENCE, "a hang");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn unfinished_output_is_private_and_a_signal_removes_it() {
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        in_parallel(4, &["out/new", "out/old", "out/new/", "out"], |out| {
            let mut halfway = Halfway::new("open('out/old', 'w').write('old')", out);
            for path in halfway.staged() {
                assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o077, 0);
            }
            halfway.signal(signal);
            assert_eq!(halfway.end().signal(), Some(signal));
            shows(halfway.cluster.folder(), "ls -A out; cat out/old", b"old\nold");
        });
    }
}

#[test]
fn a_signal_that_was_ignored_stays_so() {
    let mut halfway = Halfway::new("signal(SIGHUP, SIG_IGN)", "out/got");
    halfway.signal(SIGHUP);
    halfway.rest.0.send(Type::Data, &halfway.rest.1);
    assert_eq!(halfway.end().code(), Some(0));
    shows(halfway.cluster.folder(), "cat out/got", &records(&[3, 0, 2]));
}
