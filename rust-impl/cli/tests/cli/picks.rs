use test_support::lines;

use crate::with_words;

#[test]
fn a_pick_file_may_be_saved_in_many_ways() {
    let sandbox = with_words();
    for text in [
        "4,0,1",
        "4\n0\n1\n",
        "4\r0\r1\r",
        "\u{feff}4\r\n0\r\n\r\n1\r\n",
        " 04,\t0 , 1,",
        "4;0;1",
        "4.0,0.00,\"1.0\"",
        "4\t0 \t\t 1\t\t\n",
        "\u{feff}\"4\",\"0\",\"1\"\r\n",
        "\"4\";\"0\";\"\"\n\"1\";\"\";\"\"\n",
        "4,0,,\r\n,,,\r\n1,,,\r\n,,,\r\n",
        "4;\n0;\n\"\"\n1;\n",
    ] {
        sandbox.write("picks", text);
        for script in [
            "vot run --db words --pick-file picks",
            "vot run --db words --pick-file - < picks",
            "cat picks | vot run --db words --pick-file -",
            &format!("vot run --db words --pick '{}'", text.trim_start_matches('\u{feff}')),
        ] {
            assert_eq!(sandbox.ok(script), b"dragonfly\nant\nbeetle\n", "{text:?}");
        }
    }
}

#[test]
fn a_list_that_may_have_lost_a_pick_is_refused_with_the_place() {
    let sandbox = with_words();
    for (text, cause) in [
        ("2,,0", "entry 2 of @ is empty"),
        ("2; ;0", "entry 2 of @ is empty"),
        ("2\t\t0", "entry 2 of @ is empty"),
        ("\"2\",\"\",\"0\"", "entry 2 of @ is empty"),
        (",2,0", "entry 1 of @ is empty"),
        ("1,2\r\n\r\n,3\r\n", "entry 3 of @ on line 3 is empty"),
        ("2,0;1,0", "both commas and semicolons come before entry 3 of @"),
        ("\"1,000\"", "'\"1' (entry 1 of @) has no closing quote"),
        ("1\r\"2\"3", "'\"2\"3' (entry 2 of @ on line 2) is not a whole number"),
        ("\"-2\"", "is negative"),
        ("1.000", "may have a thousands separator"),
        ("1.05", "is not a whole number"),
        ("\"", "has no closing quote"),
    ] {
        sandbox.write("picks", text);
        let refuses = |flags: &str, source| {
            sandbox.fails(&format!("vot run --db words {flags}"), 2, &cause.replace('@', source));
        };
        refuses("--pick-file picks", "'picks'");
        refuses(&format!("--pick '{text}'"), "--pick");
    }
}

#[test]
fn standard_input_serves_one_flag_and_is_not_overwritten() {
    let sandbox = with_words().with_keys();
    sandbox.write("picks", "0");
    let fetch = "fetch --sender 127.0.0.1:0 --protocol popf --sender-cert";
    for (flags, cause) in [
        ("run --db /dev/stdin", "--pick-file and --db both read standard input"),
        ("run --db words --entropy /dev/fd/0", "--pick-file and --entropy both"),
        (&format!("{fetch} sender.crt --entropy /dev/stdin"), "--pick-file and --entropy both"),
        (&format!("{fetch} /dev/stdin"), "--pick-file and --sender-cert both"),
        ("run --db words --out picks", "overwrite an input"),
    ] {
        sandbox.fails(&format!("vot {flags} --pick-file - < picks"), 2, cause);
    }
}

#[test]
fn an_endless_list_is_refused_in_little_memory() {
    let sandbox = with_words().with_keys();
    let fetch = "fetch --sender 127.0.0.1:0 --sender-cert sender.crt --protocol popf";
    for (source, in_run, in_fetch) in [
        ("yes 0", "repeated", "repeated"),
        ("yes ''", "with no pick", "with no pick"),
        ("yes '\"\",'", "with no pick", "with no pick"),
        ("cat /dev/zero", "not a whole number", "not a whole number"),
        ("tr '\\0' 0 < /dev/zero", "out of range", "out of range"),
        ("seq 0 99999999999", "pick 5 is out of range", "limit of 16777216 picks"),
    ] {
        for (command, cause) in [("run --db words", in_run), (fetch, in_fetch)] {
            let script = format!("ulimit -v 150000; {source} 2>&- | vot {command} --pick-file -");
            sandbox.fails(&script, 2, cause);
        }
    }
    sandbox.fails(&format!("vot {fetch} --pick-file /dev/zero"), 2, "is a device");
}

#[test]
fn a_long_pick_file_is_read_across_blocks() {
    let sandbox = with_words();
    let reversed = lines((0..50_000).rev());
    sandbox.write("db", lines(0..50_000));
    let quoted = String::from_iter(reversed.lines().map(|pick| format!("\"{pick}\";\r\n")));
    for text in [&reversed, &quoted] {
        sandbox.write("picks", text);
        assert!(sandbox.ok("vot run --db db --pick-file picks") == reversed.as_bytes());
    }
}

#[test]
fn bad_picks_are_refused() {
    let sandbox = with_words();
    sandbox.write("utf16", b"\xff\xfe1\0");
    sandbox.write("hostile", b"1,\x1b[2J\xff");
    sandbox.sparse("huge", 1 << 37);
    for (flags, cause) in [
        ("--pick 5", "pick 5 is out of range"),
        ("--pick 0,5", "pick 5 is out of range"),
        ("--pick 18446744073709551616", "out of range"),
        ("--pick 1,2,1", "pick 1 is repeated"),
        ("--pick -1", "negative"),
        ("--pick -1,2", "negative"),
        ("--pick x", "not a whole number"),
        ("--pick 0,1.5", "'1.5' (entry 2"),
        ("--pick ''", "nothing was picked"),
        ("--pick 0,1 --protocol helix", "exactly one pick"),
        ("--pick 0 --protocol supersonic", "exactly 2 records"),
        ("--pick-file utf16", "UTF-16"),
        ("--pick-file hostile", r"'\u{1b}[2J\xff'"),
        ("--pick-file huge", "not a whole number"),
        ("--pick-file files", "name a file"),
        ("--pick-file missing", "'missing'"),
    ] {
        sandbox.fails(&format!("vot run --db words --out got {flags}"), 2, cause);
    }
    sandbox.fails("yes 0 2>&- | vot run --db words --pick-file /dev/stdin", 2, "repeated");
}
