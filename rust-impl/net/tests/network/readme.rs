//! The README's sessions. The commands run as they stand, except that each port to listen on
//! becomes a free one.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::harness::{Process, Server};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The shell blocks under `heading`.
fn blocks<const N: usize>(heading: &str) -> [String; N] {
    let readme = fs::read_to_string(root().join("README.md")).unwrap();
    let section = readme.split("\n## ").find(|text| text.starts_with(heading)).unwrap();
    let blocks = section.split("```").filter_map(|block| block.strip_prefix("sh\n"));
    Vec::from_iter(blocks.map(str::to_owned)).try_into().unwrap()
}

/// A folder with the examples, and the keys that the README makes.
fn prepare() -> TempDir {
    let folder = TempDir::new().unwrap();
    symlink(root().join("examples"), folder.path().join("examples")).unwrap();
    let [keygen, _, _, _] = blocks("Over the network");
    Process::shell(folder.path(), &keygen).finish().printed(b"");
    folder
}

/// Also returns what points a later command at the server's real port.
fn start(folder: &Path, command: &str) -> (Server, impl Fn(&str) -> String + use<>) {
    let stated = command.split(' ').skip_while(|&word| word != "--listen").nth(1).unwrap();
    let script = format!("exec {}", command.replace(stated, "127.0.0.1:0"));
    let server = Server::new(Process::shell(folder, &script));
    let (stated, real) = (format!(" {stated} "), format!(" {} ", server.address));
    let redirect = move |command: &str| {
        assert!(command.contains(&stated), "{command} lacks{stated}");
        command.replace(&stated, &real)
    };
    (server, redirect)
}

fn fetch_planets(folder: &Path, command: &str, servers: impl IntoIterator<Item = Server>) {
    let planets = fs::read_to_string(root().join("examples/planets.txt")).unwrap();
    let picked = [4, 0, 1].map(|pick| planets.split_inclusive('\n').nth(pick).unwrap());
    Process::shell(folder, command).finish().printed(picked.concat().as_bytes());
    for mut server in servers {
        server.logs("transfer done");
        server.stop();
    }
}

#[test]
fn the_readmes_commands_fetch_three_planets() {
    let (folder, [_, helper, serve, fetch]) = (prepare(), blocks("Over the network"));
    let (helper, to_helper) = start(folder.path(), &helper);
    let (sender, to_sender) = start(folder.path(), &to_helper(&serve));
    fetch_planets(folder.path(), &to_sender(&to_helper(&fetch)), [sender, helper]);
}

#[test]
fn the_readmes_commands_fetch_them_without_a_helper() {
    let (folder, [serve, fetch]) = (prepare(), blocks("Without a helper"));
    let (sender, to_sender) = start(folder.path(), &serve);
    fetch_planets(folder.path(), &to_sender(&fetch), [sender]);
}

#[test]
fn the_readmes_commands_find_the_richer_millionaire() {
    let (folder, [together, garble, evaluate]) = (prepare(), blocks("Computing on secret inputs"));
    Process::shell(folder.path(), &together).finish().printed(b"1\n");
    let (mut garbler, to_garbler) = start(folder.path(), &garble);
    Process::shell(folder.path(), &to_garbler(&evaluate)).finish().printed(b"1\n");
    garbler.finish().printed(b"1\n");
}
