//! What the protocols on a curve share: bad points, and the mistakes with scalars and batches.

use ot_spec::base_ot::bytes::{WIDTH, is_zero, widen};
use ot_spec::base_ot::key_agreement::CURVE_GENERATOR;
use ot_spec::base_ot::oracle::Purpose::{AgreedKey, SimplestKey};
use ot_spec::base_ot::primitives::Primitives;
use vot_adapter::ops::endemic::Popf;
use vot_adapter::{Kind, Model, Op, PRIMITIVES};

use crate::case::Case;
use crate::catalogue::List;
use crate::check::Finding;
use crate::peer::{Outcome, Peer};
use crate::runs::{Defect, Runs, Setting, defect};
use crate::trial::{Mistake, Trial, mistake};

/// The field with the other party's points, or its φs.
pub fn points(op: &Op) -> Option<&'static str> {
    op.request.iter().find(|field| matches!(field.1, Kind::Point | Kind::Sent)).map(|field| field.0)
}

/// The vectors of any base OT.
pub fn vectors(list: &mut List, kit: &Runs) {
    let (op, plain) = (list.op, kit.published(list.op, Setting::PLAIN));
    for field in ["y", "a", "x", "coins"] {
        if op.takes(field) && !op.takes("e") {
            let comment = format!("Each bit of {field} is set: any 32 bytes are a scalar.");
            let case = plain.edited(field, |bytes| bytes.fill(0xff));
            list.add("large-scalar", &comment, &["valid-refused"], case);
        }
    }
    if op.takes("size") {
        let case = kit.published(op, Setting { size: 65, ..Setting::SINGLE });
        list.add("size-65", "More than one block of the hash.", &["narrow-message"], case);
    }
    if let Some(field) = points(op) {
        list.add_in_upper_case(field, &plain);
    }
}

pub fn add_repeated(list: &mut List, prefix: &str, case: &Case) {
    if let Some(case) = repeated(case) {
        let comment = "The receiver sends one message twice, and the keys must still differ.";
        list.add(&format!("{prefix}repeated"), comment, &["naive-batching"], case);
    }
}

/// For a `sender_keys`: the request in which the first instance's message comes twice.
fn repeated(case: &Case) -> Option<Case> {
    let field = points(case.op).filter(|_| case.op.name.ends_with("sender_keys"))?;
    let unit = if field == "phis" { case.read::<Popf>("popf")?.phi_bytes() } else { WIDTH };
    Some(case.with(field, hex::encode(case.bytes(field).get(..unit)?.repeat(2))))
}

/// A name, a description and the encoding.
pub type BadPoint = (&'static str, &'static str, Vec<u8>);

/// Each of the `bad` points, in place of the one that ends at `end`.
pub fn placed(case: &Case, prefix: &str, end: usize, bad: Vec<BadPoint>) -> Vec<Defect> {
    let field = points(case.op).expect("an op with points");
    let place = |(name, what, point): BadPoint| {
        let case =
            case.edited(field, |bytes| bytes[end - point.len()..end].copy_from_slice(&point));
        let comment = format!("A point in {field} is {what}.");
        defect("missing-point-validation", &format!("{prefix}{name}"), &comment, case)
    };
    bad.into_iter().map(place).collect()
}

pub fn bad_elements() -> Vec<BadPoint> {
    let generator = (PRIMITIVES.mul_base)(&widen(1));
    vec![
        ("identity", "the identity", widen(0)),
        ("not-in-group", "not in the group", widen(2)),
        ("negative", "odd, which no canonical encoding is", widen(1)),
        ("unreduced", "p + 5, which is past the modulus", past_the_modulus(5)),
        ("top-bit", "the generator with bit 255 set", with_top_bit(generator)),
    ]
}

pub fn bad_abscissas() -> Vec<BadPoint> {
    let order_8 = hex::decode("e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800");
    vec![
        ("identity", "0: the identity, or of order 2", widen(0)),
        ("order-4", "of order 4, on the curve", widen(1)),
        ("twist-order-4", "of order 4, on the twist", past_the_modulus(-1)),
        ("order-8", "of order 8", order_8.expect("this is hex")),
        ("unreduced", "p + 9, which is past the modulus", past_the_modulus(9)),
        ("top-bit", "9 with bit 255 set", with_top_bit(widen(9))),
    ]
}

