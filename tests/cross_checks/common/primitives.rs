//! The real primitives are the ones that the spec names, and obey the laws that the proofs assume.

use ot_spec::bytes::widen;
use ot_spec::key_agreement::{CURVE_GENERATOR, TWIST_GENERATOR};
use ot_spec::message::xor;
use proptest::proptest;
use test_support::coins::{Source, seeded};
use vot_adapter::PRIMITIVES as P;

fn bytes(digits: &str) -> Vec<u8> {
    hex::decode(digits).unwrap()
}

#[test]
fn each_gives_its_published_answer() {
    let known = [
        ((P.hash)(b"", 16), "af1349b9f5f9a1a6a0404dea36dcc949"),
        ((P.sha256)(b"abc")[..16].to_vec(), "ba7816bf8f01cfea414140de5dae2223"),
        // FIPS 197, appendix C.1.
        (
            (P.aes)(&Vec::from_iter(0..16), &bytes("00112233445566778899aabbccddeeff")),
            "69c4e0d86a7b0430d8cdb78070b4c55a",
        ),
        // RFC 8452, appendix A.
        (
            (P.polyval)(
                &bytes("25629347589242761d31f826ba4b757b"),
                &bytes("4f4f95668c83dfb6401762bb2d01a262d1a24ddd2721d006bbe45f20d3c9f362"),
            ),
            "f7a3b47b846119fae5b7866cf5e5b77e",
        ),
        ((P.encipher)(&[0; 32], &[0; 32])[..16].to_vec(), "84da2a1f8beaee947066ae3e3103f1ad"),
        // RFC 9496, appendix A.1.
        ((P.mul_base)(&widen(2))[..16].to_vec(), "6a493210f7499cd17fecb510ae0cea23"),
    ];
    for (found, expected) in known {
        assert_eq!(hex::encode(found), expected);
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn the_laws_hold(seed: u64, flag: bool) {
        let mut source = Source::new(seed);
        let (a, b) = (source.bytes(32), source.bytes(32));
        assert_eq!((P.decipher)(&a, &(P.encipher)(&a, &b)), b);
        let polyval = |blocks: &[u8]| (P.polyval)(&source.name[..16], blocks);
        assert_eq!(polyval(&xor(&a, &b)), xor(&polyval(&a), &polyval(&b)));

        let (x, y) = ((P.mul_base)(&a), (P.mul_base)(&b));
        assert_eq!((P.mul)(&b, &x), (P.mul)(&a, &y));
        assert_eq!((P.sub)(&(P.add)(&x, &y), &y), x);
        assert!((P.is_element)(&(P.derive_element)(&[x, y].concat())));

        for generator in [CURVE_GENERATOR, TWIST_GENERATOR].map(widen) {
            let twice = |first, second| (P.ladder)(second, &(P.ladder)(first, &generator));
            assert_eq!(twice(&a, &b), twice(&b, &a));
        }
        let mut r = a;
        r[31] &= 0x3f;
        let u = (P.elligator)(&r);
        assert!([false, true].iter().any(|&flag| (P.representative)(&u, flag) == r));
        assert_eq!((P.elligator)(&(P.representative)(&u, flag)), u);
    }
}
