//! The evaluator's labels, by an OT with no helper.

use verified_ot::rand_core::TryCryptoRng;
use verified_ot_two_party::pairs::{Receiver, Sender, Terms};
use verified_ot_yao::LABEL_BYTES;
use zeroize::Zeroizing;

use super::Ot;
use crate::link::Link;
use crate::{Error, Party};

const NO_HELPER: &str = "only Supersonic has no rounds, and it has a helper";

pub fn send(
    evaluator: &mut Link,
    ot: Ot,
    pairs: &[u8],
    rng: &mut (impl TryCryptoRng + ?Sized),
) -> Result<(), Error> {
    let (protocol, most) = ot.in_rounds().expect(NO_HELPER);
    let refusal = |error| Party::Evaluator.blamed_for(error);
    for (round, pairs) in (0u32..).zip(pairs.chunks(most * 2 * LABEL_BYTES)) {
        let count = pairs.len() / (2 * LABEL_BYTES);
        let terms = Terms::new(protocol, count, LABEL_BYTES).map_err(refusal)?;
        let session = evaluator.session(&round.to_be_bytes());
        let (sender, offer) = Sender::new(terms, session, rng).map_err(refusal)?;
        evaluator.send_data(&offer)?;
        let query = evaluator.receive_bytes(terms.query_len())?;
        evaluator.send_data(&sender.answer(&query, pairs, rng).map_err(refusal)?)?;
    }
    Ok(())
}

pub fn receive(
    garbler: &mut Link,
    ot: Ot,
    choices: &[bool],
    rng: &mut (impl TryCryptoRng + ?Sized),
) -> Result<Zeroizing<Vec<u8>>, Error> {
    let (protocol, most) = ot.in_rounds().expect(NO_HELPER);
    let refusal = |error| Party::Garbler.blamed_for(error);
    let mut chosen = Zeroizing::new(Vec::with_capacity(choices.len() * LABEL_BYTES));
    for (round, choices) in (0u32..).zip(choices.chunks(most)) {
        let terms = Terms::new(protocol, choices.len(), LABEL_BYTES).map_err(refusal)?;
        let session = garbler.session(&round.to_be_bytes());
        let offer = garbler.receive_bytes(terms.offer_len())?;
        let (receiver, query) =
            Receiver::new(terms, session, choices, &offer, rng).map_err(refusal)?;
        garbler.send_data(&query)?;
        let answer = garbler.receive_bytes(terms.answer_len())?;
        chosen.extend_from_slice(&receiver.finish(&answer).map_err(refusal)?);
    }
    Ok(chosen)
}
