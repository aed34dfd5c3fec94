//! The spec model: cuts each message into its parts, checks the precondition, and calls the phase.

use ot_spec::bytes::WIDTH;
use ot_spec::extension::{self, Plan, segment, segments, valid_plan};
use ot_spec::group::accepts_elements;
use ot_spec::iknp::{column_bytes, valid_kappa};
use ot_spec::key_agreement::{self, Secret, accepts_message_1, message_1};
use ot_spec::message::{Message, valid_sizes};
use ot_spec::pairs::Pair;
use ot_spec::primitives::Primitives;
use ot_spec::robust::TAG_BYTES;
use ot_spec::seed::{BLOCK_BYTES, SEED_BYTES};
use ot_spec::two_round::{self, KAPPA, Proof};
use ot_spec::{endemic, popf, simplest};

use super::{Agreement, Batch, EndemicChoose, Popf, SimplestChoose, SimplestSender};
use crate::refusal::{Result, require};
use crate::{Reply, Request};

const SIZES: &str = "one or more OTs, and an n and a size of at least 1";
const POINTS: &str = "points in their canonical encoding, none the identity or of small order";
const SUITE: &str = "a POPF and a key agreement that go together";
const COINS: &str = "one or more choices, and coins for each that the key agreement can use";
const BASE_OTS: &str = "128 or 256 base OTs, with seeds of 32 bytes";

pub fn answer(p: &Primitives, request: &Request) -> Result<Reply> {
    Ok(match request {
        Request::SimplestSetup(it) => Reply::Sent { sent: simplest::setup(p, &it.y) },
        Request::SimplestChoose(it) => {
            let x = simplest_scalars(p, it)?;
            Reply::Sent { sent: simplest::choose(p, &it.s, &it.choices, &x).concat() }
        }
        Request::SimplestSenderKeys(it) => {
            Reply::Keys { keys: simplest_sender_keys(p, it, 0)?.concat() }
        }
        Request::SimplestReceiverKeys(it) => {
            Reply::Keys { keys: simplest_receiver_keys(p, it, 0)? }
        }
        Request::SimplestTransfer(super::SimplestTransfer { sender: it, messages }) => {
            let keys = simplest_sender_keys(p, it, TAG_BYTES)?;
            let messages = lists(messages, keys.len(), it.n, it.size)?;
            Reply::Sent { sent: simplest::transfer(&keys, &messages).concat().concat() }
        }
        Request::SimplestRetrieve(super::SimplestRetrieve { receiver: it, e }) => {
            let keys = simplest_receiver_keys(p, it, TAG_BYTES)?;
            let SimplestChoose { n, choices, .. } = &it.choose;
            let e = lists(e, keys.len(), *n, it.size + TAG_BYTES)?;
            let opens = simplest::accepts_ciphertexts(&keys, choices, &e);
            require(opens, "the right tag on each chosen ciphertext")?;
            Reply::Messages { messages: simplest::retrieve(&keys, choices, &e) }
        }
        Request::EndemicSetup(it) => {
            Reply::Sent { sent: message_1(p, agreement_code(it.agreement), &it.a) }
        }
        Request::EndemicChoose(EndemicChoose { batch, choices, coins }) => {
            let (batch, coins) = endemic_coins(p, batch, choices, coins)?;
            Reply::Sent { sent: endemic::choose(p, &batch, choices, &coins).concat() }
        }
        Request::EndemicSenderKeys(it) => {
            let count = it.phis.len() / it.batch.popf.phi_bytes();
            require(valid_sizes(count, it.size), SIZES)?;
            let (batch, phis) = endemic_phis(p, &it.batch, &it.phis, count)?;
            Reply::Keys { keys: unpaired(endemic::sender_keys(p, &batch, &it.a, &phis, it.size)) }
        }
        Request::EndemicReceiverKeys(super::EndemicReceiver { choose: it, m_1, size }) => {
            require(valid_sizes(1, *size), SIZES)?;
            let (batch, coins) = endemic_coins(p, &it.batch, &it.choices, &it.coins)?;
            require(accepts_message_1(p, batch.agreement, m_1), POINTS)?;
            Reply::Keys { keys: endemic::receiver_keys(p, &batch, m_1, &it.choices, &coins, *size) }
        }
        Request::IknpReceive(it) => iknp_receive(p, it)?,
        Request::IknpSend(it) => iknp_send(p, it)?,
        Request::TwoRoundReply(it) => two_round_reply(p, it)?,
        Request::TwoRoundFinish(it) => two_round_finish(p, it)?,
        Request::YaoGarble(it) => it.by_spec(p.aes)?,
        Request::YaoEvaluate(it) => it.by_spec(p.aes)?,
        Request::RlwePackMessages(it) => it.by_spec()?,
        Request::RlwePackChoices(it) => it.by_spec()?,
        Request::RlweUnpackMessages(it) => it.by_spec()?,
        _ => Reply::UNSUPPORTED,
    })
}

