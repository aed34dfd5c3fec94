//! A large circuit between two `vot circuit` processes.

use test_support::Sandbox;
use test_support::bench::percentile;
use verified_ot_yao::Circuit;

use crate::VOT;
use crate::service::time;

const GATES: usize = 1 << 20;
const RUNS: usize = 9;

/// The garbler's input, and the evaluator's.
const INPUTS: [u128; 2] = [0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835, u128::MAX / 7];

pub fn print() {
    let (sandbox, text) = (Sandbox::of(VOT).with_keys(), bristol());
    sandbox.write("circuit", &text);
    let [x, y] = INPUTS.map(|input| Vec::from_iter((0..128).map(|k| input >> k & 1 == 1)));
    let result = Circuit::from_bristol(&text).unwrap().compute(&x, &y).unwrap();
    let result = result.iter().rfold(0, |number, &bit| 2 * number + u128::from(bit));

    let runs = [(); RUNS].map(|()| run(&sandbox, &format!("{result:032x}\n")));
    let [tables, whole] = [0, 1].map(|column| percentile(runs.map(|run| run[column]), 50));
    println!("### A circuit across two processes: medians of {RUNS}\n");
    println!(
        "| circuit | garbling and evaluation, ms | million gates a second | the evaluator's whole run, ms |"
    );
    println!("|---|--:|--:|--:|");
    let rate = GATES as f64 / tables / 1e3;
    println!("| 2^{} XOR and AND gates | {tables:.0} | {rate:.2} | {whole:.0} |", GATES.ilog2());
}

/// Each gate reads recent wires. One in five is an AND, as in AES.
fn bristol() -> String {
    let mut rng = fastrand::Rng::with_seed(1);
    let gates = (256..256 + GATES).map(|out| {
        // An XOR with the oldest wire in reach keeps the values from dying out.
        let (name, left) = match out % 5 {
            0 => ("AND", out - rng.usize(1..256)),
            _ => ("XOR", out - 256),
        };
        format!("2 1 {left} {} {out} {name}\n", out - rng.usize(1..256))
    });
    format!("{GATES} {}\n2 128 128\n1 128\n\n{}", 256 + GATES, String::from_iter(gates))
}

/// The milliseconds from the garbler's first label until it has the result, and of the evaluator's
/// process, which also reads the file and runs the OTs.
fn run(sandbox: &Sandbox, expected: &str) -> [f64; 2] {
    let [x, y] = INPUTS;
    let flags = "--identity sender --peer-cert alice.crt --stats";
    let mut garbler = sandbox.listen(&format!("circuit circuit --garbler {x:x} {flags}"));
    let flags = format!("--connect {} --identity alice --peer-cert sender.crt", garbler.address);
    let (whole, evaluated) =
        time(sandbox.vot(&format!("circuit circuit --evaluator {y:x} {flags}")));
    let garbled = garbler.finish();
    let last = garbled.stderr.lines().last().unwrap_or_default();
    assert_eq!(garbled.code, Some(0), "{last}");
    assert_eq!([garbled.stdout, evaluated], [expected.as_bytes(); 2]);
    let seconds = last.strip_prefix(&format!("{GATES} tables in ")).expect(last);
    [seconds.trim_end_matches(" s").parse::<f64>().unwrap() * 1e3, whole]
}
