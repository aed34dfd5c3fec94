//! The spec has the properties that the papers state.

use std::collections::BTreeSet;

use fastrand::Rng;
use ot_spec::bits::{compose, decompose, height, leaves};
use ot_spec::permutation::{is_permutation, permute, select};
use ot_spec::sharing::{reconstruct, share};
use ot_spec::shuffle::{draw, shuffle};
use ot_spec::tbcs::tbcs;
use ot_spec::{helix, priority, records, supersonic};
use proptest::collection::vec;
use proptest::prelude::*;
use test_support::coins::seeded;
use test_support::{distinct, random_messages};

use super::harness::words::{spacing, threshold, with_fraction};

/// The figure's two indices. Its caption gives the first output; the others follow from Fig. 2.
#[test]
fn tbcs_on_the_examples_of_figure_1() {
    let messages = |numbers: [u8; 8]| numbers.map(|number| vec![number]);
    let tree = messages([0, 1, 2, 3, 4, 5, 6, 7]);
    assert_eq!(decompose(3, 3), [false, true, true]);
    assert_eq!(tbcs(&decompose(3, 3), &tree), messages([3, 2, 1, 0, 7, 6, 5, 4]));
    assert_eq!(tbcs(&decompose(7, 3), &tree), messages([7, 6, 5, 4, 3, 2, 1, 0]));
}

#[test]
fn each_permutation_comes_from_one_list_of_draws() {
    // The digits of a number in the factorial base are a list of draws.
    let places = [1, 1, 2, 6, 24, 120, 720];
    let draws = |number| Vec::from_iter(places.windows(2).map(|p| number % p[1] / p[0]));
    let maps = BTreeSet::from_iter((0..720).map(|number: usize| shuffle(&draws(number))));
    assert_eq!(maps.len(), 720);
    assert!(maps.iter().all(|map| is_permutation(map, 6)));
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn tbcs_moves_messages_by_xor(e in 0..8usize, seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let (messages, b) = (random_messages(1 << e, 4, rng), rng.usize(..1 << e));
        let sources = Vec::from_iter((0..1 << e).map(|i| i ^ b));
        prop_assert_eq!(compose(&decompose(b, e)), b);
        prop_assert_eq!(tbcs(&decompose(b, e), &messages), select(&messages, &sources));
    }

    #[test]
    fn shares_add_up_to_the_secret(secret: bool, coins in vec(any::<bool>(), 0..8)) {
        let shares = share(secret, &coins);
        prop_assert_eq!(reconstruct(&shares), secret);
        prop_assert_eq!(&shares[..shares.len() - 1], coins);
    }

    #[test]
    fn a_draw_is_accepted_from_the_threshold_on(bound in prop_oneof![1..100u32, 1..=1u32 << 28]) {
        let word = |fraction| with_fraction(bound, fraction).to_le_bytes();
        let accepted = |fraction| draw(&word(fraction), bound as usize).0;
        prop_assert!(accepted(threshold(bound)));
        prop_assert!(bound.is_power_of_two() || !accepted(threshold(bound) - spacing(bound)));
    }

    #[test]
    fn each_number_is_drawn_by_equally_many_words(bound in 1u64 << 18..=1 << 28, seed: u64) {
        let number = Rng::with_seed(seed).u64(..bound);
        let nearby = (number << 32) / bound..=(((number + 1) << 32) / bound).min(u32::MAX.into());
        let draws = nearby.map(|word| draw(&(word as u32).to_le_bytes(), bound as usize));
        let words = draws.filter(|&drawn| drawn == (true, number as usize)).count();
        prop_assert_eq!(words as u64, (1 << 32) / bound);
    }

    #[test]
    fn padded_records_have_one_length_and_come_back(
        list in vec(vec(prop_oneof![Just(0), Just(records::MARKER), any::<u8>()], 0..6), 1..8),
    ) {
        let messages = records::pad_records(&list);
        let length = list.iter().map(Vec::len).max().unwrap() + 1;
        prop_assert!(messages.iter().all(|m| m.len() == length && records::is_padded(m)));
        prop_assert_eq!(Vec::from_iter(messages.iter().map(|m| records::unpad(m))), list);
    }

    #[test]
    fn helix_is_correct_in_either_order(n in 1..70usize, length in 1..9usize, seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let (messages, index) = (random_messages(n, length, rng), rng.usize(..n));
        let bits = Vec::from_iter((0..height(n)).map(|_| rng.bool()));
        let coins = helix::Coins { pads: random_messages(leaves(n), length, rng), bits };
        let run = helix::run(&messages, index, &coins);
        prop_assert_eq!(&run.output, &messages[index]);

        let coins = helix::Coins { pads: tbcs(&coins.bits, &coins.pads), ..coins };
        let mut reordered = run;
        (reordered.sender.pads, reordered.receiver.coins) = (coins.pads.clone(), coins.clone());
        prop_assert_eq!(helix::run_streamed(&messages, index, &coins), reordered);
    }

    #[test]
    fn priority_is_correct_in_either_order(n in 1..70usize, length in 1..9usize, seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let messages = random_messages(n, length, rng);
        let picks = distinct(rng.usize(1..=n), n, rng);
        let draws = Vec::from_iter((0..n).map(|i| rng.usize(..=i)));
        let coins = priority::Coins { pads: random_messages(n, length, rng), draws };
        let mut run = priority::run(&messages, &picks, &coins);
        prop_assert_eq!(&run.output, &Vec::from_iter(picks.iter().map(|&p| messages[p].clone())));
        prop_assert_eq!(run.receiver.res_r.len(), picks.len());

        run.sender.pads = permute(&run.sender.q_s, &coins.pads);
        run.receiver.coins.pads = run.sender.pads.clone();
        prop_assert_eq!(&priority::run_streamed(&messages, &picks, &run.receiver.coins), &run);
    }

    #[test]
    fn supersonic_is_helix_on_two_messages(s: bool, bit: bool, strings: [[u8; 5]; 4]) {
        let [m_0, m_1, k_0, k_1] = strings.map(Vec::from);
        let messages = [m_0.clone(), m_1.clone()];
        let coins = helix::Coins { pads: vec![k_0.clone(), k_1.clone()], bits: vec![bit] };
        let helix = helix::run(&messages, s.into(), &coins);
        let run = supersonic::run(&(m_0, m_1), s, &supersonic::Coins { keys: (k_0, k_1), bit });
        prop_assert_eq!(&run.output, &messages[usize::from(s)]);
        prop_assert_eq!(helix.sender.q_s, [run.sender.q_1]);
        prop_assert_eq!(helix.helper.q_t, [run.helper.q_2]);
        prop_assert_eq!(helix.helper.res_t, [run.helper.res.0, run.helper.res.1]);
        prop_assert_eq!(helix.receiver.res_r, run.receiver.reply);
    }
}
