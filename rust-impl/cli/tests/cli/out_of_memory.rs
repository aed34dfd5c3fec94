//! Whichever allocation fails, a command ends with a message and exit code 1.

use test_support::bristol::adder;
use test_support::{Outcome, Sandbox};

use crate::with_words;

/// Raises the cap on the data of `vot arguments` until it succeeds.
#[track_caller]
fn sweep(sandbox: &Sandbox, arguments: &str, step_kib: usize) {
    let files = sandbox.ok("ls -A");
    for (failures, kib) in (2048..256 << 10).step_by(step_kib).enumerate() {
        let Outcome { code, stderr, .. } =
            sandbox.run(&format!("ulimit -d {kib}; vot {arguments}"));
        if code == Some(0) {
            return assert!(failures > 0, "{arguments} needs too little for this test");
        }
        let last = stderr.lines().last().unwrap_or_default();
        assert_eq!(code, Some(1), "{arguments} in {kib} KiB: {stderr}");
        assert!(last.starts_with("vot: ") && last.contains("memory"), "{kib} KiB: {stderr}");
        assert_eq!(sandbox.ok("ls -A"), files, "{arguments} in {kib} KiB");
    }
    panic!("{arguments} never succeeds");
}

#[test]
fn run() {
    sweep(&with_words(), "run --db words --protocol rlwe-iknp --pick 1 --out got", 6 << 10);
}

#[test]
fn circuit() {
    let sandbox = with_words();
    sandbox.write("add", adder(8000));
    sweep(&sandbox, "circuit add --ot iknp --garbler 1 --evaluator 2", 512);
}

#[test]
fn adapter() {
    let sandbox = with_words();
    let message = "ab".repeat(1 << 20);
    sandbox.write(
        "ask",
        format!(r#"{{"op":"tbcs","bits":"1","messages":["{message}","{message}"]}}"#),
    );
    sweep(&sandbox, "adapter < ask", 2 << 10);
}
