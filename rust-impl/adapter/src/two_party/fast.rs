//! The fast model: brings one of the library's parties to the phase, on the request's coins.

use verified_ot_two_party::endemic::{self, Suite};
use verified_ot_two_party::iknp::{self, Delta, Plan, Segment, two_round};
use verified_ot_two_party::{Session, simplest};

use super::{Agreement, Batch, EndemicChoose, Popf, SimplestChoose};
use crate::refusal::{Refusal, Result, require};
use crate::{Reply, Request, Tape};

/// For the messages that do not depend on the session.
const ANY_SESSION: [u8; 32] = [0; 32];

pub fn answer(request: &Request) -> Result<Reply> {
    Ok(match request {
        Request::SimplestSetup(it) => {
            Reply::Sent { sent: simplest_sender(ANY_SESSION, &it.y)?.1.to_vec() }
        }
        Request::SimplestChoose(it) => Reply::Sent { sent: simplest_receiver(ANY_SESSION, it)?.1 },
        Request::SimplestSenderKeys(it) => {
            let keys = simplest_sender(it.session, &it.y)?.0.keys(&it.r, it.n, it.size)?;
            Reply::Keys { keys: list(&keys, it.size) }
        }
        Request::SimplestReceiverKeys(it) => {
            let keys = simplest_receiver(it.session, &it.choose)?.0.keys(it.size)?;
            Reply::Keys { keys: list(&keys, it.size) }
        }
        Request::SimplestTransfer(super::SimplestTransfer { sender: it, messages }) => {
            let (sender, _) = simplest_sender(it.session, &it.y)?;
            Reply::Sent { sent: sender.transfer(&it.r, it.n, it.size, messages)? }
        }
        Request::SimplestRetrieve(super::SimplestRetrieve { receiver: it, e }) => {
            let (receiver, _) = simplest_receiver(it.session, &it.choose)?;
            Reply::Messages { messages: list(&receiver.expect(it.size)?.retrieve(e)?, it.size) }
        }
        Request::EndemicSetup(it) => {
            // This POPF goes with every key agreement.
            let batch =
                Batch { popf: Popf::Feistel, agreement: it.agreement, session: ANY_SESSION };
            Reply::Sent { sent: endemic_sender(&batch, &it.a)?.1 }
        }
        Request::EndemicChoose(it) => Reply::Sent { sent: endemic_receiver(it)?.1 },
        Request::EndemicSenderKeys(it) => {
            let keys = endemic_sender(&it.batch, &it.a)?.0.keys(&it.phis, it.size)?;
            Reply::Keys { keys: list(&keys, it.size) }
        }
        Request::EndemicReceiverKeys(it) => {
            let keys = endemic_receiver(&it.choose)?.0.keys(&it.m_1, it.size)?;
            Reply::Keys { keys: list(&keys, it.size) }
        }
        Request::IknpReceive(it) => iknp_receive(it)?,
        Request::IknpSend(it) => iknp_send(it)?,
        Request::TwoRoundReply(it) => two_round_reply(it)?,
        Request::TwoRoundFinish(it) => two_round_finish(it)?,
        Request::YaoGarble(it) => it.by_library()?,
        Request::YaoEvaluate(it) => it.by_library()?,
        Request::RlwePackMessages(it) => it.by_library()?,
        Request::RlwePackChoices(it) => it.by_library()?,
        Request::RlweUnpackMessages(it) => it.by_library()?,
        _ => Reply::UNSUPPORTED,
    })
}

pub fn list(bytes: &[u8], size: usize) -> Vec<Vec<u8>> {
    bytes.chunks(size).map(<[u8]>::to_vec).collect()
}

/// Runs a step that must draw exactly `coins`.
pub fn on_tape<T, E: Into<Refusal>>(
    coins: &[u8],
    step: impl FnOnce(&mut Tape) -> std::result::Result<T, E>,
) -> Result<T> {
    let mut tape = Tape { unread: coins };
    let outcome = step(&mut tape).map_err(Into::into)?;
    require(tape.unread.is_empty(), "no more coins than the phase draws")?;
    Ok(outcome)
}

fn simplest_sender(session: [u8; 32], y: &[u8]) -> Result<(simplest::Sender, [u8; 32])> {
    on_tape(y, |tape| simplest::Sender::new(Session::new(session), tape))
}

fn simplest_receiver(
    session: [u8; 32],
    SimplestChoose { s, n, choices, x }: &SimplestChoose,
) -> Result<(simplest::Receiver, Vec<u8>)> {
    on_tape(x, |tape| simplest::Receiver::new(Session::new(session), s, *n, choices, tape))
}

fn agreed(batch: &Batch) -> Result<(Suite, Session)> {
    let popf = match batch.popf {
        Popf::IdealCipher => endemic::Popf::IdealCipher,
        Popf::EvenMansour => endemic::Popf::EvenMansour,
        Popf::MasnyRindal => endemic::Popf::MasnyRindal,
        Popf::Feistel => endemic::Popf::Feistel,
    };
    let agreement = match batch.agreement {
        Agreement::DiffieHellman => endemic::Agreement::DiffieHellman,
        Agreement::Elligator => endemic::Agreement::Elligator,
        Agreement::Moeller => endemic::Agreement::Moeller,
    };
    Ok((Suite::new(popf, agreement)?, Session::new(batch.session)))
}

