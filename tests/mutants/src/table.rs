//! The mutants. Each keeps every type, so that what breaks is a proof and not a definition.

/// A wrong spec.
pub struct Mutant {
    pub name: &'static str,
    /// The mistake that it models.
    pub models: &'static str,
    /// The file in `spec/src` that it changes.
    pub file: &'static str,
    /// Texts, each of which occurs exactly once in the file, and their replacements.
    pub edits: &'static [(&'static str, &'static str)],
}

impl Mutant {
    /// The name of that file's module, which a prover knows without its family.
    pub fn module(&self) -> &'static str {
        self.file.rsplit('/').next().unwrap_or(self.file).trim_end_matches(".rs")
    }
}

/// These keep every output right, so no test of outputs can catch them.
pub const PRIVACY: &[Mutant] = &[
    Mutant {
        name: "helix-no-pad",
        models: "the sender does not encrypt",
        file: "three_party/helix.rs",
        edits: &[
            ("xor_each(messages, pads)", "messages.to_vec()"),
            ("xor_each(&tbcs(q_s, messages), pads)", "tbcs(q_s, messages)"),
            ("xor(res_r, pad)", "res_r.to_vec()"),
        ],
    },
    Mutant {
        name: "priority-no-pad",
        models: "the sender does not encrypt",
        file: "three_party/priority.rs",
        edits: &[
            ("xor_each(messages, pads)", "messages.to_vec()"),
            ("xor_each(&permute(q_s, messages), pads)", "permute(q_s, messages)"),
            ("xor_each(res_r, pads)", "res_r.to_vec()"),
        ],
    },
    Mutant {
        name: "helix-one-pad",
        models: "the first pad encrypts every message",
        file: "three_party/helix.rs",
        edits: &[
            ("pads[index].clone()", "pads[0].clone()"),
            ("xor_each(messages, pads)", "xor_each(messages, &vec![pads[0].clone(); pads.len()])"),
            ("messages), pads)", "messages), &vec![pads[0].clone(); pads.len()])"),
        ],
    },
    Mutant {
        name: "priority-one-pad",
        models: "the first pad encrypts every message",
        file: "three_party/priority.rs",
        edits: &[
            ("select(pads, priorities)", "vec![pads[0].clone(); priorities.len()]"),
            ("xor_each(messages, pads)", "xor_each(messages, &vec![pads[0].clone(); pads.len()])"),
            ("messages), pads)", "messages), &vec![pads[0].clone(); pads.len()])"),
        ],
    },
    Mutant {
        name: "helix-index-to-sender",
        models: "the sender's share is the index",
        file: "three_party/helix.rs",
        edits: &[("share(b[j], &[coins[j]])", "share(b[j], &[b[j]])")],
    },
    Mutant {
        name: "helix-index-to-helper",
        models: "the helper's share is the index",
        file: "three_party/helix.rs",
        edits: &[("share(b[j], &[coins[j]])", "share(b[j], &[false])")],
    },
    Mutant {
        name: "supersonic-choice-to-sender",
        models: "the sender's share is the choice",
        file: "three_party/supersonic.rs",
        edits: &[("share(s, &[coin])", "share(s, &[s])")],
    },
    Mutant {
        name: "no-shuffle",
        models: "Priority's map is the identity, so the helper's query is the picks",
        file: "common/shuffle.rs",
        edits: &[("let j = draws[i];", "let j = i;")],
    },
    Mutant {
        name: "no-fixed-points",
        models: "Fisher–Yates never lets an entry stay (Sattolo's shuffle)",
        file: "common/shuffle.rs",
        edits: &[("let j = draws[i];", "let j: usize = if i == 0 { 0 } else { draws[i] % i };")],
    },
    Mutant {
        name: "helix-second-ciphertext",
        models: "the helper also forwards its last ciphertext",
        file: "three_party/helix.rs",
        edits: &[
            ("w[0].clone()", "[w[0].clone(), w[w.len() - 1].clone()].concat()"),
            ("xor(res_r, pad)", "xor(&res_r[0..pad.len()], pad)"),
        ],
    },
    Mutant {
        name: "priority-second-ciphertext",
        models: "the helper also forwards its first ciphertext",
        file: "three_party/priority.rs",
        edits: &[
            ("select(res_t, q_t)", "[select(res_t, q_t), vec![res_t[0].clone()]].concat()"),
            ("xor_each(res_r, pads)", "xor_each(&res_r[0..pads.len()], pads)"),
        ],
    },
];