/// A byte string that is read from its start, and must be read to its end.
pub struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    const LENGTH: &'static str =
        "byte strings of exactly the lengths that the other fields call for";

    pub fn string(&mut self, length: usize) -> Result<Vec<u8>> {
        require(length <= self.0.len(), Self::LENGTH)?;
        Ok(self.0.split_off(..length).unwrap_or_default().to_vec())
    }

    pub fn strings(&mut self, count: usize, length: usize) -> Result<Vec<Vec<u8>>> {
        (0..count).map(|_| self.string(length)).collect()
    }
}

pub fn read<T>(bytes: &[u8], parts: impl FnOnce(&mut Reader) -> Result<T>) -> Result<T> {
    let mut reader = Reader(bytes);
    let parts = parts(&mut reader)?;
    require(reader.0.is_empty(), Reader::LENGTH)?;
    Ok(parts)
}

pub fn strings(bytes: &[u8], count: usize, length: usize) -> Result<Vec<Vec<u8>>> {
    read(bytes, |reader| reader.strings(count, length))
}

fn lists(bytes: &[u8], count: usize, n: usize, length: usize) -> Result<Vec<Vec<Message>>> {
    read(bytes, |reader| (0..count).map(|_| reader.strings(n, length)).collect())
}

pub fn unpaired(pairs: Vec<Pair>) -> Vec<Message> {
    pairs.into_iter().flat_map(<[Message; 2]>::from).collect()
}

fn simplest_scalars(p: &Primitives, it: &SimplestChoose) -> Result<Vec<Vec<u8>>> {
    require(valid_sizes(it.choices.len(), 1), SIZES)?;
    require(it.choices.iter().all(|&choice| choice < it.n), "choices below n")?;
    let x = strings(&it.x, it.choices.len(), WIDTH)?;
    require(simplest::valid_choose(p, &it.s, &it.choices, &x), POINTS)?;
    Ok(x)
}

/// Keys that are `tag` bytes longer than the request's size.
fn simplest_sender_keys(
    p: &Primitives,
    SimplestSender { session, y, r, n, size }: &SimplestSender,
    tag: usize,
) -> Result<Vec<Vec<Message>>> {
    require(!r.is_empty() && valid_sizes(*n, *size), SIZES)?;
    let r = strings(r, r.len() / WIDTH, WIDTH)?;
    require(accepts_elements(p, &r), POINTS)?;
    Ok(simplest::sender_keys(p, session, y, &r, *n, size + tag))
}

fn simplest_receiver_keys(
    p: &Primitives,
    super::SimplestReceiver { session, choose: it, size }: &super::SimplestReceiver,
    tag: usize,
) -> Result<Vec<Message>> {
    require(valid_sizes(it.n, *size), SIZES)?;
    let x = simplest_scalars(p, it)?;
    Ok(simplest::receiver_keys(p, session, &it.s, &it.choices, &x, size + tag))
}

fn agreement_code(agreement: Agreement) -> u8 {
    match agreement {
        Agreement::DiffieHellman => key_agreement::DIFFIE_HELLMAN,
        Agreement::Elligator => key_agreement::ELLIGATOR,
        Agreement::Moeller => key_agreement::MOELLER,
    }
}

fn agreed(batch: &Batch) -> Result<endemic::Batch> {
    let popf = match batch.popf {
        Popf::IdealCipher => popf::IDEAL_CIPHER,
        Popf::EvenMansour => popf::EVEN_MANSOUR,
        Popf::MasnyRindal => popf::MASNY_RINDAL,
        Popf::Feistel => popf::FEISTEL,
    };
    let (agreement, session) = (agreement_code(batch.agreement), batch.session.to_vec());
    let batch = endemic::Batch { popf, agreement, session };
    require(endemic::valid_batch(&batch), SUITE)?;
    Ok(batch)
}

fn endemic_coins(
    p: &Primitives,
    batch: &Batch,
    choices: &[bool],
    coins: &[u8],
) -> Result<(endemic::Batch, Vec<endemic::Coins>)> {
    let of_instance = |bytes: Vec<u8>| {
        // The two ciphers ignore Program's coins, so a request has none for them.
        let mut popf = bytes[WIDTH + 1..].to_vec();
        popf.resize(popf::COIN_BYTES, 0);
        endemic::Coins { secret: Secret { b: bytes[..WIDTH].to_vec(), spare: bytes[WIDTH] }, popf }
    };
    let coins = strings(coins, choices.len(), batch.popf.coin_bytes())?;
    let (batch, coins) = (agreed(batch)?, Vec::from_iter(coins.into_iter().map(of_instance)));
    require(endemic::valid_choose(p, &batch, choices, &coins), COINS)?;
    Ok((batch, coins))
}

