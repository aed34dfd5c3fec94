//! The parties for a sender that watches: picks that do not fit, bad queries, and their networks at
//! sizes that the random transfers do not reach.

use test_support::distinct;
use verified_ot::oblivious::{Bound, FILLER, Helper, Picks, Receiver};
use verified_ot::{Database, DefaultRng, Error, MAX_RECORD_BYTES, Shape, priority};

use super::harness::{Case, Protocol};
use super::limits::refused;

/// What a transfer of `indices` delivers, where message i starts with i; and whether they fit.
fn transfer(shape: Shape, max_picks: usize, indices: &[usize]) -> (Vec<usize>, bool) {
    let message = |i: usize| i.to_le_bytes().into_iter().cycle().take(shape.length());
    let bytes = Vec::from_iter((0..shape.count()).flat_map(message));
    let (bound, rng) = (Bound::new(shape, max_picks), &mut DefaultRng::new().unwrap());
    let (picks, fit) = Picks::new(bound, indices).unwrap();
    let (count, mut stream) = (picks.count(), vec![0; bytes.len()]);
    let (mut receiver, q_s, q_t) = Receiver::new(picks, rng).unwrap();
    let mut helper = Helper::new(bound.covering(q_t.padded().len())).unwrap();
    helper.query(q_t.padded()).unwrap();
    receiver.next_pads(rng, &mut stream).unwrap();
    let database = Database::fixed(&bytes, shape.length()).unwrap();
    priority::Sender::new(database, q_s).unwrap().encrypt(&mut stream).unwrap();
    helper.absorb(&stream).unwrap();
    let mut reply = helper.finish().unwrap();
    receiver.finish().unwrap().retrieve(&mut reply).unwrap();
    assert_eq!(reply.len(), count * shape.length());
    let number = |got: &[u8]| {
        let number = got.iter().take(8).rev().fold(0, |sum, &byte| sum << 8 | usize::from(byte));
        assert!(message(number).eq(got.iter().copied()));
        number
    };
    (reply.chunks(shape.length()).map(number).collect(), fit.reveal())
}

#[test]
fn picks_that_do_not_fit_become_as_many_of_the_first_records() {
    let shape = Shape::new(200, 2).unwrap();
    for max_picks in [3, 20, 150] {
        assert_eq!(transfer(shape, max_picks, &[199, 0, 7]), (vec![199, 0, 7], true));
        // Those that are cut to fit a word must not pass for small ones.
        for bad in [200, 7, FILLER as usize, (1 << 28) + 1, 1 << 31, (1 << 32) + 1, usize::MAX] {
            assert_eq!(transfer(shape, max_picks, &[9, bad, 7]), (vec![0, 1, 2], false), "{bad}");
        }
        assert_eq!(transfer(shape, max_picks, &[]), (vec![0], false));
        let too_many = Vec::from_iter(5..max_picks + 6);
        assert_eq!(transfer(shape, max_picks, &too_many), ((0..max_picks).collect(), false));
    }
    assert_eq!(transfer(shape, 500, &Vec::from_iter(0..201)), ((0..200).collect(), false));
}

#[test]
fn the_bound_follows_the_terms() {
    let bound = |n, length, max_picks| Bound::new(Shape::new(n, length).unwrap(), max_picks);
    assert_eq!(bound(12, 16 << 20, 8).slots(), 8);
    assert_eq!(bound(12, 16, 99).slots(), 12);
    assert_eq!(bound(12, 16, 0).slots(), 1);
    assert_eq!(bound(1 << 28, 1, usize::MAX).slots(), 1 << 20);
    let large = bound(99, MAX_RECORD_BYTES + 1, 50);
    assert_eq!([0, 3, 4, 51].map(|t| large.covering(t).slots()), [3, 3, 4, 50]);

    // A reply past the limit cannot be had, so nothing is spent on its size.
    let (picks, fit) = Picks::new(large, &Vec::from_iter(0..32)).unwrap();
    assert_eq!((picks.count(), fit.reveal()), (3, false));
    let (picks, fit) = Picks::new(large, &Vec::from_iter(0..31)).unwrap();
    assert_eq!((picks.count(), fit.reveal()), (31, true));
    let too_large = Error::ReplyTooLarge { picks: 32, length: MAX_RECORD_BYTES + 1 };
    refused(Helper::new(large.covering(32)), too_large);
}

#[test]
fn a_helper_takes_every_ciphertext_before_it_refuses_a_query() {
    for slots in [3, 30] {
        let helper = || Helper::new(Bound::new(Shape::new(40, 1).unwrap(), slots)).unwrap();
        let reply = |query: &[u32]| {
            let mut helper = helper();
            helper.query(query).and(helper.absorb(&Vec::from_iter(100..140))).unwrap();
            helper.finish()
        };
        assert_eq!(reply(&[39, 0, FILLER]), Ok(vec![139, 100]));
        for query in [
            &[][..],
            &[FILLER],
            &[FILLER, 1],
            &[1, FILLER, 2],
            &[1, 2, 1],
            &[40],
            &[1, FILLER + 1],
            &[1 << 31],
            &[1, 1 << 31 | FILLER],
            &[u32::MAX],
        ] {
            assert_eq!(reply(query), Err(Error::InvalidQuery), "{query:?}");
        }

        refused(helper().query(&Vec::from_iter(0..=slots as u32)), Error::TooMuchData);
        let mut early = helper();
        early.query(&[0]).and(early.absorb(&[7; 39])).unwrap();
        refused(early.query(&[1]), Error::TooMuchData);
        refused(early.absorb(&[7; 2]), Error::TooMuchData);
        refused(early.finish(), Error::Incomplete);
    }
}

/// Around each change of method, and of the size of a block.
#[test]
fn every_number_of_slots_sends_the_specs_messages() {
    for t in (1..=40).chain([63, 64, 65, 127, 128, 129, 130]) {
        for protocol in [Protocol::Priority, Protocol::PrioritySeeded] {
            Case { t, ..Case::new(protocol, 130 + t, [3, 4, 16, 37][t % 4]) }.check();
        }
    }
}

#[test]
fn networks_that_span_several_tiles_deliver() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for (n, length, t) in [(300_000, 4, 140_001), (40_000, 16, 20_003), (70, 70_001, 37)] {
        let picks = distinct(t, n, rng);
        assert!(transfer(Shape::new(n, length).unwrap(), t + 9, &picks) == (picks, true), "{n}");
    }
}