/// The library draws coins for Program even where it does not use them. If Elligator cannot hide a
/// point it draws again, and so runs out.
fn endemic_tape(popf: Popf, coins: &[u8], count: usize) -> Result<Vec<u8>> {
    require(coins.len() == count * popf.coin_bytes(), "coins for each choice")?;
    let unused = vec![0; Popf::Feistel.coin_bytes() - popf.coin_bytes()];
    Ok(coins.chunks(popf.coin_bytes()).flat_map(|own| [own, &unused].concat()).collect())
}

fn endemic_sender(batch: &Batch, a: &[u8]) -> Result<(endemic::Sender, Vec<u8>)> {
    let (suite, session) = agreed(batch)?;
    on_tape(a, |tape| endemic::Sender::new(suite, session, tape))
}

fn endemic_receiver(it: &EndemicChoose) -> Result<(endemic::Receiver, Vec<u8>)> {
    let (suite, session) = agreed(&it.batch)?;
    let coins = endemic_tape(it.batch.popf, &it.coins, it.choices.len())?;
    on_tape(&coins, |tape| endemic::Receiver::new(suite, session, &it.choices, tape))
}

/// The coins from which the library draws these bits.
fn packed(bits: &[bool]) -> Vec<u8> {
    let byte = |eight: &[bool]| eight.iter().rfold(0, |byte, &bit| 2 * byte + u8::from(bit));
    bits.chunks(8).map(byte).collect()
}

/// The part of `keys` that belongs to a segment, if each OT has `bytes` of them.
fn keys_of<'a>(segment: &Segment, keys: &'a mut [u8], bytes: usize) -> &'a mut [u8] {
    &mut keys[segment.ots().start * bytes..segment.ots().end * bytes]
}

/// Takes the next `bytes` of a message, or what is left. The library refuses too few.
fn take<'a>(unread: &mut &'a [u8], bytes: usize) -> &'a [u8] {
    unread.split_off(..bytes.min(unread.len())).unwrap_or_default()
}

fn iknp_receive(it: &super::IknpReceive) -> Result<Reply> {
    let plan = Plan::new(Session::new(it.session), it.choices.len(), it.size)?;
    require(it.seeds.len().is_multiple_of(64), "whole pairs of seeds")?;
    let kappa = it.seeds.len() / 64;
    let (mut receiver, _) =
        on_tape(&it.seeds, |tape| iknp::Receiver::with_fresh_seeds(plan, kappa, tape))?;
    let (mut sent, mut keys) = (Vec::new(), vec![0; it.choices.len() * it.size]);
    while let Some(segment) = receiver.next_segment() {
        let keys = keys_of(&segment, &mut keys, it.size);
        sent.extend(receiver.choose(&it.choices[segment.ots()], keys)?);
    }
    Ok(Reply::SentAndKeys { sent, keys: list(&keys, it.size) })
}

fn iknp_send(it: &super::IknpSend) -> Result<Reply> {
    let plan = Plan::new(Session::new(it.session), it.count, it.size)?;
    let delta = on_tape(&packed(&it.s), |tape| Delta::random(it.s.len(), tape))?;
    let mut sender = iknp::Sender::new(plan, delta, &it.seeds)?;
    let (mut unread, mut keys) = (&it.u[..], vec![0; 2 * it.count * it.size]);
    while let Some(segment) = sender.next_segment() {
        let request = take(&mut unread, segment.request_len());
        sender.encrypt(request, keys_of(&segment, &mut keys, 2 * it.size))?;
    }
    require(unread.is_empty(), "nothing after the last segment")?;
    Ok(Reply::Keys { keys: list(&keys, it.size) })
}

fn two_round_reply(it: &super::TwoRoundReply) -> Result<Reply> {
    let (suite, session) = agreed(&it.batch)?;
    let plan = Plan::new(session, it.choices.len(), it.size)?;
    on_tape(&[&it.a[..], &it.blinds].concat(), |tape| -> Result<_> {
        let (mut receiver, mut sent) = two_round::Receiver::new(suite, plan, &it.phis, tape)?;
        let mut keys = vec![0; it.choices.len() * it.size];
        while let Some(segment) = receiver.next_segment() {
            let keys = keys_of(&segment, &mut keys, it.size);
            sent.extend(receiver.choose(&it.choices[segment.ots()], keys, tape)?);
        }
        Ok(Reply::SentAndKeys { sent, keys: list(&keys, it.size) })
    })
}

fn two_round_finish(it: &super::TwoRoundFinish) -> Result<Reply> {
    let (suite, session) = agreed(&it.batch)?;
    require(it.s.len() == 128, "an s of 128 bits")?;
    let coins = [packed(&it.s), endemic_tape(it.batch.popf, &it.coins, it.s.len())?].concat();
    let (setup, _) = on_tape(&coins, |tape| two_round::Setup::new(suite, session, tape))?;
    let mut unread = &it.reply[..];
    let mut sender = setup.finish(take(&mut unread, suite.sender_len()), it.count, it.size)?;
    let mut keys = vec![0; 2 * it.count * it.size];
    while let Some(segment) = sender.next_segment() {
        let request = take(&mut unread, segment.request_len());
        sender.encrypt(request, keys_of(&segment, &mut keys, 2 * it.size))?;
    }
    require(unread.is_empty(), "nothing after the last segment")?;
    Ok(Reply::Keys { keys: list(&keys, it.size) })
}
