//! The reader of Bristol Format and Bristol Fashion.

use proptest::prelude::*;
use test_support::coins::{Source, seeded};
use verified_ot_yao::Circuit;

use super::circuits::{bits, bristol, for_library, random};
use super::messages::{by_supersonic, compute};

const HALF_ADDER: &str = "2 4\n1 1 2\n\n2 1 0 1 2 XOR\n2 1 0 1 3 AND\n";

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn both_formats_give_the_circuit_that_was_written(seed: u64, gates in 0..40usize, fashion: bool) {
        let rng = &mut Source::new(seed).rng;
        let plain = random(rng, gates);
        prop_assert_eq!(Circuit::from_bristol(&bristol(rng, &plain, fashion))?, for_library(&plain)?);
    }

    /// Any wire may be written again, inputs and outputs too.
    #[test]
    fn a_file_computes_what_its_lines_do_in_turn(seed: u64, gates in 0..40usize) {
        let rng = &mut Source::new(seed).rng;
        let mut values = bits(rng.u128(..), 6);
        let (x, y) = (values[..2].to_vec(), values[2..].to_vec());
        let mut text = format!("{gates} 6\n2 4 3\n");
        for _ in 0..gates {
            let [a, b, c, d, out] = [(); 5].map(|()| rng.usize(..6));
            let (line, value) = match rng.u8(..7) {
                0 => (format!("2 1 {a} {b} {out} XOR"), values[a] ^ values[b]),
                1 => (format!("2 1 {a} {b} {out} OR"), values[a] | values[b]),
                2 => (format!("2 1 {a} {b} {out} lor"), values[a] | values[b]),
                3 => (format!("1 1 {a} {out} INV"), !values[a]),
                4 => (format!("1 1 {a} {out} EQW"), values[a]),
                5 => (format!("1 1 {} {out} EQ", a % 2), a % 2 == 1),
                _ => {
                    let second = values[b] & values[d];
                    values[a] &= values[c];
                    (format!("4 2 {a} {b} {c} {d} {a} {out} MAND"), second)
                }
            };
            values[out] = value;
            text += &(line + "\n");
        }
        prop_assert_eq!(Circuit::from_bristol(&text)?.compute(&x, &y)?, &values[3..]);
    }

    #[test]
    fn a_spoilt_text_is_a_circuit_or_an_error_at_one_of_its_lines(
        seed: u64,
        fashion: bool,
        word in "[0-9]{0,3}|[0-9]{18,22}|-1|MAND|EQ|OR|#|//|\n|é",
    ) {
        let rng = &mut Source::new(seed).rng;
        let plain = random(rng, 5);
        let text = bristol(rng, &plain, fashion);
        let mut words = Vec::from_iter(text.split(' '));
        let at = rng.usize(..words.len());
        words[at] = &word;
        let spoilt = words.join(" ");
        match Circuit::from_bristol(&spoilt) {
            Err(error) => prop_assert!((1..=spoilt.lines().count()).contains(&error.line())),
            Ok(circuit) => {
                let (x, y) = (circuit.garbler_inputs(), circuit.evaluator_inputs());
                prop_assert_eq!(circuit.compute(&vec![true; x], &vec![true; y])?.len(), circuit.outputs());
            }
        }
    }
}

#[test]
fn a_file_as_users_save_it_gives_the_same_circuit() {
    let clean = Circuit::from_bristol(HALF_ADDER).unwrap();
    for text in [
        HALF_ADDER.replace('\n', "\r\n"),
        HALF_ADDER.replace('\n', "\r"),
        HALF_ADDER.replace('\n', "  \n\n "),
        HALF_ADDER.replace("\n\n", "\n"),
        HALF_ADDER.replace(' ', "\t "),
        HALF_ADDER.to_lowercase(),
        HALF_ADDER.trim().to_owned(),
        format!("\u{feff}{HALF_ADDER}"),
        format!("\u{feff}# a half adder\n  // 2 4\n{HALF_ADDER}#"),
        HALF_ADDER.replace('\n', " # 1 2 / wire #3\r"),
        HALF_ADDER.replace('\n', "// XOR\r\n#\n"),
    ] {
        assert_eq!(Circuit::from_bristol(&text).as_ref(), Ok(&clean), "{text:?}");
    }
}

#[test]
fn bristol_fashion_has_constants_copies_multiple_ands_and_any_number_of_values() {
    let gates = "4 2 0 1 2 3 4 5 MAND\n1 1 0 6 EQ\n1 1 1 7 EQ\n1 1 3 8 EQW\n";
    let circuit = Circuit::from_bristol(&format!("4 9\n3 2 1 1\n2 2 3\n\n{gates}")).unwrap();
    for (x, y) in (0..16).map(|both| (both % 4, both / 4)) {
        let result = compute(&circuit, &bits(x, 2), &bits(y, 2), by_supersonic);
        assert_eq!(result, Ok(bits(x & y | 1 << 3 | (y >> 1) << 4, 5)));
    }
    let negation = Circuit::from_bristol("1 2\n1 1\n1 1\n1 1 0 1 INV").unwrap();
    assert_eq!(compute(&negation, &[true], &[], |_, _| Vec::new()), Ok(vec![false]));
}

