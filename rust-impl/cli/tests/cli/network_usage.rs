//! Bad usage of `vot helper`, `vot serve` and `vot fetch`: one line, exit 2, and nobody is called.

use std::io::ErrorKind;
use std::net::TcpListener;

use test_support::parties::{HELPER, fetch_alone, fetch_from};

use crate::with_words;

/// Each case replaces a piece of `arguments`, which are good as they stand, and names the cause to
/// expect. `$PEER` is a port that is taken, and that must get no connection.
#[track_caller]
fn assert_refused(arguments: &str, cases: &[(&str, &str, &str)]) {
    let sandbox = with_words().with_keys();
    let peer = TcpListener::bind("127.0.0.1:0").unwrap();
    peer.set_nonblocking(true).unwrap();
    let vot = format!("PEER={}; timeout 20 vot", peer.local_addr().unwrap());
    for (good, bad, cause) in cases {
        let script = format!("{vot} {}", arguments.replacen(good, bad, 1));
        sandbox.fails(&script, 2, cause);
        assert_eq!(peer.accept().unwrap_err().kind(), ErrorKind::WouldBlock, "{script}");
    }
}

/// The arguments also have what both servers take, and that is tried too.
#[track_caller]
fn assert_server_refuses(arguments: &str, cases: &[(&str, &str, &str)]) {
    let shared = [
        ("--listen 127.0.0.1:0", "", "--listen"),
        ("127.0.0.1:0", "7000", "a host and a port"),
        ("127.0.0.1:0", "127.0.0.1:65536", "a host and a port"),
        ("127.0.0.1:0", "$PEER", "cannot listen"),
        ("--identity ", "--identity no-", "cannot read 'no-"),
        ("--timeout 9", "--timeout 0", "a number of seconds"),
        ("--timeout 9", "--timeout nan", "a number of seconds"),
        ("--timeout 9", "--max-connections 0", "--max-connections"),
        ("--timeout 9", "--max-memory 100", "2M or more"),
        ("--timeout 9", "--min-rate 0", "--min-rate"),
    ];
    let arguments = format!("{arguments} --listen 127.0.0.1:0 --timeout 9");
    assert_refused(&arguments, &[&shared, cases].concat());
}

#[test]
fn helper() {
    assert_server_refuses(
        HELPER,
        &[
            ("--timeout 9", "--max-connections 1", "needs two connections"),
            ("--identity helper", "", "--identity"),
            ("--sender-cert sender.crt", "", "--sender-cert"),
            ("sender.crt", "sender.key", "'sender.key': this is not"),
        ],
    );
}

#[test]
fn serve() {
    assert_server_refuses(
        "serve --identity sender --db words --helper $PEER --helper-cert helper.crt --allow alice.crt",
        &[
            ("--allow alice.crt", "", "--allow-anyone"),
            ("alice.crt", "alice.crt --allow-anyone", "cannot be used with"),
            ("alice.crt", "alice.crt helper.crt", "could read every record"),
            ("alice.crt", "alice.crt carol.crt", "cannot read 'carol.crt'"),
            ("alice.crt", "alice.crt --max-connections-each 0", "--max-connections-each"),
            ("alice.crt", "alice.crt --max-picks 0", "--max-picks"),
            ("alice.crt", "alice.crt --max-transfers many", "--max-transfers"),
            ("--helper-cert helper.crt", "", "--helper-cert"),
            ("--helper $PEER", "", "--helper <ADDR>"),
            ("$PEER", "https://$PEER", "a host and a port"),
            ("words", "missing", "cannot read 'missing'"),
            ("words", "words --record-size 4", "not a multiple"),
        ],
    );
}

#[test]
fn fetch() {
    assert_refused(
        &fetch_from("$PEER", "$PEER", "--identity alice --protocol priority --pick 4,0"),
        &[
            ("--protocol priority", "", "--protocol"),
            ("priority", "popf", "takes no helper"),
            ("priority", "helix", "exactly one pick"),
            ("priority", "supersonic", "exactly one pick"),
            ("--pick 4,0", "", "--pick"),
            ("4,0", "4,0,4", "name each record once"),
            ("4,0", "4,x", "'x'"),
            ("4,0", "268435456", "out of range"),
            ("--pick 4,0", "--pick-file missing", "cannot read 'missing'"),
            ("4,0", "4 --entropy missing", "cannot read 'missing'"),
            ("4,0", "4 --pads none", "possible values: full, seed"),
            ("4,0", "4 --timeout 1m", "a number of seconds"),
            ("$PEER", "localhost", "a host and a port"),
            ("--helper $PEER", "", "--helper"),
            ("helper.crt", "sender.crt", "check --sender-cert and --helper-cert"),
            ("alice", "carol", "cannot read 'carol.key'"),
        ],
    );
}

#[test]
fn fetch_with_no_helper() {
    assert_refused(
        &fetch_alone("$PEER", "--protocol popf --pick 4,0"),
        &[
            ("popf", "priority", "needs a helper"),
            ("4,0", "4,0 --pads full", "leave out --pads"),
            ("4,0", "4,0,4", "name each record once"),
            ("4,0", "268435456", "out of range"),
            ("4,0", "$(seq -s, 257)", "limit of 256"),
            ("popf --pick 4,0", "iknp --pick $(seq -s, 8193)", "limit of 8192"),
        ],
    );
}
