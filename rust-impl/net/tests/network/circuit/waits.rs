//! A peer that is slow, or late.

use std::net::{TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

use super::{SUM, Table, X, Y, bristol, through};
use crate::harness::*;

/// The tables take ten seconds, all of which the garbler spends waiting for the result.
#[test]
fn steady_progress_is_no_stall() {
    in_parallel(2, &["iknp", "supersonic"], |&ot| {
        let (table, door) = (Table::new(), Door::new());
        table.write("add", &bristol::adder(2000));
        let (helper, _) = table.helper("sender");
        let ot = if ot == "supersonic" { through(helper.address) } else { format!("--ot {ot}") };
        let mut garbler = table.garbler(&format!("{X} {ot} {IMPATIENT}"));
        door.lead_slowly_to(garbler.address);
        let evaluated = table.evaluator(door.address, &format!("{Y} {ot} {IMPATIENT}")).finish();
        for party in [evaluated, garbler.finish()] {
            party.printed(&[&[b'0'; 498], SUM].concat());
        }
    });
}

#[test]
#[cfg(target_os = "linux")]
fn an_evaluator_waits_for_its_garbler_to_listen() {
    // Nothing else listens on this loopback address, so the port stays free.
    let address = TcpListener::bind("127.0.0.77:0").unwrap().local_addr().unwrap();
    let table = Table::new();
    let mut evaluator = table.evaluator(address, Y);
    thread::sleep(Duration::from_secs(1));
    let garbler = format!("circuit {X} --identity sender --peer-cert alice.crt --listen {address}");
    let mut garbler = Server::start(table.0.vot(&garbler));
    evaluator.finish().printed(SUM);
    garbler.finish().printed(SUM);
}

#[test]
fn an_evaluator_whose_garbler_never_listens_says_so() {
    // The near end of a connection holds a port on which nobody listens.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let holder = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let table = Table::new();
    let mut evaluator = table.evaluator(holder.local_addr().unwrap(), &format!("{Y} --timeout 1"));
    evaluator.finish().failed("the garbler cannot be reached");
}
