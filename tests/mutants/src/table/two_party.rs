//! Mutants of the protocols with no helper.

use super::Mutant;

/// These break a two-party protocol.
pub const TWO_PARTY: &[Mutant] = &[
    Mutant {
        name: "simplest-no-instance",
        models: "a key's hash leaves the instance out",
        falsifies: "simplest_inputs_differ",
        file: "spec/src/base_ot/simplest.rs",
        edits: &[("SimplestKey, session, i,", "SimplestKey, session, 0,")],
    },
    Mutant {
        name: "simplest-one-scalar",
        models: "all instances share a scalar, so that R shows which choices are equal",
        falsifies: "simplest_receiver_private",
        file: "spec/src/base_ot/simplest.rs",
        edits: &[("mul_base)(&x[i])", "mul_base)(&x[0])"), ("mul)(&x[i], s)", "mul)(&x[0], s)")],
    },
    Mutant {
        name: "robust-no-tag-check",
        models: "any key opens any ciphertext of its length",
        falsifies: "robust_one_tag",
        file: "spec/src/base_ot/robust.rs",
        edits: &[("&ciphertext[length..key.len()]", "&key[length..key.len()]")],
    },
    Mutant {
        name: "endemic-no-instance",
        models: "a key's tag leaves the instance out",
        falsifies: "endemic_inputs_differ",
        file: "spec/src/base_ot/endemic.rs",
        edits: &[("&batch.session, i, &data", "&batch.session, 0, &data")],
    },
    Mutant {
        name: "agreement-unchecked-twist",
        models: "the receiver accepts a point of small order on the twist",
        falsifies: "agreement_correct",
        file: "spec/src/base_ot/key_agreement.rs",
        edits: &[("accepts_abscissa(p, &m_1[WIDTH..2 * WIDTH])", "true")],
    },
    Mutant {
        name: "iknp-no-second-mask",
        models: "the correction drops the second mask, so that the choices leak",
        falsifies: "iknp_receiver_private",
        file: "spec/src/extension/iknp.rs",
        edits: &[
            ("xor(&xor(&masks[i].0, &masks[i].1), r)", "xor(&masks[i].0, r)"),
            ("xor(&masks[i], &u[i])", "u[i].clone()"),
        ],
    },
    Mutant {
        name: "extension-first-choices",
        models: "every segment uses the choices of the first",
        falsifies: "extension_correct",
        file: "spec/src/extension/extension.rs",
        edits: &[("choices[rows.first..rows.first + rows.count]", "choices[0..rows.count]")],
    },
    Mutant {
        name: "two-round-no-blind",
        models: "the check reveals a hash of the choices",
        falsifies: "two_round_proof_private",
        file: "spec/src/extension/two_round.rs",
        edits: &[(
            "xor(&(p.polyval)(key, &column[0..last]), &column[last..column.len()])",
            "(p.polyval)(key, &column[0..last])",
        )],
    },
    Mutant {
        name: "packing-byte-order",
        models: "a piece is packed with its lower byte on top",
        falsifies: "packing_round_trips",
        file: "spec/src/rlwe/packing.rs",
        edits: &[(
            "message[2 * k] as usize + 256 * upper",
            "upper + 256 * (message[2 * k] as usize)",
        )],
    },
    Mutant {
        name: "rlwe-swapped-messages",
        models: "m₀ and m₁ change places",
        falsifies: "rlwe_correct",
        file: "spec/src/rlwe/rlwe.rs",
        edits: &[("(&m_0, &c_not_b)", "(&m_1, &c_not_b)"), ("(&m_1, c_b)", "(&m_0, c_b)")],
    },
    Mutant {
        name: "rlwe-first-choices",
        models: "every batch uses the choices of the first",
        falsifies: "rlwe_correct",
        file: "spec/src/rlwe/rlwe.rs",
        edits: &[("&choices[first..end]", "&choices[0..end - first]")],
    },
    Mutant {
        name: "garbling-same-signal",
        models: "a wire's two labels may have the same signal",
        falsifies: "yao_correct",
        file: "spec/src/yao/garbling.rs",
        edits: &[("second[0] ^ 1", "second[0] ^ 2")],
    },
    Mutant {
        name: "yao-not-keeps-labels",
        models: "a NOT gate does not swap its labels",
        falsifies: "yao_correct",
        file: "spec/src/yao/yao.rs",
        edits: &[("(left.1, left.0)", "(left.0, left.1)")],
    },
];
