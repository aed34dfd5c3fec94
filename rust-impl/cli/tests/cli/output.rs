use crate::{WORDS, with_words};

const GET: &str = "vot run --db words --pick 0";

#[test]
fn a_file_is_created_or_replaced_with_the_usual_permissions() {
    let sandbox = with_words();
    let script = format!("umask 027; {GET} --out got; cat got; ls -l got | cut -c-10");
    assert_eq!(sandbox.ok(&script), b"ant\n-rw-r-----\n");
    sandbox.ok("echo something longer > got; chmod 606 got");
    assert_eq!(sandbox.ok(&script), b"ant\n-rw----rw-\n");
}

#[test]
fn a_new_folder_and_its_files_get_the_usual_permissions() {
    let script = "umask 027; vot run --db files --pick 0 --out got; ls -ld got got/0 | cut -c-10";
    assert_eq!(with_words().ok(script), b"drwxr-x---\n-rw-r-----\n");
}

#[test]
fn links_are_followed_and_streams_are_written_in_place() {
    for script in [
        format!("ln -s ../got files/link; {GET} --out files/link; test -L files/link; cat got"),
        format!(": > got; ln -s got link; {GET} --out link; test -L link; cat got"),
        format!("mkfifo fifo; cat fifo & {GET} --out fifo; wait; test -p fifo"),
        format!("{GET} --out /dev/null; {GET} --out /dev/stdout"),
    ] {
        assert_eq!(with_words().ok(&script), b"ant\n", "{script}");
    }
    for flags in ["--out /dev/stdout >> log", "--out /dev/fd/3 3>> log"] {
        let script = format!("echo first > log; {GET} {flags}; cat log");
        assert_eq!(with_words().ok(&script), b"first\nant\n");
    }
}

#[test]
fn a_folder_gets_a_file_for_each_pick_and_keeps_its_others() {
    let sandbox = with_words();
    assert_eq!(sandbox.ok("vot run --db files --pick 2,0 --out got/; ls -A got"), b"0\n2\n");
    sandbox.write("got/0", "old");
    let script = "vot run --db files --pick 0,1 --out got; ls -A got; cat got/*";
    assert_eq!(sandbox.ok(script), b"0\n1\n2\nZ\na\0\x80");
}

#[test]
fn a_failed_merge_into_a_folder_is_undone() {
    let sandbox = with_words();
    sandbox.ok("mkdir -p got/2; echo old > got/0");
    sandbox.fails("vot run --db files --pick 0,1,2 --out got", 1, "is a folder");
    assert_eq!(sandbox.ok("cat got/0"), b"old\n");
}

#[test]
fn an_input_or_a_bad_path_is_refused() {
    let sandbox = with_words();
    sandbox.ok("ln -s words link; ln -s loop loop; mkdir got; echo 0 > got/0");
    for (flags, cause) in [
        ("--db words --pick 0 --out ./words", "overwrite an input"),
        ("--db words --pick 0 --out link", "overwrite an input"),
        ("--db words --pick 0 --entropy got/0 --out got/0", "overwrite an input"),
        ("--db files --pick 0 --out files", "overwrite an input"),
        ("--db files --pick-file got/0 --out got", "overwrite an input"),
        ("--db files --pick 0 --out words", "not a directory"),
        ("--db words --pick 0 --out files", "a directory"),
        ("--db words --pick 0 --out new/", "a directory"),
        ("--db words --pick 0 --out no/got", "folder does not exist"),
        ("--db words --pick 0 --out loop", "symbolic links"),
    ] {
        sandbox.fails(&format!("vot run {flags}"), 2, cause);
    }
    assert_eq!(sandbox.ok("cat words"), WORDS.as_bytes());
}

#[test]
fn a_failed_write_leaves_nothing_and_damages_nothing() {
    let sandbox = with_words();
    sandbox.write("files/z", "z".repeat(100_000));
    sandbox.ok("mkdir folder; echo old > folder/0");
    for flags in [
        "--db files/z --pick 0 --out new",
        "--db files/z --pick 0 --out words",
        "--db files --pick 0,3 --out new",
        "--db files --pick 0,3 --out folder",
    ] {
        sandbox.fails(&format!("ulimit -f 8; vot run {flags}"), 1, "cannot write");
    }
    assert_eq!(sandbox.ok("cat folder/0 words"), format!("old\n{WORDS}").as_bytes());
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_named() {
    for flags in ["--out /dev/full", "> /dev/full", "--help > /dev/full"] {
        with_words().fails(&format!("{GET} {flags}"), 1, "free some space");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = with_words();
    let closed = || std::io::pipe().unwrap().1;
    for script in [GET, "vot --help", "vot bench --protocol helix -n 2", "echo x | vot adapter"] {
        let output = sandbox.shell(script).stdout(closed()).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]), "{script}");
    }
    let output = sandbox.shell(&format!("{GET} --explain")).stderr(closed()).output().unwrap();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(0), &b"ant\n"[..]));
}
