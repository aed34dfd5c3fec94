//! A request from an honest run.

use std::fmt;

use fastrand::Rng;
use ot_spec::bytes::WIDTH;
use ot_spec::extension::SEGMENT;
use ot_spec::key_agreement::{ELLIGATOR, Secret, valid_secret};
use ot_spec::seed::{BLOCK_BYTES, SEED_BYTES};
use ot_spec::two_round::KAPPA;
use serde::Deserialize;
use serde_json::{Value, json};
use vot_adapter::two_party::Agreement::{self, DiffieHellman, Elligator, Moeller};
use vot_adapter::two_party::Popf::{self, EvenMansour, Feistel, IdealCipher, MasnyRindal};
use vot_adapter::{Model, PRIMITIVES, Reply, Request};

use super::post_quantum::random_circuit;
use super::{Op, Protocol};
use crate::peer::Answer;

#[rustfmt::skip]
pub const SUITES: [(Popf, Agreement); 10] = [
    (IdealCipher, Moeller), (EvenMansour, Moeller), (MasnyRindal, Moeller), (Feistel, Moeller),
    (IdealCipher, Elligator), (EvenMansour, Elligator), (MasnyRindal, Elligator), (Feistel, Elligator),
    (MasnyRindal, DiffieHellman), (Feistel, DiffieHellman),
];

/// The shape of a run. Each protocol takes what it has a use for.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub suite: (Popf, Agreement),
    pub kappa: usize,
    /// The number of OTs, or of gates.
    pub count: usize,
    /// The messages of an OT, the inputs of a circuit, or one more than the spare slots.
    pub n: usize,
    pub size: usize,
}

impl Setting {
    pub const PLAIN: Self = Self { suite: SUITES[0], kappa: KAPPA, count: 2, n: 2, size: 16 };
}

#[derive(Clone, Debug)]
pub struct Case {
    pub op: &'static Op,
    /// It may have more than the op takes.
    pub fields: Value,
}

impl Case {
    pub fn new(op: &'static Op, setting: Setting, rng: &mut Rng) -> Self {
        let Setting { suite: (popf, agreement), kappa, count, n, size } = setting;
        let fields = json!({
            "session": hex::encode(bytes(WIDTH, rng)), "popf": popf, "agreement": agreement,
            "count": count, "n": n, "size": size, "choices": bits(count, rng),
        });
        let mut case = Self { op, fields };
        match op.protocol {
            Protocol::Simplest => {
                case.fields["choices"] = (0..count).map(|_| rng.usize(..n)).collect();
                case.set("y", bytes(WIDTH, rng));
                case.set("x", bytes(count * WIDTH, rng));
                case.set("messages", bytes(count * n * size, rng));
                case.set("s", case.sent("simplest.setup"));
                case.set("r", case.sent("simplest.choose"));
                case.set("e", case.sent("simplest.transfer"));
            }
            Protocol::Endemic => {
                case.base_ots(setting, count, rng);
                case.set("m_1", case.sent("endemic.setup"));
            }
            Protocol::Iknp => {
                let (s, seeds) = (bits(kappa, rng), bytes(2 * kappa * SEED_BYTES, rng));
                case.set("seeds", &seeds);
                if op.has("u") {
                    case.set("u", case.sent("iknp.receive"));
                    let halves = Vec::from_iter(seeds.chunks(SEED_BYTES));
                    let chosen =
                        s.char_indices().map(|(i, c)| halves[2 * i + usize::from(c == '1')]);
                    case.set("seeds", Vec::from_iter(chosen).concat());
                    case.fields["s"] = s.into();
                }
            }
            Protocol::TwoRound => {
                // The roles are reversed in the base OTs, whose choices are s.
                let choices =
                    std::mem::replace(&mut case.fields["choices"], bits(KAPPA, rng).into());
                case.base_ots(setting, KAPPA, rng);
                case.fields["s"] = std::mem::replace(&mut case.fields["choices"], choices);
                case.set("blinds", bytes(count.div_ceil(SEGMENT) * BLOCK_BYTES, rng));
                if op.has("reply") {
                    case.set("reply", case.sent("two_round.reply"));
                }
            }
            Protocol::Yao => return Self::on_circuit(op, random_circuit(setting, rng), rng),
            Protocol::Packing => return Self::on_slots(op, setting, rng),
        }
        case
    }

