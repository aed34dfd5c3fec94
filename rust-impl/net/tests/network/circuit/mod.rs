//! `vot circuit` in two processes, or three. The garbler is `sender`, and the evaluator `alice`.

mod faults;
mod results;
mod terms;
mod waits;

use std::net::SocketAddr;

use test_support::bristol;

use crate::harness::*;

/// For the garbler and for the evaluator, and what they then print.
const X: &str = "add --garbler 2b7";
const Y: &str = "add --evaluator 3c9";
const SUM: &[u8] = b"680\n";

/// A folder with the keys and `add`, an adder of 10 bits.
struct Table(Sandbox);

impl Table {
    fn new() -> Self {
        let table = Self(furnished(""));
        table.write("add", &bristol::adder(10));
        table
    }

    fn write(&self, name: &str, text: &str) {
        self.0.write(name, text);
    }

    fn garbler(&self, flags: &str) -> Server {
        self.0.listen(&format!("circuit {flags} --identity sender --peer-cert alice.crt"))
    }

    fn connect(&self, garbler: SocketAddr, flags: &str) -> Process {
        self.0.start(&format!("circuit {flags} --connect {garbler}"))
    }

    fn evaluator(&self, garbler: SocketAddr, flags: &str) -> Process {
        self.connect(garbler, &format!("{flags} --identity alice --peer-cert sender.crt"))
    }

    /// Also returns the flags that use it.
    fn helper(&self, sender: &str) -> (Server, String) {
        let helper = self.0.listen(&format!("helper --identity helper --sender-cert {sender}.crt"));
        let flags = through(helper.address);
        (helper, flags)
    }

    /// How the garbler and the evaluator end.
    fn run(&self, garbler: &str, evaluator: &str) -> [Outcome; 2] {
        let mut garbler = self.garbler(garbler);
        let evaluated = self.evaluator(garbler.address, evaluator).finish();
        [garbler.finish(), evaluated]
    }

    /// With the same `flags` on both sides.
    fn add(&self, flags: &str) -> [Outcome; 2] {
        self.run(&format!("{X} {flags}"), &format!("{Y} {flags}"))
    }
}

fn through(helper: SocketAddr) -> String {
    format!("--ot supersonic --helper {helper} --helper-cert helper.crt")
}
