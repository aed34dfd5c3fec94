//! The README's session in three terminals.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use tempfile::TempDir;

use crate::harness::{Process, Server};

/// The commands run as they stand, except that each port to listen on becomes a free one.
#[test]
fn the_readmes_commands_fetch_three_planets() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let readme = fs::read_to_string(root.join("README.md")).unwrap();
    let section = readme.split("\n## ").find(|text| text.starts_with("Over the network")).unwrap();
    let blocks = section.split("```").filter_map(|block| block.strip_prefix("sh\n"));
    let [keygen, helper, serve, fetch] = blocks.collect::<Vec<_>>()[..] else {
        panic!("the keys and three terminals are four blocks");
    };

    let folder = TempDir::new().unwrap();
    symlink(root.join("examples"), folder.path().join("examples")).unwrap();
    let run = |script: &str| Process::shell(folder.path(), script);
    run(keygen).finish().printed(b"");

    let start = |command: &str| {
        let stated = command.split(' ').skip_while(|&word| word != "--listen").nth(1).unwrap();
        let server = Server::new(run(&format!("exec {}", command.replace(stated, "127.0.0.1:0"))));
        let (stated, real) = (format!(" {stated} "), format!(" {} ", server.address));
        let redirect = move |command: &str| {
            assert!(command.contains(&stated), "{command} lacks{stated}");
            command.replace(&stated, &real)
        };
        (server, redirect)
    };
    let (mut helper, to_helper) = start(helper);
    let (mut sender, to_sender) = start(&to_helper(serve));

    let planets = fs::read_to_string(root.join("examples/planets.txt")).unwrap();
    let picked = [4, 0, 1].map(|pick| planets.split_inclusive('\n').nth(pick).unwrap());
    run(&to_sender(&to_helper(fetch))).finish().printed(picked.concat().as_bytes());
    for server in [&mut sender, &mut helper] {
        server.logs("transfer done");
        server.stop();
    }
}
