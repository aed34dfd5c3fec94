//! The theorems that the kernel's parties send the spec's bytes.

use ot_spec::common::bits::{compose, height, leaves};
use ot_spec::common::records::{pad_records, unpad, valid_records};
use ot_spec::common::seed::SEED_BYTES;
use ot_spec::common::tape::{bits_from_tape, draws_from_tape, pads_from_tape};
use ot_spec::three_party::{helix, helix_seeded, priority, priority_seeded};
use verified_ot_kernel::batch::plan::Plan;
use verified_ot_kernel::common::database::{self, Database};
use verified_ot_kernel::common::shape::Shape;

use super::parties::{
    HELIX, PRIORITY, SEEDED_HELIX, SEEDED_PRIORITY, Transfer, WATCHED_PRIORITY, batch,
};
use super::shell::Tape;
use super::transcript::{Case, Transcript, words};
use crate::claim::{Search, gives, hypothesis};
use crate::space::pairs;
use crate::toys::aes;

/// Each size, as n, length and t, in chunks of one, three and all of the messages.
pub(super) fn cases(sizes: &[(usize, usize, usize)]) -> Vec<Case> {
    let mut cases = Vec::new();
    for (&(n, length, t), zeros) in pairs(&Vec::from_iter(sizes), &[0, 12]) {
        for (chunk, first) in pairs(&[1, 3, 2 * n], &[0, n / 2, n - 1]) {
            let picks = (0..t).map(|slot| (first + n - slot) % n).collect();
            cases.push(Case { n, length, picks, chunk, zeros });
        }
    }
    cases
}

/// The claim that `transfer` sends what `spec` does, on the case's messages and tape.
fn refines(transfer: Transfer, case: &Case, spec: &Transcript) -> Search {
    let (bytes, tape) = (case.messages(1).concat(), Tape(case.tape(1)));
    let database = Database::fixed(&bytes, case.length);
    given!(case => spec.is_sent_by(|| transfer(database?, &case.picks, tape, case.chunk)));
    Ok(())
}

/// The last size fills four rows of the scan.
pub fn library_helix_refines() -> Search {
    cases(&[(1, 1, 1), (2, 1, 1), (5, 16, 1), (4, 1025, 1)]).iter().try_for_each(|case| {
        let coins = helix::coins_from_tape(&case.tape(1), case.n, case.length);
        let spec = Transcript::default().and_helix(&case.messages(1), case.picks[0], &coins);
        refines(HELIX, case, &spec)
    })
}

/// With the last size, the watched parties compact and do not scan.
pub fn library_priority_refines() -> Search {
    cases(&[(1, 1, 1), (3, 1, 1), (5, 16, 4), (21, 1, 17)]).iter().try_for_each(|case| {
        let coins = priority::coins_from_tape(&case.tape(1), case.n, case.length);
        let spec = Transcript::default().and_priority(&case.messages(1), &case.picks, &coins);
        refines(PRIORITY, case, &spec)?;
        refines(WATCHED_PRIORITY, case, &spec).map_err(|found| format!("when watched, {found}"))
    })
}

/// With the last size, Priority's receiver follows its picks and makes no map.
pub fn library_seeded_refines() -> Search {
    cases(&[(2, 1, 1), (5, 16, 4), (130, 1, 3)]).iter().try_for_each(|case| {
        refines(SEEDED_HELIX, case, &seeded_helix(case))?;
        refines(SEEDED_PRIORITY, case, &seeded_priority(case))
    })
}

fn seeded_helix(case: &Case) -> Transcript {
    let (tape, e, messages) = (case.tape(1), height(case.n), case.messages(1));
    let (bits, seed) = (bits_from_tape(&tape, e), tape[e..e + SEED_BYTES].to_vec());
    let coins = helix_seeded::Coins { seed, bits };
    hypothesis(helix_seeded::valid_run(&messages, case.picks[0], &coins));
    let run = helix_seeded::run(aes, &messages, case.picks[0], &coins);
    Transcript {
        seed: run.sender.seed,
        q_s: words(&[compose(&run.sender.q_s)]),
        q_t: words(&[compose(&run.helper.q_t)]),
        res_t: run.helper.res_t.concat(),
        res_r: run.receiver.res_r,
        output: run.output,
        ..Transcript::default()
    }
}

