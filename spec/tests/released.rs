//! The first release's codes keep their values, and an unknown one is never valid. The vector files
//! check what its functions return, since the adapter calls them.

use ot_spec::primitives::Primitives;
use ot_spec::*;

/// Every string is an element, and every result has the right length.
const P: &Primitives = &Primitives {
    hash: |_, length| vec![1; length],
    sha256: |_| vec![1; 32],
    aes: |_, block| block.to_vec(),
    polyval: first,
    encipher: first,
    decipher: first,
    is_element: |_| true,
    add: first,
    sub: first,
    mul: first,
    mul_base: <[u8]>::to_vec,
    derive_element: |_| vec![1; 32],
    ladder: first,
    elligator: <[u8]>::to_vec,
    representative: |u, _| u.to_vec(),
};

fn first(a: &[u8], _: &[u8]) -> Vec<u8> {
    a.to_vec()
}

#[test]
fn the_codes_keep_their_values() {
    use {circuit::*, key_agreement::*, oracle::*, popf::*};
    assert_eq!([XOR, AND, NOT], [0, 1, 2]);
    assert_eq!([DIFFIE_HELLMAN, ELLIGATOR, MOELLER], [0, 1, 2]);
    assert_eq!([IDEAL_CIPHER, EVEN_MANSOUR, MASNY_RINDAL, FEISTEL], [0, 1, 2, 3]);
    assert_eq!([SIMPLEST_KEY, AGREED_KEY, POPF_CIPHER, POPF_MASK, ROW_KEY], [1, 2, 3, 4, 5]);
    assert_eq!([TRANSCRIPT, CHALLENGE, TREE_NODE, TREE_LEAF], [6, 7, 8, 9]);
    assert_eq!(oracle_input(200, &[7], 3, &[5]), [5, 7, 3, 0, 0, 0, 0, 0, 0, 0, 200]);
}

#[test]
fn only_the_ten_pairs_of_a_popf_and_a_key_agreement_are_valid() {
    let (session, a) = (vec![1; 32], vec![1; 32]);
    let secret = key_agreement::Secret { b: a.clone(), spare: 0 };
    let coins = vec![endemic::Coins { secret: secret.clone(), popf: vec![1; 64] }; 128];
    let plan = extension::Plan { session: session.clone(), count: 1, length: 1 };
    for (kind, agreement) in (0..6).flat_map(|kind| (0..5).map(move |other| (kind, other))) {
        let batch = endemic::Batch { popf: kind, agreement, session: session.clone() };
        let exists = kind < 4 && (kind >= 2 || agreement != 0);
        let valid = exists && agreement < 3;
        assert_eq!(key_agreement::valid_scalar(agreement, &a), agreement < 3);
        assert_eq!(key_agreement::valid_secret(P, agreement, &secret), agreement < 3);
        assert_eq!(popf::valid_popf(&endemic::popf_of(&batch)), exists);
        assert_eq!(popf::valid_program(P, &endemic::popf_of(&batch), &a, &[1; 64]), exists);
        assert_eq!(endemic::valid_batch(&batch), valid);
        assert_eq!(endemic::valid_choose(P, &batch, &[true; 128], &coins), valid);
        assert_eq!(endemic::valid_sender_keys(P, &batch, &a, &[]), valid);
        assert_eq!(two_round::valid_bits(P, &batch, &plan, &[true; 128], &coins), valid);
        if valid {
            assert_eq!(
                endemic::key_input(&batch, 0, true, &[], &[], &[])[..3],
                [1, kind, agreement]
            );
        }
    }
}

#[test]
fn only_the_three_kinds_of_gate_are_valid() {
    let coins = vec![(vec![0; 32], vec![1; 32]); 3];
    for (kind, result) in [(0, Some(false)), (1, Some(true)), (2, Some(false)), (3, None)] {
        let gates = vec![circuit::Gate { kind, left: 0, right: 1 }];
        let c =
            circuit::Circuit { garbler_inputs: 1, evaluator_inputs: 1, gates, outputs: vec![2] };
        let tables = [vec![vec![0; 32]; if kind < circuit::NOT { 4 } else { 0 }]];
        let checks = [
            circuit::valid_gate(&c.gates[0], 2),
            circuit::well_formed(&c),
            circuit::valid_inputs(&c, &[true], &[true]),
            yao::valid_garble(&c, &coins),
            yao::valid_evaluate(&c, &[vec![0; 32], vec![0; 32]], &tables, &[true]),
            yao::valid_run(&c, &[true], &[true], &coins),
        ];
        assert_eq!(checks, [result.is_some(); 6]);
        assert_eq!((circuit::inputs(&c), circuit::wires(&c)), (2, 3));
        if let Some(result) = result {
            assert_eq!(yao::run(P.aes, &c, &[true], &[true], &coins).output, [result]);
        }
    }
}
