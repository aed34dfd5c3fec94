use crate::sandbox::Sandbox;

#[test]
fn a_pick_file_may_be_saved_in_many_ways() {
    let sandbox = Sandbox::new();
    for text in ["4,0,1", "4\n0\n1\n", "\u{feff}4\r\n0\r\n\r\n1\r\n", " 04,\t0 , 1,"] {
        sandbox.write("picks", text);
        assert_eq!(sandbox.ok("vot run --db words --pick-file picks"), b"dragonfly\nant\nbeetle\n");
    }
}

#[test]
fn a_long_pick_file_is_read_across_blocks() {
    let sandbox = Sandbox::new();
    let lines: Vec<_> = (0..50_000).map(|index| format!("{index}\n")).collect();
    let reversed: String = lines.iter().rev().map(String::as_str).collect();
    sandbox.write("db", lines.concat());
    sandbox.write("picks", &reversed);
    assert!(sandbox.ok("vot run --db db --pick-file picks") == reversed.as_bytes());
}

#[test]
fn bad_picks_are_refused() {
    let sandbox = Sandbox::new();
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
