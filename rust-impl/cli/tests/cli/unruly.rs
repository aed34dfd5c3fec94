//! `vot conform` on adapters that break the protocol.

use serde_json::json;
use test_support::Sandbox;

use crate::conform::{Run, conform, sandbox};

/// Runs a shell script as the adapter. Each of its processes holds a pipe of ours, which `cat`
/// reads to the end: one that is left running fails the test.
#[track_caller]
fn run(sandbox: &Sandbox, flags: &str, script: &str) -> Run {
    sandbox.write("adapter", script);
    sandbox.ok("rm -f held; mkfifo held");
    let mut watcher = sandbox.shell("timeout 50 cat held").spawn().unwrap();
    let run = conform(sandbox, &format!("{flags} -- sh adapter 3> held"));
    assert!(watcher.wait().unwrap().success(), "left running: {script}");
    run
}

#[track_caller]
fn assert_verdicts(flags: &str, cases: &[(&str, &str, &str)]) {
    let sandbox = sandbox();
    for (script, flag, words) in cases {
        let run = run(&sandbox, flags, script);
        let text = run.text.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(run.json["error"]["flag"] == *flag && text.contains(words), "{script}: {text}");
    }
}

#[test]
fn an_adapter_that_ends_early() {
    assert_verdicts(
        "",
        &[
            ("exit 0", "crash", "exited with status 0 before the first reply"),
            (r"printf 'oops\033[2J\377\n' >&2; exit 3", "crash", r"| oops\u{1b}[2J\xff"),
            ("read line; echo {}; kill -KILL $$", "crash", "killed by SIGKILL after reply 1"),
            ("read line; printf '{\"mess'", "crash", "unfinished: `{\"mess`"),
            ("sleep 99 & exit 4", "crash", "status 4"),
            ("exec sleep 99 >&-", "closed-output", "closed its standard output"),
        ],
    );
}

#[test]
fn an_adapter_that_stalls() {
    assert_verdicts(
        "--timeout 0.6",
        &[
            ("trap '' TERM; sleep 99 & sleep 99", "hang", "has not read the request"),
            ("read line; sleep 99", "hang", "stuck"),
            ("read line; printf {}; sleep 99", "hang", "End each reply with a line feed"),
            ("read line; yes flood >&2", "hang", "| flood"),
            ("sed 's/.*/{}/'", "no-flush", "does not flush"),
        ],
    );
    let drip = "while read line; do sleep 0.1; echo {}; done";
    assert_verdicts("--time-limit 0.5", &[(drip, "too-slow", "--time-limit")]);
}

#[test]
fn an_adapter_that_prints_something_else() {
    assert_verdicts(
        "--timeout 20",
        &[
            ("echo Welcome; exec vot adapter", "garbage", "`Welcome`"),
            (r#"printf '{"error":"\377"}\n'; sleep 99"#, "garbage", "not UTF-8"),
            ("echo []; sleep 99", "garbage", "not a JSON object"),
            ("yes", "garbage", "`y`"),
            ("yes {}", "extra-reply", "more replies"),
            ("vot adapter | stdbuf -oL sed p", "extra-reply", "more replies"),
            ("sh few; echo {}", "extra-reply", "more replies"),
            ("yes '        '", "flood", "32 MiB"),
            ("cat /dev/zero", "flood", "32 MiB"),
            (r"yes {}, | head -n 99999 | tr -d '\n'; echo", "flood", "too many values"),
        ],
    );
}

#[test]
fn a_large_request_that_is_not_read_does_not_block() {
    let sandbox = sandbox();
    let request = json!({"op": "other", "messages": ["ab".repeat(1 << 20)]});
    let vector = json!({"id": "large", "request": request, "reply": {"error": ""}});
    sandbox.write("large", vector.to_string());
    // Stops reading at the first long run of that byte.
    let script = r#"python3 -c '
import sys, time
while "ab" * 999 not in (part := sys.stdin.readline(4096)):
    if part.endswith("\n"):
        print("{\"unsupported\": true}", flush=True)
time.sleep(99)'"#;
    let run = run(&sandbox, "--vectors large --timeout 2", script);
    assert!(run.text.contains("has not read the request"), "{}", run.text);
}

#[test]
fn a_copy_that_fails_is_shown_with_its_own_standard_error() {
    let script = "mkdir lock || exit 9; exec sh few";
    let run = run(&sandbox(), "", script);
    assert!(run.json["error"]["explanation"].as_str().unwrap().contains("several copies"));
    assert!(run.json["stderr"][0].as_str().unwrap().contains("lock"));
}

#[test]
fn noise_and_lingering_are_no_failure() {
    let script = "trap '' TERM; head -c 9999999 /dev/zero >&2; sh few; sleep 99";
    let run = run(&sandbox(), "", script);
    assert_eq!(run.json["passed"], true);
    assert!(run.text.contains("did not stop when its input ended"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_child_that_leaves_the_group_is_killed_too() {
    let script = "mkfifo left; setsid sh -c 'sleep 99 & echo > left; wait' & read line < left";
    assert_verdicts("", &[(script, "crash", "status 0")]);
}

#[test]
fn a_signal_ends_the_adapter_first() {
    let sandbox = sandbox();
    for (signal, status) in [("INT", "130\n"), ("TERM", "143\n")] {
        sandbox.write("adapter", format!("sleep 99 & kill -{signal} $PPID; sleep 99"));
        let script = "{ vot conform --json json -- sh adapter 3>&1 || echo $?; } 2> /dev/null \
                      | timeout 50 cat; test ! -e json";
        assert_eq!(sandbox.ok(script), status.as_bytes());
    }
}