    /// A request so large that no two mistakes give the same reply by chance.
    pub(crate) fn probe(op: &'static Op) -> Self {
        Self::new(
            op,
            Setting { count: 96, n: 4, size: 4, ..Setting::PLAIN },
            &mut Rng::with_seed(0),
        )
    }

    fn base_ots(&mut self, Setting { suite, .. }: Setting, count: usize, rng: &mut Rng) {
        self.set("a", bytes(WIDTH, rng));
        let is_usable = |coins: &Vec<u8>| suite.1 != Elligator || can_hide(coins);
        let coins = std::iter::repeat_with(|| bytes(suite.0.coin_bytes(), rng)).filter(is_usable);
        self.set("coins", Vec::from_iter(coins.take(count)).concat());
        self.set("phis", self.sent("endemic.choose"));
    }

    /// The case on a line, if it is a two-party request and each field has the right type.
    pub fn parse(line: &str) -> Option<Self> {
        let fields: Value = serde_json::from_str(line).ok()?;
        let case = Self { op: Op::named(fields["op"].as_str()?)?, fields };
        case.request().map(|_| case)
    }

    pub fn request(&self) -> Option<Request> {
        serde_json::from_str(&self.to_string()).ok()
    }

    /// What the spec replies.
    pub fn expected(&self) -> Answer {
        let malformed = || Reply::Error { error: "malformed".into() };
        answer(&self.request().map_or_else(malformed, |request| Model::Spec.answer(&request)))
    }

    /// What an earlier phase of the run sends. It is only an input, so the faster model makes it.
    fn sent(&self, op: &str) -> Vec<u8> {
        let mut request = self.fields.clone();
        request["op"] = op.into();
        match Request::deserialize(request).map(|request| Model::Fast.answer(&request)) {
            Ok(Reply::Sent { sent } | Reply::SentAndKeys { sent, .. }) => sent,
            other => unreachable!("an honest {op} gave {other:?}"),
        }
    }

    /// The bytes of a field, or none if it is not hex.
    pub fn get(&self, field: &str) -> Vec<u8> {
        self.fields[field].as_str().and_then(|text| hex::decode(text).ok()).unwrap_or_default()
    }

    pub fn set(&mut self, field: &str, bytes: impl AsRef<[u8]>) {
        self.fields[field] = hex::encode(bytes).into();
    }

    /// A copy, with another value for one field.
    pub fn with(&self, field: &str, value: impl Into<Value>) -> Self {
        let mut case = self.clone();
        case.fields[field] = value.into();
        case
    }

    /// A copy, with the bytes of one field changed by `change`.
    pub fn edited(&self, field: &str, change: impl FnOnce(&mut Vec<u8>)) -> Self {
        let mut bytes = self.get(field);
        change(&mut bytes);
        self.with(field, hex::encode(bytes))
    }

    pub fn suite(&self) -> Option<(Popf, Agreement)> {
        let popf = Popf::deserialize(&self.fields["popf"]).ok()?;
        Some((popf, Agreement::deserialize(&self.fields["agreement"]).ok()?))
    }

    /// For a base OT's `sender_keys`: the request in which the first instance's message comes twice.
    pub fn repeated(&self) -> Option<Self> {
        let field = self.op.points().filter(|_| self.op.name.ends_with("sender_keys"))?;
        let unit = if field == "phis" { self.suite()?.0.phi_bytes() } else { WIDTH };
        Some(self.with(field, hex::encode(self.get(field).get(..unit)?.repeat(2))))
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, r#"{{"op":"{}""#, self.op.name)?;
        self.op.fields().try_for_each(|name| write!(f, r#","{name}":{}"#, self.fields[name]))?;
        f.write_str("}")
    }
}

pub fn answer(reply: &Reply) -> Answer {
    Answer::deserialize(json!(reply)).expect("a reply is an object")
}

/// Whether Elligator has a representative for the point of these coins.
pub(super) fn can_hide(coins: &[u8]) -> bool {
    valid_secret(
        &PRIMITIVES,
        ELLIGATOR,
        &Secret { b: coins[..WIDTH].to_vec(), spare: coins[WIDTH] },
    )
}

pub(super) fn bytes(count: usize, rng: &mut Rng) -> Vec<u8> {
    let mut bytes = vec![0; count];
    rng.fill(&mut bytes);
    bytes
}

pub(super) fn bits(count: usize, rng: &mut Rng) -> String {
    (0..count).map(|_| if rng.bool() { '1' } else { '0' }).collect()
}