/// These break an output, a building block, a precondition or a view.
pub const CORRECTNESS: &[Mutant] = &[
    Mutant {
        name: "bit-order",
        models: "the index is written least significant bit first",
        file: "common/bits.rs",
        edits: &[("index >> (e - 1 - j)", "index >> j")],
    },
    Mutant {
        name: "level-order",
        models: "TBCS gives the root's bit to the leaves",
        file: "three_party/tbcs.rs",
        edits: &[("b[h - 1]", "b[e - h]")],
    },
    Mutant {
        name: "permutation-backwards",
        models: "the sender applies the inverse of the map",
        file: "three_party/permutation.rs",
        edits: &[("x[y[i]] = z[i].clone();", "x[i] = z[y[i]].clone();")],
    },
    Mutant {
        name: "repeated-picks",
        models: "a repeated index is allowed, as in Definition 1",
        file: "three_party/permutation.rs",
        edits: &[(" || seen[indices[j]]", "")],
    },
    Mutant {
        name: "biased-draw",
        models: "one surplus word is accepted",
        file: "common/shuffle.rs",
        edits: &[("scaled % WORD_VALUES >=", "scaled % WORD_VALUES + 1 >=")],
    },
    Mutant {
        name: "zero-marker",
        models: "records are padded with zeros alone, and lose their own",
        file: "common/records.rs",
        edits: &[("MARKER: u8 = 0x80", "MARKER: u8 = 0")],
    },
    Mutant {
        name: "unfilled-tree",
        models: "Helix works for powers of two only",
        file: "three_party/helix.rs",
        edits: &[("leaves(messages.len()) - messages.len()", "0")],
    },
    Mutant {
        name: "streamed-wrong-pad",
        models: "the streamed receiver keeps the pad at the index",
        file: "three_party/helix.rs",
        edits: &[("setup(&coins.pads, compose(&q_t))", "setup(&coins.pads, index)")],
    },
    Mutant {
        name: "view-omits-a-message",
        models: "the helper's view leaves the ciphertexts out",
        file: "three_party/priority.rs",
        edits: &[(
            "res_t },
        receiver: ReceiverView { priorities: priorities.to_vec(), coins: coins.clone(), res_r },
    }
}

/// Step 3",
            "res_t: Vec::new() },
        receiver: ReceiverView { priorities: priorities.to_vec(), coins: coins.clone(), res_r },
    }
}

/// Step 3",
        )],
    },
    Mutant {
        name: "vacuous-precondition",
        models: "no input is valid, so every theorem on Helix's runs is empty",
        file: "three_party/helix.rs",
        edits: &[("&& index < messages.len()", "&& index < 0")],
    },
    Mutant {
        name: "supersonic-wrong-key",
        models: "the receiver keeps the other key",
        file: "three_party/supersonic.rs",
        edits: &[("if s { keys.1", "if !s { keys.1")],
    },
];

/// These break seed mode. Its helper's privacy is computational, so no count of views is tried.
pub const SEED_MODE: &[Mutant] = &[
    Mutant {
        name: "seed-one-stream",
        models: "the pads and the draws come from the same keystream",
        file: "common/seed.rs",
        edits: &[("DRAW_STREAM: u8 = 1", "DRAW_STREAM: u8 = 0")],
    },
    Mutant {
        name: "seed-counter-wraps",
        models: "the keystream repeats after 2³² blocks",
        file: "common/seed.rs",
        edits: &[("position / BLOCK_BYTES", "position / BLOCK_BYTES % 4294967296")],
    },
    Mutant {
        name: "seed-follow-one-way",
        models: "the receiver loses a pick that a later swap displaces",
        file: "common/seed.rs",
        edits: &[("position = i;", "position = swaps[i];")],
    },
];

