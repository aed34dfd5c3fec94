//! Seed mode against known answers for AES-256, and its receivers against replies of a wrong size.

use ot_spec::seed::{DRAW_STREAM, PAD_STREAM, counter_block, keystream};
use verified_ot::seeded::{HelixReceiver, Pads, PriorityReceiver, Seed};
use verified_ot::{DefaultRng, Error, Pick, Picks, Shape};
use vot_adapter::aes256;

#[test]
fn the_cipher_gives_the_example_of_fips_197() {
    let (key, block) = (Vec::from_iter(0..32), Vec::from_iter((0..16).map(|i| 0x11 * i)));
    assert_eq!(hex::encode(aes256(&key, &block)), "8ea2b7ca516745bfeafc49904b496089");
}

#[test]
fn the_pads_start_with_known_answers() {
    for (seed, expected) in [
        // NIST's AES validation suite, the first 256-bit KeySbox case: the block of zeros.
        (
            "c47b0294dbbbee0fec4757f22ffeee3587ca4730c3d33b691df38bab076bc558",
            "46f2fb342d6f0ab477476fc501242c5f",
        ),
        // Test cases 13 and 14 of GCM, which counts as we do: blocks 0, 1 and 2.
        (
            "0000000000000000000000000000000000000000000000000000000000000000",
            "dc95c078a2408989ad48a21492842087\
             530f8afbc74536b9a963b4f1c4cb738b\
             cea7403d4d606b6e074ec5d3baf39d18",
        ),
    ] {
        let (seed, length) = (hex::decode(seed).unwrap(), expected.len() / 2);
        assert_eq!(hex::encode(keystream(aes256, &seed, PAD_STREAM, 0, length)), expected);
        let (shape, seed) = (Shape::new(1, length).unwrap(), Seed::new(seed.try_into().unwrap()));
        let mut pad = vec![0; length];
        Pads::helix(shape, seed).next_pads(&mut pad).unwrap();
        assert_eq!(hex::encode(pad), expected);
    }
}

#[test]
fn a_counter_block_names_its_stream_and_its_number() {
    let block = counter_block(DRAW_STREAM, 0x0a0b_0c0d_0e0f_1011);
    assert_eq!(hex::encode(block), "01000000000000000a0b0c0d0e0f1011");
}

#[test]
fn a_reply_of_the_wrong_size_is_refused_and_left_alone() -> Result<(), Error> {
    let (shape, rng) = (Shape::new(5, 3)?, &mut DefaultRng::new()?);
    let ragged = Error::Ragged { bytes: 4, unit: 3 };
    for (bytes, error) in [(0, Error::Incomplete), (4, ragged), (6, Error::TooMuchData)] {
        let mut reply = vec![0; bytes];
        let (helix, ..) = HelixReceiver::new(Pick::new(shape, 1)?, rng)?;
        assert_eq!(helix.retrieve(&mut reply).as_ref(), Err(&error));
        // Priority's reply may come in chunks, of which an empty one is no error.
        if bytes > 0 {
            let (mut priority, ..) = PriorityReceiver::new(Picks::new(shape, &[1])?, rng)?;
            assert_eq!(priority.retrieve(&mut reply), Err(error));
        }
        assert_eq!(reply, vec![0; bytes]);
    }
    Ok(())
}
