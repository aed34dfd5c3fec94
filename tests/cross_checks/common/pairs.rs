//! Every protocol delivers the chosen halves, in messages of the lengths that its terms give.

use ot_spec::pairs::chosen;
use test_support::coins::{Source, any_coins, any_session, flat};
use verified_ot::Error as Common;
use verified_ot_two_party::Error;
use verified_ot_two_party::pairs::{Protocol, Receiver, Sender, Terms};

pub const PROTOCOLS: [Protocol; 5] =
    [Protocol::Simplest, Protocol::Popf, Protocol::Iknp, Protocol::Rlwe, Protocol::RlweIknp];

/// `spoil` may change message 0, 1 or 2 on its way.
pub fn transfer(
    protocol: Protocol,
    pairs: &[u8],
    choices: &[bool],
    spoil: impl Fn(usize, &mut Vec<u8>),
) -> Result<Vec<u8>, Error> {
    let (session, rng) = (any_session(), &mut any_coins());
    let terms = Terms::new(protocol, choices.len(), pairs.len() / choices.len() / 2)?;
    let carry = |number, mut message: Vec<u8>, length| {
        assert_eq!(message.len(), length);
        spoil(number, &mut message);
        message
    };
    let (sender, offer) = Sender::new(terms, session, rng)?;
    let offer = carry(0, offer, terms.offer_len());
    let (receiver, query) = Receiver::new(terms, session, choices, &offer, rng)?;
    let answer = sender.answer(&carry(1, query, terms.query_len()), pairs, rng)?;
    Ok(receiver.finish(&carry(2, answer, terms.answer_len()))?.to_vec())
}

#[test]
fn each_protocol_delivers_the_chosen_halves() {
    let mut source = Source::new(1);
    for protocol in PROTOCOLS {
        let many = if matches!(protocol, Protocol::Simplest | Protocol::Popf) { 70 } else { 8193 };
        for (count, length) in [(1, 1), (3, 100), (many, 5)] {
            let (messages, choices) = (source.pairs(count, length), source.bits(count));
            let output = transfer(protocol, &flat(&messages), &choices, |_, _| ());
            assert_eq!(output, Ok(chosen(&messages, &choices).concat()), "{protocol:?}");
        }
    }
}

#[test]
fn a_message_of_another_length_is_refused() {
    for (protocol, spoilt) in PROTOCOLS.into_iter().flat_map(|p| [0, 1, 2].map(|k| (p, k))) {
        let refused = transfer(protocol, b"ab", &[true], |number, message| {
            message.extend((number == spoilt).then_some(0));
        });
        assert!(matches!(refused, Err(Error::WrongLength { .. })), "{protocol:?} {spoilt}");
    }
}

#[test]
fn terms_past_the_limits_are_refused() {
    for protocol in PROTOCOLS {
        assert_eq!(Terms::new(protocol, 0, 1), Err(Common::NoMessages.into()));
        let too_large = Common::ReplyTooLarge { picks: 1 << 28, length: 32 };
        assert_eq!(Terms::new(protocol, 1 << 28, 32), Err(too_large.into()));
    }
}
