//! The makings of an honest run.

use fastrand::Rng;
use ot_spec::base_ot::bytes::WIDTH;
use ot_spec::extension::two_round::KAPPA;
use serde_json::json;
use vot_adapter::ops::endemic::Agreement::{self, DiffieHellman, Elligator, Moeller};
use vot_adapter::ops::endemic::Popf::{self, EvenMansour, Feistel, IdealCipher, MasnyRindal};
use vot_adapter::{Model, Op};

use crate::case::Case;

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
    pub const SINGLE: Self = Self { count: 1, ..Self::PLAIN };

    /// A case with the fields that most protocols have.
    pub(super) fn start(self, op: &'static Op, rng: &mut Rng) -> Case {
        let Self { suite: (popf, agreement), count, n, size, .. } = self;
        let fields = json!({
            "session": hex::encode(bytes(WIDTH, rng)), "popf": popf, "agreement": agreement,
            "count": count, "n": n, "size": size, "choices": bits(count, rng),
        });
        Case { op, fields }
    }
}

impl Case {
    /// Runs an earlier phase, and keeps the `field` of its reply under the name `kept`. That is only
    /// an input, so the faster model makes it.
    pub fn take(&mut self, op: &str, field: &str, kept: &str) {
        let phase = Self { op: Op::named(op).expect("a known op"), ..self.clone() };
        let mut reply = Model::Fast.answer(&phase.request().expect("an honest request"));
        let value = reply.remove(field);
        self.fields[kept] = value.unwrap_or_else(|| unreachable!("an honest {op} gave {reply:?}"));
    }
}

pub fn bytes(count: usize, rng: &mut Rng) -> Vec<u8> {
    let mut bytes = vec![0; count];
    rng.fill(&mut bytes);
    bytes
}

pub fn bits(count: usize, rng: &mut Rng) -> String {
    (0..count).map(|_| if rng.bool() { '1' } else { '0' }).collect()
}
