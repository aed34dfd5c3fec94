//! Sources of coins that are not random.

use crate::parties::{Parties, fetch_from};
use crate::sandbox::Sandbox;

#[test]
fn a_source_that_would_hang_the_shuffle_is_stopped() {
    let sandbox = Sandbox::with_keys();
    sandbox.sparse("db", 5000);
    let (database, cause) = ("--db db --record-size 1", "is not random");
    let flags = "--protocol priority --pick 1 --out got --entropy";
    sandbox.fails(&format!("vot run {database} {flags} /dev/zero"), 1, cause);
    sandbox.fails(&format!("vot run --db words --explain {flags} /dev/zero"), 1, cause);
    // This word is 2^31, which is first rejected at the sixth draw.
    let stuck = r"yes aaa 2>&- | tr 'a\n' '\0\200' 2>&-";
    sandbox.fails(&format!("{stuck} | vot run {database} {flags} /dev/stdin"), 1, cause);

    let Parties { sender, helper, .. } = Parties::start(sandbox.path(), database);
    let fetch = fetch_from(&sender.address, &helper.address, flags);
    sandbox.fails(&format!("vot {fetch} /dev/zero"), 1, cause);
}

#[test]
fn zeros_that_the_spec_gets_through_still_make_a_transfer() {
    let sandbox = Sandbox::new();
    // The pads are longer than a stuck shuffle gets.
    sandbox.sparse("db", 2 * 5_000_000);
    for flags in ["helix", "priority", "priority --pads seed"] {
        let get = "vot run --db db --record-size 5000000 --pick 1 --entropy /dev/zero --protocol";
        assert!(sandbox.ok(&format!("{get} {flags}")) == [0; 5_000_000], "{flags}");
    }
    // A regular file may stall for as long as it likes, and a pipe for a while.
    sandbox.sparse("db", 5000);
    for (zeros, source) in [(5_000_000, "< coins"), (4_000_000, "")] {
        let mut rng = fastrand::Rng::with_seed(1);
        let coins = std::iter::repeat_n(0, zeros).chain((0..30_000).map(|_| rng.u8(..)));
        sandbox.write("coins", Vec::from_iter(coins));
        let get = "vot run --db db --record-size 1 --pick 1,0 --entropy /dev/stdin";
        assert_eq!(sandbox.ok(&format!("cat coins 2>&- | {get} {source}")), [0, 0]);
    }
}

#[test]
fn no_other_protocol_draws_again() {
    let sandbox = Sandbox::new();
    sandbox.write("and", "1 3\n1 1 1\n2 1 0 1 2 AND\n");
    let records = ["simplest", "popf", "iknp", "rlwe-iknp"]
        .map(|name| format!("run --db words --pick 1,0 --protocol {name}"));
    let circuits = ["rlwe", "supersonic"]
        .map(|name| format!("circuit and --garbler 1 --evaluator 1 --ot {name}"));
    for command in records.iter().chain(&circuits) {
        let script = format!("head -c 4000000 /dev/zero | vot {command} --entropy /dev/stdin");
        let output = sandbox.run(&script);
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(matches!(output.status.code(), Some(0 | 1)), "{command}: {stderr}");
        assert!(!stderr.contains("ran dry"), "{command}: {stderr}");
    }
}
