//! Batches of garbled circuits, as in Table 3 of the post-quantum paper. The sender garbles.

use std::path::Path;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use verified_ot::DefaultRng;
use verified_ot_two_party::pairs::{self, Protocol, Terms};
use verified_ot_yao::{Circuit, Evaluator, Garbler, Gate, LABEL_BYTES, TABLE_BYTES};

use crate::link::{Cost, Link, Role, median_costs};

const RUNS: usize = 3;
const CHUNK_BYTES: usize = 2048 * TABLE_BYTES;

/// The two parties' inputs to one circuit.
type Inputs = [Vec<bool>; 2];

pub fn table(link: &mut Link) -> Result<()> {
    link.print("\n| circuit | batch | inputs by RLWE, s | MiB | by its extension, s | MiB | garbling and evaluation, s | MiB |");
    link.print("|---|--:|--:|--:|--:|--:|--:|--:|");
    for (name, circuit) in circuits()? {
        for batch in [1, 10, 100, 1000] {
            let mut seeded = fastrand::Rng::with_seed(1);
            let sizes = [circuit.garbler_inputs(), circuit.evaluator_inputs()];
            let random = |_| sizes.map(|bits| Vec::from_iter((0..bits).map(|_| seeded.bool())));
            let inputs = Vec::from_iter((0..batch).map(random));
            let costs = median_costs(RUNS, || run(link, &circuit, &inputs))?;
            let mebibytes = |cost: Cost| cost.bytes as f64 / f64::from(1 << 20);
            let cells =
                costs.map(|cost| format!(" {:.3} | {:.1} |", cost.seconds, mebibytes(cost)));
            link.print(&format!("| {name} | {batch} |{}", cells.concat()));
        }
    }
    Ok(())
}

/// The Bristol files in `CIRCUITS`, or else random gates in the numbers that AES-128 has.
fn circuits() -> Result<Vec<(String, Circuit)>> {
    let read = |path: &str| {
        let text = fs::read_to_string(path).context(path.to_owned())?;
        let name = Path::new(path).file_stem().unwrap_or_default().display().to_string();
        Ok((name, Circuit::from_bristol(&text).context(path.to_owned())?))
    };
    if let Some(paths) = env::var("CIRCUITS").ok().filter(|paths| !paths.is_empty()) {
        return paths.split_whitespace().map(read).collect();
    }
    let mut seeded = fastrand::Rng::with_seed(1);
    let mut kinds = [vec![Gate::And as fn(_, _) -> _; 6800], vec![Gate::Xor; 25124]].concat();
    kinds.resize(kinds.len() + 1692, |wire, _| Gate::Not(wire));
    seeded.shuffle(&mut kinds);
    let mut recent = |wire: usize| wire - seeded.usize(1..=256);
    let gates = Vec::from_iter((256..).zip(kinds).map(|(at, kind)| kind(recent(at), recent(at))));
    let outputs = Vec::from_iter(gates.len() + 128..gates.len() + 256);
    Ok(vec![("random, the size of AES".to_owned(), Circuit::new(128, 128, &gates, &outputs)?)])
}

/// The costs of sharing the inputs by each OT, and of garbling and evaluating.
fn run(link: &mut Link, circuit: &Circuit, inputs: &[Inputs]) -> Result<[Cost; 3]> {
    let terms = |ot| Terms::new(ot, inputs.len() * circuit.evaluator_inputs(), LABEL_BYTES);
    let [direct, extended] = [terms(Protocol::Rlwe)?, terms(Protocol::RlweIknp)?];
    if link.role == Role::Sender {
        let (_, direct) = link.cost(|link| send_labels(link, direct, circuit, inputs))?;
        let (garblers, extended) =
            link.cost(|link| send_labels(link, extended, circuit, inputs))?;
        return Ok([direct, extended, link.cost(|link| garble(link, garblers))?.1]);
    }
    let (_, direct) = link.cost(|link| receive_labels(link, direct, circuit, inputs))?;
    let (evaluators, extended) =
        link.cost(|link| receive_labels(link, extended, circuit, inputs))?;
    let (results, evaluation) = link.cost(|link| evaluate(link, circuit, evaluators))?;
    for (result, [x, y]) in results.iter().zip(inputs) {
        ensure!(*result == circuit.compute(x, y)?);
    }
    Ok([direct, extended, evaluation])
}

fn send_labels<'c>(
    link: &mut Link,
    terms: Terms,
    circuit: &'c Circuit,
    inputs: &[Inputs],
) -> Result<Vec<Garbler<'c>>> {
    let rng = &mut DefaultRng::new()?;
    let (sender, offer) = pairs::Sender::new(terms, link.session(), rng)?;
    link.send(&offer)?;
    let (mut garblers, mut own, mut pairs) = (Vec::new(), Vec::new(), Vec::new());
    for [x, _] in inputs {
        let (garbler, labels) = Garbler::new(circuit, x, rng)?;
        garblers.push(garbler);
        own.extend(labels.own);
        pairs.extend(&*labels.pairs);
    }
    let answer = sender.answer(&link.receive(terms.query_len())?, &pairs, rng)?;
    link.send(&answer)?;
    link.send(&own).map(|()| garblers)
}

fn receive_labels<'c>(
    link: &mut Link,
    terms: Terms,
    circuit: &'c Circuit,
    inputs: &[Inputs],
) -> Result<Vec<Evaluator<'c>>> {
    let choices = Vec::from_iter(inputs.iter().flat_map(|[_, y]| y).copied());
    let (offer, rng) = (link.receive(terms.offer_len())?, &mut DefaultRng::new()?);
    let (receiver, query) = pairs::Receiver::new(terms, link.session(), &choices, &offer, rng)?;
    link.send(&query)?;
    let chosen = receiver.finish(&link.receive(terms.answer_len())?)?;
    let start = |chosen| {
        let sent = link.receive(circuit.garbler_inputs() * LABEL_BYTES)?;
        Ok(Evaluator::new(circuit, &sent, chosen)?)
    };
    chosen.chunks(circuit.evaluator_inputs() * LABEL_BYTES).map(start).collect()
}

fn garble(link: &mut Link, garblers: Vec<Garbler>) -> Result<()> {
    let (rng, mut buffer) = (&mut DefaultRng::new()?, vec![0; CHUNK_BYTES]);
    garblers.into_iter().try_for_each(|mut garbler| {
        while let Some(tables) = garbler.next_tables(rng, &mut buffer)? {
            link.send(tables)?;
        }
        link.send(&Vec::from_iter(garbler.finish()?.into_iter().map(u8::from)))
    })
}

fn evaluate(link: &mut Link, circuit: &Circuit, all: Vec<Evaluator>) -> Result<Vec<Vec<bool>>> {
    let (mut buffer, total) = (vec![0; CHUNK_BYTES], circuit.tables() * TABLE_BYTES);
    let finish = |mut evaluator: Evaluator| {
        for done in (0..total).step_by(CHUNK_BYTES) {
            let tables = &mut buffer[..CHUNK_BYTES.min(total - done)];
            link.receive_into(tables)?;
            evaluator.absorb(tables)?;
        }
        let decoding = Vec::from_iter(link.receive(circuit.outputs())?.iter().map(|&bit| bit == 1));
        Ok(evaluator.finish(&decoding)?)
    };
    all.into_iter().map(finish).collect()
}
