//! The receiver's flags decide what is written, and nothing unfinished is left or shown to others.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use verified_ot::{Database, DefaultRng};
use verified_ot_two_party::records::{self, Protocol, Terms};

use crate::harness::wire::{FILES, FIXED, LINES, Type, two_party_offer};
use crate::harness::*;

/// Serves the folder of the two files `ant` and `bee`.
fn serving_files(flags: &str) -> Cluster {
    let sandbox = furnished_with_files("printf ant > a; printf bee > b");
    Cluster::new(sandbox, &format!("--allow-anyone --max-picks 2 {flags}"), "")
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
        cluster
            .sandbox
            .run("cat one both new/0 new/1 out/1; ls -A new")
            .printed(expected.as_bytes());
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
        let mut played = Played::new(&format!("--protocol popf --pick 1 {flags}"));
        played.receiver.send(Type::TwoPartyOffer, &two_party_offer(2, 4, kind, 1));
        assert_eq!(played.receiver.next(), None);
        played.fetch.finish().refused("the sender offers");
    }
}

#[test]
fn a_line_with_an_lf_is_refused_once_the_sender_is_gone() {
    let database = Database::records(b"anta\nb", &[3, 6]).unwrap();
    let terms = Terms::new(Protocol::Popf, database.shape(), 1).unwrap();
    let fetch = |flags| {
        let mut played = Played::new(&format!("--protocol popf {flags}"));
        let (peer, rng) = (&played.receiver, &mut DefaultRng::new().unwrap());
        peer.send(Type::TwoPartyOffer, &two_party_offer(2, 4, LINES, 1));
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
    let fetch = cluster.arguments(flags);
    let in_terminal = "python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' sh -c";
    for place in ["", "--out /dev/tty > /dev/null"] {
        let script = format!("{in_terminal} 'vot {fetch} {place} 2> log'");
        let shown = "é\tहिंदी \\ \\u{1b}[2J\\u{7}\\r\\u{9b}\\x9b.\r\n";
        cluster.sandbox.run(&script).printed(shown.as_bytes());
    }
}

/// A fetch that has written part of its output, and waits for the last frame.
struct Halfway {
    relay: Relay,
    cluster: Cluster,
}

impl Halfway {
    /// `python` sets the signals that `vot` inherits.
    fn new(python: &str, out: &str) -> Self {
        let script = format!(
            "import os, sys; from signal import *; os.umask(0o22)\n\
             for name in SIGHUP, SIGINT, SIGTERM: signal(name, SIG_DFL)\n\
             {python}\nos.execv(sys.argv[1], sys.argv[1:])"
        );
        let (cluster, mut command) = (Cluster::usual(), Command::new("python3"));
        command.current_dir(cluster.sandbox.join(".")).args(["-c", &script, VOT]);
        let start = |arguments: &str| {
            command.args(arguments.split(' '));
            Process::spawn(command)
        };
        let mut relay = Relay::started_by(start, &cluster, &format!("{PRIORITY} --out {out}"));
        relay.pass(&STEPS[..STEPS.len() - 1]);
        let (halfway, start) = (Self { relay, cluster }, Instant::now());
        while halfway.staged().iter().all(|path| bytes_in(path) < 1 << 15) {
            assert!(start.elapsed() < PATIENCE, "a hang");
            std::thread::sleep(Duration::from_millis(5));
        }
        halfway
    }

    fn staged(&self) -> Vec<PathBuf> {
        let names = self.cluster.output_files().into_iter();
        let staged = names.filter(|name| name.starts_with(".vot-"));
        staged.map(|name| self.cluster.sandbox.join("out").join(name)).collect()
    }
}

fn bytes_in(path: &Path) -> u64 {
    match fs::read_dir(path) {
        Ok(entries) => entries.flatten().map(|entry| bytes_in(&entry.path())).sum(),
        Err(_) => fs::metadata(path).map_or(0, |metadata| metadata.len()),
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
            halfway.relay.fetch.signal(&signal.to_string());
            assert_eq!(halfway.relay.fetch.fatal_signal(), Some(signal));
            halfway.cluster.sandbox.run("ls -A out; cat out/old").printed(b"old\nold");
        });
    }
}

#[test]
fn a_signal_that_was_ignored_stays_so() {
    let mut halfway = Halfway::new("signal(SIGHUP, SIG_IGN)", "out/got");
    halfway.relay.fetch.signal("HUP");
    halfway.relay.finish().printed(b"");
    halfway.cluster.sandbox.run("cat out/got").printed(&records(&[3, 0, 2]));
}
