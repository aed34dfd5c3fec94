//! The garbler and the evaluator send the spec's bytes, whatever the size of their chunks.

use ot_spec::circuit::{self, NOT, inputs, wires};
use ot_spec::yao as spec;
use proptest::prelude::*;
use test_support::coins::{Source, any_coins, flat, seeded};
use verified_ot::{Database, Error as Common, batch};
use verified_ot_yao::{Circuit, Error, Evaluator, Garbler, Gate, TABLE_BYTES};
use vot_adapter::{Tape, aes256};

use super::circuits::{bits, for_library, multiplier, random};
use crate::common::pairs::{PROTOCOLS, transfer};

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn yao_sends_the_spec_s_bytes(seed: u64, gates in 0..80usize, buffer in TABLE_BYTES..2000) {
        let mut source = Source::new(seed);
        let plain = random(&mut source.rng, gates);
        let (x, y) = (source.bits(plain.garbler_inputs), source.bits(plain.evaluator_inputs));
        let coins = source.pairs(wires(&plain), 32);
        prop_assert!(spec::valid_run(&plain, &x, &y, &coins));
        let run = spec::run(aes256, &plain, &x, &y, &coins);
        let circuit = for_library(&plain)?;
        prop_assert_eq!(&run.output, &circuit::compute(&plain, &x, &y));
        prop_assert_eq!(&run.output, &circuit.compute(&x, &y)?);

        let is_used = |wire: usize| wire < inputs(&plain) || plain.gates[wire - inputs(&plain)].kind != NOT;
        let used = (0..coins.len()).filter(|&wire| is_used(wire)).map(|wire| coins[wire].clone());
        let rng = &mut Tape { unread: &flat(&Vec::from_iter(used)) };
        let (mut garbler, labels) = Garbler::new(&circuit, &x, rng)?;
        let (sent, chosen) = run.evaluator.labels.split_at(x.len());
        prop_assert_eq!(&labels.own, &sent.concat());
        prop_assert_eq!(&*labels.pairs, &flat(&spec::garble(aes256, &plain, &coins).labels[x.len()..]));

        let (mut buffer, mut tables) = (vec![0; buffer], Vec::new());
        while let Some(chunk) = garbler.next_tables(rng, &mut buffer)? {
            tables.extend(chunk);
        }
        prop_assert!(rng.unread.is_empty());
        prop_assert_eq!(&tables, &run.evaluator.tables.concat().concat());
        prop_assert_eq!(&garbler.finish()?, &run.evaluator.decoding);

        let mut evaluator = Evaluator::new(&circuit, &labels.own, &chosen.concat())?;
        for chunk in tables.chunks(TABLE_BYTES * source.rng.usize(1..20)) {
            evaluator.absorb(chunk)?;
        }
        prop_assert_eq!(evaluator.finish(&run.evaluator.decoding)?, run.output);
    }

    #[test]
    fn the_library_takes_exactly_the_well_formed_circuits(seed: u64, wire in 0..24usize) {
        let rng = &mut Source::new(seed).rng;
        let mut plain = random(rng, 10);
        let gate = &mut plain.gates[rng.usize(..10)];
        match rng.u8(..3) {
            0 => gate.left = wire,
            1 if gate.kind != NOT => gate.right = wire,
            _ => plain.outputs[0] = wire,
        }
        let expected = (!circuit::well_formed(&plain)).then_some(Error::UnsetWire { wire });
        prop_assert_eq!(for_library(&plain).err(), expected);
    }
}

/// `ot` takes the pairs of labels and the choices, and gives the chosen labels.
pub fn compute(
    circuit: &Circuit,
    x: &[bool],
    y: &[bool],
    ot: impl FnOnce(&[u8], &[bool]) -> Vec<u8>,
) -> Result<Vec<bool>, Error> {
    let coins = Source::new(2).bytes(64 * (x.len() + y.len() + circuit.tables()));
    let rng = &mut Tape { unread: &coins };
    let (mut garbler, labels) = Garbler::new(circuit, x, rng)?;
    let mut evaluator = Evaluator::new(circuit, &labels.own, &ot(&labels.pairs, y))?;
    while let Some(tables) = garbler.next_tables(rng, &mut [0; 4096])? {
        evaluator.absorb(tables)?;
    }
    evaluator.finish(&garbler.finish()?)
}

pub fn by_supersonic(pairs: &[u8], choices: &[bool]) -> Vec<u8> {
    let run = || {
        let rng = &mut any_coins();
        let picks = Vec::from_iter(choices.iter().map(|&choice| usize::from(choice)));
        let plan = batch::Plan::supersonic(32, picks.len())?;
        let (mut receiver, q_s, q_t) = batch::Receiver::new(plan, &picks, rng)?;
        let mut sender = batch::Sender::new(Database::fixed(pairs, 32)?, q_s)?;
        let mut helper = batch::Helper::new(q_t)?;
        while let Some(chunk) = receiver.next_pads(rng, &mut [0; 1024])? {
            sender.encrypt(chunk)?;
            helper.absorb(chunk)?;
        }
        let mut reply = helper.finish()?;
        receiver.retrieve(&mut reply).map(|()| reply)
    };
    run().unwrap()
}

#[test]
fn a_multiplier_agrees_with_arithmetic_over_each_ot() -> Result<(), Error> {
    let circuit = for_library(&multiplier(16))?;
    let (x, y, product) = (bits(54321, 16), bits(65000, 16), bits(54321 * 65000, 32));
    assert_eq!(compute(&circuit, &x, &y, by_supersonic)?, product);
    for protocol in PROTOCOLS {
        let ot = |pairs: &[u8], y: &[bool]| transfer(protocol, pairs, y, |_, _| ()).unwrap();
        assert_eq!(compute(&circuit, &x, &y, ot)?, product, "{protocol:?}");
    }
    Ok(())
}

#[test]
fn steps_out_of_turn_or_of_the_wrong_size_are_refused() -> Result<(), Error> {
    let circuit = Circuit::new(1, 1, &[Gate::And(0, 1)], &[2])?;
    let rng = &mut Tape { unread: &[0; 4 * 64] };
    let is_miscount = |error| matches!(error, Some(Error::WrongCount { .. }));
    assert!(is_miscount(Garbler::new(&circuit, &[], rng).err()));
    assert!(is_miscount(Evaluator::new(&circuit, &[0; 32], &[0; 31]).err()));
    assert!(is_miscount(circuit.compute(&[true], &[]).err()));

    let incomplete = Err(Common::Incomplete.into());
    assert_eq!(Garbler::new(&circuit, &[true], rng)?.0.finish(), incomplete);
    let (mut garbler, _) = Garbler::new(&circuit, &[true], rng)?;
    let too_small = Common::BufferTooSmall { unit: 128 }.into();
    assert_eq!(garbler.next_tables(rng, &mut [0; 127]), Err(too_small));
    let dry = garbler.next_tables(rng, &mut [0; 128]).err();
    assert!(matches!(dry, Some(Error::Common(Common::Randomness(_)))));

    let start = || Evaluator::new(&circuit, &[0; 32], &[0; 32]);
    assert_eq!(start()?.finish(&[false]), incomplete);
    let mut evaluator = start()?;
    assert_eq!(evaluator.absorb(&[0; 127]), Err(Common::Ragged { bytes: 127, unit: 128 }.into()));
    assert_eq!(evaluator.absorb(&[0; 256]), Err(Common::TooMuchData.into()));
    evaluator.absorb(&[0; 128])?;
    assert!(is_miscount(evaluator.finish(&[]).err()));
    Ok(())
}
