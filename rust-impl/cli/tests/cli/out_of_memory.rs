//! Whichever allocation fails, a command ends with a message and exit code 1.

use test_support::bristol::adder;

use crate::sandbox::Sandbox;

/// Raises the cap on the data of `vot arguments` until it succeeds.
#[track_caller]
fn sweep(sandbox: &Sandbox, arguments: &str, step_kib: usize) {
    let files = sandbox.ok("ls -A");
    for (failures, kib) in (2048..256 << 10).step_by(step_kib).enumerate() {
        let output = sandbox.run(&format!("ulimit -d {kib}; vot {arguments}"));
        if output.status.success() {
            return assert!(failures > 0, "{arguments} needs too little for this test");
        }
        let stderr = String::from_utf8_lossy(&output.stderr);
        let last = stderr.lines().last().unwrap_or_default();
        assert_eq!(output.status.code(), Some(1), "{arguments} in {kib} KiB: {stderr}");
        assert!(last.starts_with("vot: ") && last.contains("memory"), "{kib} KiB: {stderr}");
        assert_eq!(sandbox.ok("ls -A"), files, "{arguments} in {kib} KiB");
    }
    panic!("{arguments} never succeeds");
}

#[test]
fn run() {
    sweep(&Sandbox::new(), "run --db words --protocol rlwe-iknp --pick 1 --out got", 6 << 10);
}

#[test]
fn circuit() {
    let sandbox = Sandbox::new();
    sandbox.write("add", adder(8000));
    sweep(&sandbox, "circuit add --ot iknp --garbler 1 --evaluator 2", 512);
}

#[test]
fn adapter() {
    let sandbox = Sandbox::new();
    let message = "ab".repeat(1 << 20);
    sandbox.write(
        "ask",
        format!(r#"{{"op":"tbcs","bits":"1","messages":["{message}","{message}"]}}"#),
    );
    sweep(&sandbox, "adapter < ask", 2 << 10);
}