fn seeded_priority(case: &Case) -> Transcript {
    let (seed, messages) = (&case.tape(1)[..SEED_BYTES], case.messages(1));
    hypothesis(priority_seeded::valid_run(&messages, &case.picks, seed));
    let run = priority_seeded::run(aes, &messages, &case.picks, seed).expect("the shuffle aborts");
    Transcript {
        seed: run.sender.seed,
        q_t: words(&run.helper.q_t),
        res_t: run.helper.res_t.concat(),
        res_r: run.receiver.res_r.concat(),
        output: run.output.concat(),
        ..Transcript::default()
    }
}

const TRANSFERS: usize = 4;

/// Every transfer of a batch here has the same picks.
pub fn library_batch_refines() -> Search {
    for (case, is_helix) in pairs(&Vec::from_iter(&cases(&[(2, 1, 1), (3, 16, 2)])), &[true, false])
    {
        let (shape, t) = (Shape { count: case.n, length: case.length }, case.picks.len());
        let (plan, picks, spec) = match is_helix {
            true => (Plan::helix(shape, TRANSFERS), &case.picks[..1], helix_batch(case)),
            false => (Plan::priority(shape, t, TRANSFERS), &case.picks[..], priority_batch(case)),
        };
        let (bytes, tape) = (case.messages(TRANSFERS).concat(), Tape(case.tape(TRANSFERS)));
        let database = Database::fixed(&bytes, case.length);
        let kernel = || batch(plan?, database?, &picks.repeat(TRANSFERS), tape, case.chunk);
        given!(TRANSFERS, is_helix, case => spec.is_sent_by(kernel));
    }
    Ok(())
}

/// The tape has the bits of all transfers, and then the pads of all.
fn helix_batch(case: &Case) -> Transcript {
    let (tape, e, width) = (case.tape(TRANSFERS), height(case.n), leaves(case.n));
    let pads = pads_from_tape(&tape[TRANSFERS * e..], TRANSFERS * width, case.length);
    let mut spec = Transcript::default();
    for (k, messages) in case.messages(TRANSFERS).chunks(case.n).enumerate() {
        let (pads, bits) = (pads[k * width..][..width].to_vec(), bits_from_tape(&tape[k * e..], e));
        spec = spec.and_helix(messages, case.picks[0], &helix::Coins { pads, bits });
    }
    spec
}

/// The tape has the draws of all transfers, and then the pads of all.
fn priority_batch(case: &Case) -> Transcript {
    let mut tape = case.tape(TRANSFERS);
    let draws = [(); TRANSFERS].map(|()| {
        let (draws, used) = draws_from_tape(&tape, case.n);
        tape.drain(..used);
        draws
    });
    let pads = pads_from_tape(&tape, TRANSFERS * case.n, case.length);
    let (messages, mut spec) = (case.messages(TRANSFERS), Transcript::default());
    for ((messages, pads), draws) in messages.chunks(case.n).zip(pads.chunks(case.n)).zip(draws) {
        let coins = priority::Coins { pads: pads.to_vec(), draws };
        spec = spec.and_priority(messages, &case.picks, &coins);
    }
    spec
}

/// A record under a pad of zeros is the spec's padded message, and that unpads as in the spec.
pub fn library_records_refine() -> Search {
    let (records, ends) = ([vec![7], vec![], vec![7, 0]], [1, 1, 3]);
    hypothesis(valid_records(&records));
    let bytes = records.concat();
    for (index, message) in pad_records(&records).iter().enumerate() {
        let padded = || {
            let database = Database::records(&bytes, &ends).ok()?;
            let mut pad = vec![0; database.shape.length];
            database.encrypt(index, &mut pad);
            Some(pad)
        };
        given!(records, index => gives("the message", padded, Some(message.clone())));
        let record = unpad(message);
        given!(message => gives("the record", || database::unpad(message), Ok(&record[..])));
    }
    Ok(())
}
