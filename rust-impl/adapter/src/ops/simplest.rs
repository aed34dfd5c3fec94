//! Simplest OT.

use ot_spec::base_ot::bytes::WIDTH;
use ot_spec::base_ot::group::accepts_elements;
use ot_spec::base_ot::primitives::Primitives;
use ot_spec::base_ot::robust::TAG_BYTES;
use ot_spec::base_ot::simplest as spec;
use ot_spec::common::message::valid_sizes;
use verified_ot_two_party::{Session, simplest as library};

use crate::fields::*;
use crate::flat::list;
use crate::model::Model::{self, Spec};
use crate::reader::{lists, strings};
use crate::refusal::{OTS, POINTS, Result, limit_base_ots, require};
use crate::tape::on_tape;

structs! {
    Setup { y: Scalar }
    /// What the receiver needs to make its points.
    Choose { s: Point, n: Count, choices: Numbers, x: Bytes }
    /// What the sender needs to derive keys.
    Sender { session: SessionId, y: Scalar, r: Sent, n: Count, size: Size }
    /// What the receiver needs to derive keys.
    Receiver { session: SessionId, choose: ..Choose, size: Size }
    Transfer { sender: ..Sender, messages: Bytes }
    Retrieve { receiver: ..Receiver, e: Sent }
}

/// For the messages that do not depend on the session.
const ANY_SESSION: SessionId = [0; 32];

pub fn setup(model: Model, Setup { y }: &Setup) -> Result<Sent> {
    if let Spec(p) = model {
        return Ok(spec::setup(p, y));
    }
    Ok(sender(ANY_SESSION, y)?.1.to_vec())
}

pub fn choose(model: Model, it: &Choose) -> Result<Sent> {
    limit_base_ots(it.choices.len(), it.n, 1)?;
    if let Spec(p) = model {
        return Ok(spec::choose(p, &it.s, &it.choices, &it.scalars(p)?).concat());
    }
    Ok(it.receiver(ANY_SESSION)?.1)
}

pub fn sender_keys(model: Model, it: &Sender) -> Result<Keys> {
    limit_base_ots(it.r.len() / WIDTH, it.n, it.size)?;
    if let Spec(p) = model {
        return Ok(it.keys(p, 0)?.concat());
    }
    Ok(list(&sender(it.session, &it.y)?.0.keys(&it.r, it.n, it.size)?, it.size))
}

pub fn receiver_keys(model: Model, it: &Receiver) -> Result<Keys> {
    limit_base_ots(it.choose.choices.len(), it.choose.n, it.size)?;
    if let Spec(p) = model {
        return it.keys(p, 0);
    }
    Ok(list(&it.choose.receiver(it.session)?.0.keys(it.size)?, it.size))
}

pub fn transfer(model: Model, Transfer { sender: it, messages }: &Transfer) -> Result<Sent> {
    limit_base_ots(it.r.len() / WIDTH, it.n, it.size)?;
    if let Spec(p) = model {
        let keys = it.keys(p, TAG_BYTES)?;
        let messages = lists(messages, keys.len(), it.n, it.size)?;
        return Ok(spec::transfer(&keys, &messages).concat().concat());
    }
    Ok(sender(it.session, &it.y)?.0.transfer(&it.r, it.n, it.size, messages)?)
}

pub fn retrieve(model: Model, Retrieve { receiver: it, e }: &Retrieve) -> Result<Messages> {
    let Choose { n, choices, .. } = &it.choose;
    limit_base_ots(choices.len(), *n, it.size)?;
    if let Spec(p) = model {
        let keys = it.keys(p, TAG_BYTES)?;
        let e = lists(e, keys.len(), *n, it.size + TAG_BYTES)?;
        let opens = spec::accepts_ciphertexts(&keys, choices, &e);
        require(opens, "the right tag on each chosen ciphertext")?;
        return Ok(spec::retrieve(&keys, choices, &e));
    }
    Ok(list(&it.choose.receiver(it.session)?.0.expect(it.size)?.retrieve(e)?, it.size))
}

fn sender(session: SessionId, y: &[u8]) -> Result<(library::Sender, [u8; 32])> {
    on_tape(y, |tape| library::Sender::new(Session::new(session), tape))
}

impl Choose {
    fn scalars(&self, p: &Primitives) -> Result<Vec<Vec<u8>>> {
        require(valid_sizes(self.choices.len(), 1), OTS)?;
        require(self.choices.iter().all(|&choice| choice < self.n), "choices below n")?;
        let x = strings(&self.x, self.choices.len(), WIDTH)?;
        require(spec::valid_choose(p, &self.s, &self.choices, &x), POINTS)?;
        Ok(x)
    }

    fn receiver(&self, session: SessionId) -> Result<(library::Receiver, Sent)> {
        let Self { s, n, choices, x } = self;
        on_tape(x, |tape| library::Receiver::new(Session::new(session), s, *n, choices, tape))
    }
}

impl Sender {
    /// The spec's keys, `tag` bytes longer than the request's size.
    fn keys(&self, p: &Primitives, tag: usize) -> Result<Vec<Keys>> {
        require(!self.r.is_empty() && valid_sizes(self.n, self.size), OTS)?;
        let r = strings(&self.r, self.r.len() / WIDTH, WIDTH)?;
        require(accepts_elements(p, &r), POINTS)?;
        Ok(spec::sender_keys(p, &self.session, &self.y, &r, self.n, self.size + tag))
    }
}

impl Receiver {
    fn keys(&self, p: &Primitives, tag: usize) -> Result<Keys> {
        let Self { session, choose: it, size } = self;
        require(valid_sizes(it.n, *size), OTS)?;
        Ok(spec::receiver_keys(p, session, &it.s, &it.choices, &it.scalars(p)?, size + tag))
    }
}
