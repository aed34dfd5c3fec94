//! The test plays the sender, to a real receiver.

use verified_ot::DefaultRng;
use verified_ot_two_party::records::{self, Protocol};

use super::{Case, PROTOCOLS, database, terms};
use crate::harness::wire::{Type, two_party_offer};
use crate::harness::*;

/// The sender, once it has the `TwoPartyRequest`, and the opening that it has yet to send.
fn open(case: Case, picks: &str, flags: &str) -> (Played, records::Sender<'static>, Vec<u8>) {
    let (name, code, protocol) = case;
    let played = Played::new(&format!("--protocol {name} --pick {picks} {flags}"));
    let (peer, count) = (&played.receiver, picks.split(',').count());
    peer.send(Type::TwoPartyOffer, &two_party_offer(4, 4, wire::LINES, 3));
    assert_eq!(peer.expect(Type::TwoPartyRequest), [code, 0, 0, 0, count as u8]);
    let mut rng = DefaultRng::new().unwrap();
    let (sender, opening) =
        records::Sender::new(terms(protocol, count), peer.session(), database(), &mut rng).unwrap();
    (played, sender, opening)
}

/// Goes on until it has the ciphertexts to send. The query must be one that it accepts.
fn encrypt(case: Case, picks: &str, flags: &str) -> (Played, Vec<u8>) {
    let (played, sender, opening) = open(case, picks, flags);
    played.receiver.send(Type::Data, &opening);
    let mut ciphertexts = sender.answer(&played.receiver.expect(Type::Data)).unwrap();
    (played, ciphertexts.next_chunk(&mut [0; 1000]).unwrap().unwrap().to_vec())
}

/// In each case the sender gets the same request, a valid query, and then the end of the stream.
#[test]
fn the_sender_cannot_tell_whether_a_pick_fits_or_decodes() {
    in_parallel(3, &PROTOCOLS, |&case| {
        let finish = |picks, spoilt: Option<usize>| {
            let (mut played, mut ciphertexts) = encrypt(case, picks, "");
            // The last byte is the tag's or, if there is none, the padding's.
            let mut each = ciphertexts.chunks_mut(terms(case.2, 1).ciphertext_len());
            spoilt.inspect(|&index| *each.nth(index).unwrap().last_mut().unwrap() ^= 1);
            played.receiver.send(Type::Data, &ciphertexts);
            assert_eq!(played.receiver.next(), None);
            played.fetch.finish()
        };
        finish("1,2", None).printed(b"bee\nfly\n");
        finish("1,2", Some(0)).printed(b"bee\nfly\n");
        finish("1,4", None).refused("pick 4 is out of range");
        finish("9,4", Some(3)).refused("pick 9 is out of range");
        let outcome = finish("1,2", Some(1));
        outcome.failed(match case.2 {
            Protocol::Simplest => "a ciphertext does not carry its key's tag",
            _ => "the message is not a padded record",
        });
        assert!(outcome.stderr.contains("do not tell the sender"));
    });
}

/// Simplest's query does not depend on the session, so fixed coins fix its bytes.
#[test]
fn a_pick_out_of_range_makes_the_query_of_the_last_record() {
    let point = open(PROTOCOLS[0], "0", "").2;
    let [other, last, past] = ["2", "3", "4"].map(|pick| {
        let (played, ..) = open(PROTOCOLS[0], pick, "--entropy coins");
        played.receiver.send(Type::Data, &point);
        played.receiver.expect(Type::Data)
    });
    assert!(past == last && last != other);
}

/// A receiver that left once it had its record, or had given up on it, would not blame the sender.
#[test]
fn the_receiver_waits_for_the_last_ciphertext() {
    in_parallel(3, &PROTOCOLS, |&case| {
        for pick in ["0", "4"] {
            let (played, ciphertexts) = encrypt(case, pick, "--out out/got");
            played.receiver.send(Type::Data, &ciphertexts[..ciphertexts.len() - 1]);
            assert_eq!(played.receiver.next(), None);
            played.fails(&format!("the sender {MALFORMED}"));
        }
    });
}

#[test]
fn a_bad_or_short_opening_gets_no_query() {
    in_parallel(3, &PROTOCOLS, |&case| {
        let refuses = |spoil: fn(Vec<u8>) -> Vec<u8>, cause: &str| {
            let (played, _, opening) = open(case, "1", "--out out/got");
            played.receiver.send(Type::Data, &spoil(opening));
            assert_eq!(played.receiver.next(), None);
            played.fails(&format!("the sender {cause}"));
        };
        refuses(|opening| opening[1..].to_vec(), MALFORMED);
        // IKNP's opening is a POPF's output, and any string is one.
        if case.2 != Protocol::Iknp {
            refuses(|opening| vec![0; opening.len()], "sent a bad point (a point is the identity");
            refuses(|opening| vec![0xff; opening.len()], "sent a bad point (a point is not in its");
        }
    });
}

#[test]
fn a_sender_that_leaves_or_stalls_is_named() {
    let (played, _) = encrypt(PROTOCOLS[1], "1", "--out out/got");
    played.receiver.close();
    played.fails("the sender closed the connection");

    Played::new("--protocol popf --pick 1 --timeout 3").fails("the sender timed out");
}
