//! The garbler's steps.

use std::time::{Duration, Instant};

use verified_ot::rand_core::TryCryptoRng;
use verified_ot_yao::{Garbler, TABLE_BYTES};

use super::{Agreement, Computation, Links, refusal, rounds, supersonic};
use crate::frame::Frame;
use crate::link::group_buffer;
use crate::{Error, Party};

pub fn run(
    computation: &Computation,
    links: &mut Links,
    input: &[bool],
    rng: &mut (impl TryCryptoRng + ?Sized),
) -> Result<(Vec<bool>, Duration), Error> {
    let &Computation { circuit, agreement, identity, .. } = computation;
    links.peer.send(Frame::Circuit(agreement))?;
    agreement.check(Party::Evaluator, links.peer.receive(Agreement::stated_in)?)?;

    let (mut garbler, labels) = Garbler::new(circuit, input, rng).map_err(refusal)?;
    match &computation.helper {
        _ if labels.pairs.is_empty() => {}
        Some(helper) => supersonic::send(links, helper, identity, &labels.pairs)?,
        None => _ = rounds::run(&mut links.peer, agreement.ot, Some(&labels.pairs), None, rng)?,
    }

    let start = Instant::now();
    links.peer.send_data(&labels.own)?;
    drop(labels);
    let mut buffer = group_buffer(circuit.tables(), TABLE_BYTES)?;
    while let Some(tables) = garbler.next_tables(rng, &mut buffer).map_err(refusal)? {
        links.peer.send_data(tables)?;
    }
    links.send_bits(&garbler.finish().map_err(refusal)?)?;
    let result = links.receive_bits(circuit.outputs())?;
    let tables_time = start.elapsed();
    links.peer.send(Frame::Done)?;
    Ok((result, tables_time))
}
