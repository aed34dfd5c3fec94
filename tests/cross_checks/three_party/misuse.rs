//! Parties refuse short, long and ragged data, an early finish and a dry generator.

use std::collections::BTreeSet;

use verified_ot::DefaultRng;
use verified_ot::rand_core::Rng;

use super::harness::words::Words;
use super::harness::{Case, Protocol};

/// Four messages of two bytes.
const MESSAGES: &[u8] = b"aabbccdd";

/// The parties of the three modules have the same methods and no common trait.
///
/// `$start` picks the first message of each transfer. A `$unit` is the smallest chunk.
macro_rules! party_tests {
    ($module:ident, unit: $unit:expr, output: $output:expr, $start:expr, $retrieve:expr) => {
        mod $module {
            use verified_ot::$module::{Helper, Receiver, Sender};
            use verified_ot::{Database, Error};
            use vot_adapter::Tape;

            use super::MESSAGES;
            use crate::three_party::limits::refused;

            const UNIT: usize = $unit;
            const RETRIEVE: fn(Receiver, &mut [u8]) -> Result<(), Error> = $retrieve;

            fn parties() -> (Receiver, Sender<'static>, Helper, Tape<'static>) {
                let database = Database::fixed(MESSAGES, 2).unwrap();
                // On these coins the wanted message is not the last to pass.
                let mut rng = Tape { unread: &[0x5a; 64] };
                let (receiver, q_s, q_t) = $start(database.shape(), &mut rng).unwrap();
                (receiver, Sender::new(database, q_s).unwrap(), Helper::new(q_t).unwrap(), rng)
            }

            #[test]
            fn a_refused_chunk_changes_nothing() {
                let (mut receiver, mut sender, mut helper, mut rng) = parties();
                let mut buffer = [0; UNIT];
                let small = Error::BufferTooSmall { unit: UNIT };
                refused(receiver.next_pads(&mut rng, &mut buffer[1..]), small);
                for left in (0..=MESSAGES.len()).rev().step_by(UNIT) {
                    let ragged = |bytes| (bytes, Error::Ragged { bytes, unit: UNIT });
                    let long = (left + UNIT, Error::TooMuchData);
                    for (bytes, error) in [ragged(UNIT - 1), ragged(UNIT + 1), long] {
                        let mut chunk = vec![7; bytes];
                        refused(sender.encrypt(&mut chunk), error.clone());
                        refused(helper.absorb(&chunk), error);
                        assert_eq!(chunk, vec![7; bytes]);
                    }
                    let chunk = receiver.next_pads(&mut rng, &mut buffer).unwrap();
                    assert_eq!(chunk.is_some(), left > 0);
                    if let Some(chunk) = chunk {
                        sender.encrypt(chunk).unwrap();
                        helper.absorb(chunk).unwrap();
                    }
                }
                let mut reply = helper.finish().unwrap();
                RETRIEVE(receiver, &mut reply).unwrap();
                assert_eq!(reply, $output);
            }

            #[test]
            fn nobody_finishes_early() {
                for bytes in (0..MESSAGES.len()).step_by(UNIT) {
                    let (mut receiver, _, mut helper, mut rng) = parties();
                    for _ in 0..bytes / UNIT {
                        receiver.next_pads(&mut rng, &mut [0; UNIT]).unwrap();
                    }
                    helper.absorb(&MESSAGES[..bytes]).unwrap();
                    refused(helper.finish(), Error::Incomplete);
                    refused(RETRIEVE(receiver, &mut $output.to_vec()), Error::Incomplete);
                }
            }

            #[test]
            fn a_reply_of_the_wrong_length_is_left_alone() {
                for bytes in [$output.len() - 1, $output.len() + 1, $output.len() + UNIT] {
                    let (mut receiver, _, _, mut rng) = parties();
                    receiver.next_pads(&mut rng, &mut MESSAGES.to_vec()).unwrap();
                    let mut reply = vec![7; bytes];
                    let expected = match stringify!($module) {
                        // Its reply is a stream.
                        "priority" if bytes % UNIT != 0 => Error::Ragged { bytes, unit: UNIT },
                        _ if bytes < $output.len() => Error::Incomplete,
                        _ => Error::TooMuchData,
                    };
                    refused(RETRIEVE(receiver, &mut reply), expected);
                    assert_eq!(reply, vec![7; bytes]);
                }
            }
        }
    };
}

party_tests!(
    helix, unit: 2, output: b"aa",
    |shape, rng| Receiver::new(verified_ot::Pick::new(shape, 0)?, rng),
    Receiver::retrieve
);
party_tests!(
    priority, unit: 2, output: b"aa",
    |shape, rng| Receiver::new(verified_ot::Picks::new(shape, &[0])?, rng),
    |receiver, reply| receiver.finish()?.retrieve(reply)
);
party_tests!(
    batch, unit: 4, output: b"aacc",
    |_, rng| Receiver::new(verified_ot::batch::Plan::supersonic(2, 2)?, &[0, 0], rng),
    Receiver::retrieve
);

#[test]
fn a_generator_that_runs_dry_at_any_byte_is_reported() {
    let case = |protocol| Case { words: Words::Stalled(2), ..Case::new(protocol, 5, 3) };
    for protocol in [Protocol::SINGLE, Protocol::SEEDED].concat() {
        case(protocol).check_short_tapes();
    }
    for protocol in Protocol::BATCHED {
        Case { transfers: 3, ..case(protocol) }.check_short_tapes();
    }
}

#[test]
fn default_generators_never_repeat_a_block() {
    let mut blocks = [[0; 16]; 400];
    for half in blocks.chunks_mut(200) {
        let mut rng = DefaultRng::new().unwrap();
        half.chunks_mut(25).for_each(|part| rng.fill_bytes(part.as_flattened_mut()));
    }
    assert_eq!(BTreeSet::from(blocks).len(), blocks.len());
}
