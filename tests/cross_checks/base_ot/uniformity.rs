//! The sender evaluates a POPF at both inputs. If it can tell the programmed value from the uniform
//! one, it has the choice. So the key agreement's messages must look like uniform strings.
//!
//! Each share below must be within six standard deviations of that of a uniform string.

use ot_spec::bytes::{bit, is_zero, widen};
use ot_spec::endemic::popf_of;
use ot_spec::key_agreement::{CURVE_GENERATOR, ELLIGATOR, MOELLER, TWIST_GENERATOR, with_top};
use ot_spec::popf::{IDEAL_CIPHER, eval};
use test_support::coins::{Source, any_coins, suites};
use verified_ot_two_party::endemic::Receiver;
use vot_adapter::PRIMITIVES as P;

const SAMPLES: usize = 640;

/// The large primes that divide the orders of the curve and of the twist.
const CURVE_PRIME: &str = "edd3f55c1a631258d69cf7a2def9de1400000000000000000000000000000010";
const TWIST_PRIME: &str = "1d581446cb39db4f53c610ba420c42d6ffffffffffffffffffffffffffffff1f";

/// Whether the point is on the twist, and the part of its order that is a power of two. An abscissa
/// does not tell the point of order 2 from infinity, so that counts as 1.
fn class(u: &[u8]) -> (bool, usize) {
    let small_order = |prime| {
        let torsion = (P.ladder)(&hex::decode(prime).unwrap(), u);
        [1, 2, 4].into_iter().position(|k| is_zero(&(P.ladder)(&widen(k), &torsion)))
    };
    match small_order(CURVE_PRIME) {
        Some(doublings) => (false, [1, 4, 8][doublings]),
        None => (true, [1, 4, 8][small_order(TWIST_PRIME).expect("it is on one of the two")]),
    }
}

/// What in these strings is unlike uniform ones.
fn biases(agreement: u8, strings: &[Vec<u8>]) -> Vec<String> {
    let point = |string: &Vec<u8>| match agreement {
        ELLIGATOR => (P.elligator)(&with_top(string, 64, 0)),
        _ => with_top(string, 128, 0),
    };
    let classes = Vec::from_iter(strings.iter().map(|string| class(&point(string))));
    let on_curve = if agreement == ELLIGATOR { 1.0 } else { 0.5 };
    let expected = [
        ((false, 1), on_curve / 4.0),
        ((false, 4), on_curve / 4.0),
        ((false, 8), on_curve / 2.0),
        ((true, 1), (1.0 - on_curve) / 2.0),
        ((true, 4), (1.0 - on_curve) / 2.0),
    ];
    let by_class = expected.map(|(class, share)| {
        (format!("{class:?}"), classes.iter().filter(|&&found| found == class).count(), share)
    });
    let by_bit =
        (0..256).map(|j| (format!("bit {j}"), strings.iter().filter(|s| bit(s, j)).count(), 0.5));
    let is_off = |count: usize, share: f64| {
        let mean = share * strings.len() as f64;
        (count as f64 - mean).abs() > 6.0 * (mean * (1.0 - share)).sqrt()
    };
    let all = by_class.into_iter().chain(by_bit);
    all.filter(|&(_, count, share)| is_off(count, share)).map(|(name, ..)| name).collect()
}

#[test]
fn both_values_of_the_librarys_popf_look_uniform() {
    for (codes, suite) in suites().filter(|((popf, _), _)| *popf == IDEAL_CIPHER) {
        let (source, tape) = (Source::new(1), &mut any_coins());
        let (session, f) = (source.session, popf_of(&source.batch(codes)));
        let (_, phis) = Receiver::new(suite, session, &[true; SAMPLES], tape).unwrap();
        for x in [false, true] {
            let values = Vec::from_iter(phis.chunks(32).map(|phi| eval(&P, &f, phi, x)));
            assert_eq!(biases(codes.1, &values), [""; 0], "{suite:?} at {x}");
        }
    }
}

/// The control: each of these would leak the choice, and the test above would see it.
#[test]
fn the_usual_shortcuts_do_not_look_uniform() {
    let sample = |generators: [usize; 2], clamp: u8, top: u8| {
        let mut source = Source::new(2);
        let strings = (0..SAMPLES / 2).map(|_| {
            let mut b = source.bytes(32);
            b[0] &= clamp;
            let u = (P.ladder)(&b, &widen(generators[source.rng.usize(..2)]));
            with_top(&u, 128, source.rng.u8(..) & top)
        });
        biases(MOELLER, &Vec::from_iter(strings))
    };
    let ours = [CURVE_GENERATOR, TWIST_GENERATOR];
    let finds = |biases: Vec<String>, name: &str| biases.iter().any(|bias| bias == name);
    assert!(finds(sample(ours, 0xf8, 0xff), "(false, 8)"), "clamped scalars");
    assert!(finds(sample([9, TWIST_GENERATOR], 0xff, 0xff), "(false, 8)"), "the usual base point");
    assert!(finds(sample([CURVE_GENERATOR; 2], 0xff, 0xff), "(true, 4)"), "no twist");
    assert_eq!(sample(ours, 0xff, 0), ["bit 255"]);
}

#[test]
fn the_generators_span_the_curve_and_the_twist() {
    for (generator, expected) in [(CURVE_GENERATOR, (false, 8)), (TWIST_GENERATOR, (true, 4))] {
        assert_eq!(class(&widen(generator)), expected);
        assert!(!is_zero(&(P.ladder)(&widen(8), &widen(generator))), "it has the large order too");
    }
}