/// These break a two-party protocol. Their views are too large to count.
pub const TWO_PARTY: &[Mutant] = &[
    Mutant {
        name: "simplest-no-instance",
        models: "a key's hash leaves the instance out",
        file: "base_ot/simplest.rs",
        edits: &[("SimplestKey, session, i,", "SimplestKey, session, 0,")],
    },
    Mutant {
        name: "simplest-one-scalar",
        models: "all instances share a scalar, so that R shows which choices are equal",
        file: "base_ot/simplest.rs",
        edits: &[("mul_base)(&x[i])", "mul_base)(&x[0])"), ("mul)(&x[i], s)", "mul)(&x[0], s)")],
    },
    Mutant {
        name: "robust-no-tag-check",
        models: "any key opens any ciphertext of its length",
        file: "base_ot/robust.rs",
        edits: &[("&ciphertext[length..key.len()]", "&key[length..key.len()]")],
    },
    Mutant {
        name: "endemic-no-instance",
        models: "a key's tag leaves the instance out",
        file: "base_ot/endemic.rs",
        edits: &[("&batch.session, i, &data", "&batch.session, 0, &data")],
    },
    Mutant {
        name: "agreement-unchecked-twist",
        models: "the receiver accepts a point of small order on the twist",
        file: "base_ot/key_agreement.rs",
        edits: &[("accepts_abscissa(p, &m_1[WIDTH..2 * WIDTH])", "true")],
    },
    Mutant {
        name: "iknp-no-second-mask",
        models: "the correction drops the second mask, so that the choices leak",
        file: "extension/iknp.rs",
        edits: &[
            ("xor(&xor(&masks[i].0, &masks[i].1), r)", "xor(&masks[i].0, r)"),
            ("xor(&masks[i], &u[i])", "u[i].clone()"),
        ],
    },
    Mutant {
        name: "extension-first-choices",
        models: "every segment uses the choices of the first",
        file: "extension/extension.rs",
        edits: &[("choices[rows.first..rows.first + rows.count]", "choices[0..rows.count]")],
    },
    Mutant {
        name: "two-round-no-blind",
        models: "the check reveals a hash of the choices",
        file: "extension/two_round.rs",
        edits: &[(
            "xor(&(p.polyval)(key, &column[0..last]), &column[last..column.len()])",
            "(p.polyval)(key, &column[0..last])",
        )],
    },
    Mutant {
        name: "packing-byte-order",
        models: "a piece is packed with its lower byte on top",
        file: "rlwe/packing.rs",
        edits: &[(
            "message[2 * k] as usize + 256 * upper",
            "upper + 256 * (message[2 * k] as usize)",
        )],
    },
    Mutant {
        name: "rlwe-swapped-messages",
        models: "m₀ and m₁ change places",
        file: "rlwe/rlwe.rs",
        edits: &[("(&m_0, &c_not_b)", "(&m_1, &c_not_b)"), ("(&m_1, c_b)", "(&m_0, c_b)")],
    },
    Mutant {
        name: "rlwe-first-choices",
        models: "every batch uses the choices of the first",
        file: "rlwe/rlwe.rs",
        edits: &[("&choices[first..end]", "&choices[0..end - first]")],
    },
    Mutant {
        name: "garbling-same-signal",
        models: "a wire's two labels may have the same signal",
        file: "yao/garbling.rs",
        edits: &[("second[0] ^ 1", "second[0] ^ 2")],
    },
    Mutant {
        name: "garbling-no-side",
        models: "both keys encipher the same blocks, so that a wire read twice shows a label",
        file: "yao/garbling.rs",
        edits: &[("pad(aes, right, j, e, 1)", "pad(aes, right, j, e, 0)")],
    },
    Mutant {
        name: "yao-not-keeps-labels",
        models: "a NOT gate does not swap its labels",
        file: "yao/yao.rs",
        edits: &[("(left.1, left.0)", "(left.0, left.1)")],
    },
];
