//! A garbled circuit in which both inputs and all labels are secret, and only the tables are not.

use verified_ot_yao::{Circuit, Error, Evaluator, Garbler, Gate, TABLE_BYTES};

use crate::Outcome;
use crate::coins::SecretCoins;
use crate::secrets::{expect, secret, sent};

/// Valgrind has no VAES, so this covers the AES-NI path.
pub fn check() -> Outcome<()> {
    let gates = [Gate::And(0, 2), Gate::Xor(1, 3), Gate::Not(4), Gate::And(5, 6)];
    let circuit = Circuit::new(2, 2, &gates, &[6, 7])?;
    expect(0, "a garbled circuit", || run(&circuit))?;
    println!("garbler and evaluator: no secret branch or address");
    Ok(())
}

fn run(circuit: &Circuit) -> Result<(), Error> {
    let coins = &mut SecretCoins(fastrand::Rng::with_seed(1));
    let (mut garbler, labels) = Garbler::new(circuit, &secret(&[true, false]), coins)?;
    let mut evaluator = Evaluator::new(circuit, &labels.own, &labels.pairs[32..96])?;
    while let Some(tables) = garbler.next_tables(coins, &mut [0; 2 * TABLE_BYTES])? {
        evaluator.absorb(&sent(tables))?;
    }
    std::hint::black_box(evaluator.finish(&garbler.finish()?)?);
    Ok(())
}
