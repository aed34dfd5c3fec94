//! Random requests, for differential testing.

use fastrand::Rng;
use ot_spec::extension::SEGMENT;

use super::{Case, Op, Protocol, SUITES, Setting};

/// What stands in for `cases` requests of a cheaper op, and then a large one. Most of these cost
/// curve operations or a bit matrix.
pub fn requests(op: &'static Op, cases: usize, mut rng: Rng) -> impl Iterator<Item = Case> {
    let (cost, large) = match op.protocol {
        Protocol::Simplest | Protocol::Endemic => (10, 129),
        Protocol::Iknp => (25, SEGMENT + 1),
        Protocol::TwoRound => (100, SEGMENT + 1),
        Protocol::Yao => (10, 1025),
        // With the spare one, that is as many slots as the library has.
        Protocol::Packing => (10, 16_383),
    };
    let runs = cases.div_ceil(cost);
    (0..=runs).flat_map(move |run| {
        let setting = match run < runs {
            true => any_setting(op, &mut rng),
            false => Setting { count: large, size: 2, ..Setting::PLAIN },
        };
        let case = Case::new(op, setting, &mut rng);
        let mut kinds = vec![case.bad_points(), case.forgeries(), case.misfits()];
        kinds.retain(|defects| !defects.is_empty());
        let spoilt = rng.choice(kinds).and_then(|defects| rng.choice(defects));
        [case].into_iter().chain(spoilt.map(|defect| defect.case))
    })
}

fn any_setting(op: &Op, rng: &mut Rng) -> Setting {
    let count = match op.is_extension() {
        true if rng.bool() => [128, 256, 1024][rng.usize(..3)] + rng.usize(..3) - 1,
        true => rng.usize(1..300),
        false if op.protocol == Protocol::Yao => rng.usize(..40),
        false => rng.usize(1..5),
    };
    Setting {
        suite: SUITES[rng.usize(..SUITES.len())],
        kappa: if rng.bool() { 128 } else { 256 },
        count,
        n: rng.usize(1..10),
        size: rng.usize(1..70),
    }
}
