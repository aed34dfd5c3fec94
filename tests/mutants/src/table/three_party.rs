//! Mutants of Helix, Priority and Supersonic, and of their building blocks.

use super::Mutant;

/// These keep every output right, so no test of outputs can catch them.
pub const PRIVACY: &[Mutant] = &[
    Mutant {
        name: "helix-no-pad",
        models: "the sender does not encrypt",
        falsifies: "helix_helper_private",
        file: "spec/src/three_party/helix.rs",
        edits: &[
            ("xor_each(messages, pads)", "messages.to_vec()"),
            ("xor_each(&tbcs(q_s, messages), pads)", "tbcs(q_s, messages)"),
            ("xor(res_r, pad)", "res_r.to_vec()"),
        ],
    },
    Mutant {
        name: "priority-no-pad",
        models: "the sender does not encrypt",
        falsifies: "priority_helper_private",
        file: "spec/src/three_party/priority.rs",
        edits: &[
            ("xor_each(messages, pads)", "messages.to_vec()"),
            ("xor_each(&permute(q_s, messages), pads)", "permute(q_s, messages)"),
            ("xor_each(res_r, pads)", "res_r.to_vec()"),
        ],
    },
    Mutant {
        name: "helix-one-pad",
        models: "the first pad encrypts every message",
        falsifies: "helix_helper_private",
        file: "spec/src/three_party/helix.rs",
        edits: &[
            ("pads[index].clone()", "pads[0].clone()"),
            ("xor_each(messages, pads)", "xor_each(messages, &vec![pads[0].clone(); pads.len()])"),
            ("messages), pads)", "messages), &vec![pads[0].clone(); pads.len()])"),
        ],
    },
    Mutant {
        name: "priority-one-pad",
        models: "the first pad encrypts every message",
        falsifies: "priority_helper_private",
        file: "spec/src/three_party/priority.rs",
        edits: &[
            ("select(pads, priorities)", "vec![pads[0].clone(); priorities.len()]"),
            ("xor_each(messages, pads)", "xor_each(messages, &vec![pads[0].clone(); pads.len()])"),
            ("messages), pads)", "messages), &vec![pads[0].clone(); pads.len()])"),
        ],
    },
    Mutant {
        name: "helix-index-to-sender",
        models: "the sender's share is the index",
        falsifies: "helix_sender_private",
        file: "spec/src/three_party/helix.rs",
        edits: &[("share(b[j], &[coins[j]])", "share(b[j], &[b[j]])")],
    },
    Mutant {
        name: "helix-index-to-helper",
        models: "the helper's share is the index",
        falsifies: "helix_helper_private",
        file: "spec/src/three_party/helix.rs",
        edits: &[("share(b[j], &[coins[j]])", "share(b[j], &[false])")],
    },
    Mutant {
        name: "supersonic-choice-to-sender",
        models: "the sender's share is the choice",
        falsifies: "supersonic_sender_private",
        file: "spec/src/three_party/supersonic.rs",
        edits: &[("share(s, &[coin])", "share(s, &[s])")],
    },
    Mutant {
        name: "no-shuffle",
        models: "Priority's map is the identity, so the helper's query is the picks",
        falsifies: "priority_helper_private",
        file: "spec/src/common/shuffle.rs",
        edits: &[("let j = draws[i];", "let j = i;")],
    },
    Mutant {
        name: "no-fixed-points",
        models: "Fisher–Yates never lets an entry stay (Sattolo's shuffle)",
        falsifies: "priority_helper_private",
        file: "spec/src/common/shuffle.rs",
        edits: &[("let j = draws[i];", "let j: usize = if i == 0 { 0 } else { draws[i] % i };")],
    },
    Mutant {
        name: "helix-second-ciphertext",
        models: "the helper also forwards its last ciphertext",
        falsifies: "helix_receiver_private",
        file: "spec/src/three_party/helix.rs",
        edits: &[
            ("w[0].clone()", "[w[0].clone(), w[w.len() - 1].clone()].concat()"),
            ("xor(res_r, pad)", "xor(&res_r[0..pad.len()], pad)"),
        ],
    },
    Mutant {
        name: "priority-second-ciphertext",
        models: "the helper also forwards its first ciphertext",
        falsifies: "priority_receiver_private",
        file: "spec/src/three_party/priority.rs",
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
        falsifies: "helix_correct",
        file: "spec/src/common/bits.rs",
        edits: &[("index >> (e - 1 - j)", "index >> j")],
    },
    Mutant {
        name: "level-order",
        models: "TBCS gives the root's bit to the leaves",
        falsifies: "tbcs_xor",
        file: "spec/src/three_party/tbcs.rs",
        edits: &[("b[h - 1]", "b[e - h]")],
    },
    Mutant {
        name: "permutation-backwards",
        models: "the sender applies the inverse of the map",
        falsifies: "priority_correct",
        file: "spec/src/three_party/permutation.rs",
        edits: &[("x[y[i]] = z[i].clone();", "x[i] = z[y[i]].clone();")],
    },
    Mutant {
        name: "repeated-picks",
        models: "a repeated index is allowed, as in Definition 1",
        falsifies: "priority_inputs_exact",
        file: "spec/src/three_party/permutation.rs",
        edits: &[(" || seen[indices[j]]", "")],
    },
    Mutant {
        name: "biased-draw",
        models: "one surplus word is accepted",
        falsifies: "draw_unbiased",
        file: "spec/src/common/shuffle.rs",
        edits: &[("scaled % WORD_VALUES >=", "scaled % WORD_VALUES + 1 >=")],
    },
    Mutant {
        name: "zero-marker",
        models: "records are padded with zeros alone, and lose their own",
        falsifies: "helix_records_transfer",
        file: "spec/src/common/records.rs",
        edits: &[("MARKER: u8 = 0x80", "MARKER: u8 = 0")],
    },
    Mutant {
        name: "unfilled-tree",
        models: "Helix works for powers of two only",
        falsifies: "helix_correct",
        file: "spec/src/three_party/helix.rs",
        edits: &[("leaves(messages.len()) - messages.len()", "0")],
    },
    Mutant {
        name: "streamed-wrong-pad",
        models: "the streamed receiver keeps the pad at the index",
        falsifies: "helix_streamed_correct",
        file: "spec/src/three_party/helix.rs",
        edits: &[("setup(&coins.pads, compose(&q_t))", "setup(&coins.pads, index)")],
    },
    Mutant {
        name: "view-omits-a-message",
        models: "the helper's view leaves the ciphertexts out",
        falsifies: "priority_views_complete",
        file: "spec/src/three_party/priority.rs",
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
        falsifies: "helix_inputs_exact",
        file: "spec/src/three_party/helix.rs",
        edits: &[("&& index < messages.len()", "&& index < 0")],
    },
    Mutant {
        name: "supersonic-wrong-key",
        models: "the receiver keeps the other key",
        falsifies: "supersonic_correct",
        file: "spec/src/three_party/supersonic.rs",
        edits: &[("if s { keys.1", "if !s { keys.1")],
    },
];