/// 2²⁵⁵ − 19 + `excess`.
fn past_the_modulus(excess: i8) -> Vec<u8> {
    [&[0xedu8.wrapping_add_signed(excess)][..], &[0xff; 30], &[0x7f]].concat()
}

fn with_top_bit(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes[WIDTH - 1] |= 0x80;
    bytes
}

const NAIVE_BATCHING: &str = "A key does not depend on the number of its instance. So a receiver \
    that repeats its message makes the sender's keys repeat, which breaks OT extension. Hash the \
    number into each key.";
const CLAMPED: &str = "Scalars are clamped, as in X25519. That keeps a point in the subgroup of \
    prime order, so a message does not look uniform and the sender can tell the choice. Use all \
    256 bits as they are.";
const PRIME_ORDER: &str = "The base point is X25519's, u = 9. It spans only the subgroup of prime \
    order, so a message does not look uniform and the sender can tell the choice. Use u = 6.";

static MISTAKES: [Mistake<Case>; 3] = [
    mistake("naive-batching", NAIVE_BATCHING, |t| {
        under(t, Primitives { hash: without_instance, ..PRIMITIVES })
    }),
    mistake("clamped-scalar", CLAMPED, |t| {
        with_ladder(t, |k, u| (PRIMITIVES.ladder)(&clamped(k), u))
    }),
    mistake("prime-order-base", PRIME_ORDER, |t| {
        with_ladder(t, |k, u| (PRIMITIVES.ladder)(k, &usual_base(u)))
            || with_ladder(t, |k, u| (PRIMITIVES.ladder)(&clamped(k), &usual_base(u)))
    }),
];

pub fn diagnose(peer: &mut dyn Peer, trial: &Trial<Case>, finding: &mut Finding) -> Outcome<()> {
    // The attack itself needs no knowledge of the adapter's hash.
    if let Some(attack) = repeated(&trial.case) {
        let attack = Trial::run(peer, attack.with("size", 16))?;
        let keys = attack.actual.get("keys").and_then(|keys| keys.as_array());
        let halves = keys.map(|keys| keys.split_at(keys.len() / 2));
        if halves.is_some_and(|(first, second)| !first.is_empty() && first == second) {
            finding.rename("naive-batching", NAIVE_BATCHING);
            attack.show_in(finding);
            finding.vector = None;
            return Ok(());
        }
    }
    if let Some(mistake) = MISTAKES.iter().find(|mistake| (mistake.fits)(trial)) {
        finding.rename(mistake.flag, mistake.explanation);
    }
    Ok(())
}

/// Whether the reply is the spec's, were its primitives these.
fn under(trial: &Trial<Case>, primitives: Primitives) -> bool {
    trial
        .case
        .request()
        .is_some_and(|request| trial.gives(&Model::Spec(&primitives).answer(&request)))
}

fn with_ladder(trial: &Trial<Case>, ladder: fn(&[u8], &[u8]) -> Vec<u8>) -> bool {
    under(trial, Primitives { ladder, ..PRIMITIVES })
}

/// An oracle's input ends with the instance, in eight bytes, and the purpose.
fn without_instance(input: &[u8], length: usize) -> Vec<u8> {
    let mut input = input.to_vec();
    if let Some([instance @ .., purpose]) = input.last_chunk_mut::<9>()
        && [SimplestKey as u8, AgreedKey as u8].contains(purpose)
    {
        instance.fill(0);
    }
    (PRIMITIVES.hash)(&input, length)
}

/// The small factors with which the spec validates a point are left as they are.
fn clamped(scalar: &[u8]) -> Vec<u8> {
    let mut scalar = scalar.to_vec();
    if !is_zero(&scalar[1..]) {
        scalar[0] &= 0xf8;
        scalar[WIDTH - 1] = scalar[WIDTH - 1] & 0x7f | 0x40;
    }
    scalar
}

fn usual_base(abscissa: &[u8]) -> Vec<u8> {
    if abscissa == widen(CURVE_GENERATOR) { widen(9) } else { abscissa.to_vec() }
}