fn endemic_phis(
    p: &Primitives,
    batch: &Batch,
    phis: &[u8],
    count: usize,
) -> Result<(endemic::Batch, Vec<Vec<u8>>)> {
    let (phis, batch) = (strings(phis, count, batch.popf.phi_bytes())?, agreed(batch)?);
    require(endemic::accepts_phis(p, &batch, &phis), POINTS)?;
    Ok((batch, phis))
}

fn plan(session: &[u8], count: usize, length: usize) -> Result<Plan> {
    let plan = Plan { session: session.to_vec(), count, length };
    require(valid_plan(&plan), SIZES)?;
    Ok(plan)
}

/// The length of a column in each segment.
fn column_lengths(plan: &Plan) -> impl Iterator<Item = usize> {
    (0..segments(plan)).map(|k| column_bytes(segment(plan, k).count))
}

fn iknp_receive(p: &Primitives, it: &super::IknpReceive) -> Result<Reply> {
    let plan = plan(&it.session, it.choices.len(), it.size)?;
    let kappa = it.seeds.len() / (2 * SEED_BYTES);
    require(valid_kappa(kappa), BASE_OTS)?;
    let seeds = lists(&it.seeds, kappa, 2, SEED_BYTES)?;
    let seeds = Vec::from_iter(seeds.iter().map(|pair| (pair[0].clone(), pair[1].clone())));
    let (u, keys) = extension::receive(p, &plan, &seeds, &it.choices);
    Ok(Reply::SentAndKeys { sent: u.concat().concat(), keys })
}

fn iknp_send(p: &Primitives, it: &super::IknpSend) -> Result<Reply> {
    let (plan, kappa) = (plan(&it.session, it.count, it.size)?, it.s.len());
    require(valid_kappa(kappa), BASE_OTS)?;
    let seeds = strings(&it.seeds, kappa, SEED_BYTES)?;
    let u: Vec<_> = read(&it.u, |reader| {
        column_lengths(&plan).map(|length| reader.strings(kappa, length)).collect()
    })?;
    Ok(Reply::Keys { keys: unpaired(extension::send(p, &plan, &it.s, &seeds, &u)) })
}

fn two_round_reply(p: &Primitives, it: &super::TwoRoundReply) -> Result<Reply> {
    let plan = plan(&it.batch.session, it.choices.len(), it.size)?;
    let blinds = strings(&it.blinds, segments(&plan), BLOCK_BYTES)?;
    let coins = two_round::ReceiverCoins { a: it.a.to_vec(), blinds };
    let (batch, phis) = endemic_phis(p, &it.batch, &it.phis, KAPPA)?;
    let (reply, keys) = two_round::reply(p, &batch, &plan, &phis, &it.choices, &coins);
    let proofs = reply.proofs.into_iter().flat_map(|Proof { u, x, t }| [u, vec![x], t]).flatten();
    Ok(Reply::SentAndKeys { sent: [reply.m_1].into_iter().chain(proofs).flatten().collect(), keys })
}

fn two_round_finish(p: &Primitives, it: &super::TwoRoundFinish) -> Result<Reply> {
    let plan = plan(&it.batch.session, it.count, it.size)?;
    require(it.s.len() == KAPPA, "an s of 128 bits")?;
    let reply = read(&it.reply, |reader| {
        let m_1 = reader.string(it.batch.agreement.message_1_bytes())?;
        let proofs = column_lengths(&plan).map(|length| {
            let u = reader.strings(KAPPA, length + BLOCK_BYTES)?;
            Ok(Proof { u, x: reader.string(BLOCK_BYTES)?, t: reader.strings(KAPPA, BLOCK_BYTES)? })
        });
        Ok(two_round::Reply { m_1, proofs: proofs.collect::<Result<_>>()? })
    })?;
    let (batch, coins) = endemic_coins(p, &it.batch, &it.s, &it.coins)?;
    require(two_round::accepts_reply(p, &batch, &plan, &reply), POINTS)?;
    let (consistent, pairs) = two_round::finish(p, &batch, &plan, &it.s, &coins, &reply);
    require(consistent, "a reply that passes the consistency check")?;
    Ok(Reply::Keys { keys: unpaired(pairs) })
}
