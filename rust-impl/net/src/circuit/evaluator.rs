//! The evaluator's steps.

use std::time::{Duration, Instant};

use verified_ot::rand_core::TryCryptoRng;
use verified_ot_yao::{Evaluator, LABEL_BYTES, TABLE_BYTES};
use zeroize::Zeroizing;

use super::{Agreement, Computation, Links, refusal, rounds, supersonic};
use crate::frame::Frame;
use crate::{Error, Party};

pub fn run(
    computation: &Computation,
    links: &mut Links,
    input: &[bool],
    rng: &mut (impl TryCryptoRng + ?Sized),
) -> Result<(Vec<bool>, Duration), Error> {
    let &Computation { circuit, agreement, .. } = computation;
    let (what, given, expected) =
        ("bits from the evaluator", input.len(), circuit.evaluator_inputs());
    if given != expected {
        return Err(refusal(verified_ot_yao::Error::WrongCount { what, given, expected }));
    }
    let theirs = links.peer.receive(Agreement::stated_in)?;
    // Even if they differ, so that the garbler can say how.
    links.peer.send(Frame::Circuit(agreement))?;
    agreement.check(Party::Garbler, theirs)?;

    let chosen = match &computation.helper {
        _ if input.is_empty() => Zeroizing::default(),
        Some(helper) => supersonic::receive(links, helper, input, rng)?,
        None => rounds::run(&mut links.peer, agreement.ot, None, Some(input), rng)?,
    };

    let start = Instant::now();
    let sent = links.peer.receive_bytes(circuit.garbler_inputs() * LABEL_BYTES)?;
    let mut evaluator = Evaluator::new(circuit, &sent, &chosen).map_err(refusal)?;
    drop((sent, chosen));
    links.peer.receive_list(circuit.tables(), TABLE_BYTES, |tables| {
        evaluator.absorb(tables).expect("the list has the circuit's tables");
        Ok(())
    })?;
    let result = evaluator.finish(&links.receive_bits(circuit.outputs())?).map_err(refusal)?;
    let tables_time = start.elapsed();
    links.send_bits(&result)?;
    links.peer.expect(Frame::Done)?;
    Ok((result, tables_time))
}
