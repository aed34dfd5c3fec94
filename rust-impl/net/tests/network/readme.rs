//! The README's sessions. The commands run as they stand, except that each port to listen on
//! becomes a free one.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use crate::harness::{Sandbox, Server, VOT};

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
fn prepare() -> Sandbox {
    let sandbox = Sandbox::of(VOT);
    symlink(root().join("examples"), sandbox.join("examples")).unwrap();
    let [keygen, _, _, _] = blocks("Over the network");
    sandbox.run(&keygen).printed(b"");
    sandbox
}

/// Also returns what points a later command at the server's real port.
fn start(sandbox: &Sandbox, command: &str) -> (Server, impl Fn(&str) -> String + use<>) {
    let stated = command.split(' ').skip_while(|&word| word != "--listen").nth(1).unwrap();
    let script = format!("exec {}", command.replace(stated, "127.0.0.1:0"));
    let server = Server::start(sandbox.shell(&script));
    let (stated, real) = (format!(" {stated} "), format!(" {} ", server.address));
    let redirect = move |command: &str| {
        assert!(command.contains(&stated), "{command} lacks{stated}");
        command.replace(&stated, &real)
    };
    (server, redirect)
}

fn fetch_planets(sandbox: &Sandbox, command: &str, servers: impl IntoIterator<Item = Server>) {
    let planets = fs::read_to_string(root().join("examples/planets.txt")).unwrap();
    let picked = [4, 0, 1].map(|pick| planets.split_inclusive('\n').nth(pick).unwrap());
    sandbox.run(command).printed(picked.concat().as_bytes());
    for mut server in servers {
        server.logs("transfer done");
        server.stop();
    }
}

#[test]
fn the_readmes_commands_fetch_three_planets() {
    let (sandbox, [_, helper, serve, fetch]) = (prepare(), blocks("Over the network"));
    let (helper, to_helper) = start(&sandbox, &helper);
    let (sender, to_sender) = start(&sandbox, &to_helper(&serve));
    fetch_planets(&sandbox, &to_sender(&to_helper(&fetch)), [sender, helper]);
}

#[test]
fn the_readmes_commands_fetch_them_without_a_helper() {
    let (sandbox, [serve, fetch]) = (prepare(), blocks("Without a helper"));
    let (sender, to_sender) = start(&sandbox, &serve);
    fetch_planets(&sandbox, &to_sender(&fetch), [sender]);
}

#[test]
fn the_readmes_commands_find_the_richer_millionaire() {
    let (sandbox, [together, garble, evaluate]) = (prepare(), blocks("Computing on secret inputs"));
    sandbox.run(&together).printed(b"1\n");
    let (mut garbler, to_garbler) = start(&sandbox, &garble);
    sandbox.run(&to_garbler(&evaluate)).printed(b"1\n");
    garbler.finish().printed(b"1\n");
}