#[test]
fn an_or_takes_one_table_and_a_rewritten_wire_a_new_number() {
    let or = Circuit::from_bristol("1 3\n1 1 1\n\n2 1 0 1 2 OR\n").unwrap();
    let spelt_out = "4 3\n1 1 1\n1 1 0 0 INV\n1 1 1 1 INV\n2 1 0 1 2 AND\n1 1 2 2 INV\n";
    assert_eq!(or.digest(), Circuit::from_bristol(spelt_out).unwrap().digest());
    assert_eq!(or.tables(), 1);
    for (x, y) in [(false, false), (false, true), (true, false), (true, true)] {
        assert_eq!(compute(&or, &[x], &[y], by_supersonic), Ok(vec![x | y]));
    }
}

#[test]
fn the_widths_of_the_output_values_are_kept_and_change_nothing_else() {
    let joined = Circuit::from_bristol(HALF_ADDER).unwrap();
    let apart = Circuit::from_bristol(&HALF_ADDER.replace("1 1 2", "2 1 1\n2 1 1")).unwrap();
    assert_eq!((joined.output_widths(), apart.output_widths()), (&[2][..], &[1, 1][..]));
    assert_eq!((joined.digest(), joined), (apart.digest(), apart));
}

#[test]
fn a_malformed_circuit_gets_its_line_and_its_cause() {
    let with = |from, to| HALF_ADDER.replace(from, to);
    for (text, message) in [
        (String::new(), "line 1: expected the numbers of gates and of wires"),
        ("2 4".to_owned(), "line 2: expected the bits in the two inputs and in the output"),
        (with("2 4", "2 -4"), "line 1: \"-4\" is not a number"),
        (with("2 4", "3 4"), "line 1: the header announces 3 gates, and the file has 2"),
        (with("2 4", "1 4"), "line 1: the header announces 1 gates, and the file has 2"),
        (with("2 4", "2 5"), "line 2: no gate gives output wire 4 a value"),
        (with("1 1 2", "0 0 2"), "line 2: the circuit has no inputs"),
        (with("1 1 2", "1 1 0"), "line 2: the circuit has no outputs"),
        (with("1 1 2", "3 2 2"), "line 2: the inputs need more wires than the 4 that"),
        (with("1 1 2", "2 1 1\n1 5"), "line 3: the outputs need more wires than the 4 that"),
        (
            with("1 1 2", "3 1 1\n1 2"),
            "line 2: expected the number of inputs, and the bits in each",
        ),
        (with("XOR", "NAND"), "line 4: \"NAND\" is not XOR, AND, OR, INV, EQ, EQW or MAND"),
        (with("XOR", "\x1b[2J"), "line 4: \"\\u{1b}[2J\" is not XOR"),
        (with("AND", "INV"), "line 5: INV does not take 2 inputs and 1 outputs"),
        (
            with("0 1 3 AND", "0 3 AND"),
            "line 5: expected two counts, that many wires, and the name",
        ),
        (with("0 1 2 XOR", "0 3 2 XOR"), "line 4: wire 3 is used before it has a value"),
        (with("0 1 3 AND", "0 1 4 AND"), "line 5: wire 4 is not among the 4 that the header"),
        (with("0 1 3 AND", "0 1 2 AND"), "line 2: no gate gives output wire 3 a value"),
        (with("2 1 0 1 3 AND", "1 1 2 3 EQ"), "line 5: expected the constant 0 or 1"),
        (with("\n", "\r\n").replace("AND", "MUX"), "line 5: \"MUX\" is not"),
        (with("2 1 0 1 3 AND", "1 1 0 3 LOR"), "line 5: LOR does not take 1 inputs"),
        (with("2 4", "# one\n// two\n2 4 / three"), "line 3: \"/\" is not a number"),
        (with("0 1 3 AND", "0 3 3 AND"), "line 5: wire 3 is used before it has a value"),
    ] {
        let error = Circuit::from_bristol(&text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn the_digest_covers_the_gates_and_not_the_numbers_of_the_wires() {
    let digest = |text: &str| Circuit::from_bristol(text).unwrap().digest();
    let renumbered = "2 9\n2 1 1\n1 2\n2 1 0 1 7 XOR\n2 1 0 1 8 AND";
    assert_eq!(digest(renumbered), digest(HALF_ADDER));
    for (from, to) in [("AND", "XOR"), ("0 1 3", "0 2 3"), ("1 1 2", "2 0 2"), ("1 1 2", "1 1 1")] {
        assert_ne!(digest(&HALF_ADDER.replace(from, to)), digest(HALF_ADDER));
    }
    let numbers = [1, 1, 2, 0, 0, 1, 1, 0, 1, 2, 3].map(u32::to_be_bytes);
    assert_eq!(digest(HALF_ADDER)[..], (vot_adapter::PRIMITIVES.hash)(numbers.as_flattened(), 32));
}
