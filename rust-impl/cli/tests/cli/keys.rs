//! `vot keygen`, and its files as they come back from editors and mail.

use test_support::parties::Parties;

use crate::with_words;

#[test]
fn only_its_owner_can_read_a_key() {
    let script =
        "umask 0; vot keygen --out files/bob.v2; ls -l files/bob* | cut -c-10; ls -A files";
    let listing = with_words().text(&format!("export LC_ALL=C; {script}"));
    assert_eq!(listing, "-rw-rw-rw-\n-rw-------\nZ\na\nb\nbob.v2.crt\nbob.v2.key\n");
}

#[test]
fn each_key_is_new() {
    let sandbox = with_words().with_keys();
    assert_ne!(sandbox.ok("cat alice.key"), sandbox.ok("cat sender.key"));
}

#[test]
fn nothing_is_overwritten_and_no_half_is_left() {
    for taken in ["bob.key", "bob.crt"] {
        for make in ["echo old >", ": >", "mkdir", "ln -s words", "ln -s missing"] {
            let sandbox = with_words();
            sandbox.ok(&format!("{make} {taken}"));
            sandbox.fails("vot keygen --out bob", 2, &format!("'{taken}' exists"));
        }
    }
    let sandbox = with_words().with_keys();
    let before = sandbox.ok("cat alice.key alice.crt");
    sandbox.fails("vot keygen --out alice", 2, "never overwritten");
    assert_eq!(sandbox.ok("cat alice.key alice.crt"), before);
}

#[test]
fn one_of_many_at_once_wins_and_its_files_match() {
    let sandbox = with_words().with_keys();
    sandbox.ok("rm alice.*");
    let keygens = [(); 8].map(|()| sandbox.start("keygen --out alice"));
    let mut codes = keygens.map(|mut keygen| keygen.finish().code);
    codes.sort();
    assert_eq!(codes, [0, 2, 2, 2, 2, 2, 2, 2].map(Some));
    let parties = Parties::start(&sandbox, "--db words");
    sandbox.start(&parties.fetch("--protocol helix --pick 1")).finish().printed(b"beetle\n");
}

#[test]
fn a_failed_write_leaves_nothing() {
    let sandbox = with_words();
    sandbox.fails("ulimit -f 0; vot keygen --out bob", 1, "cannot write to 'bob.key'");
    // A key has about 120 bytes, and a certificate over 400.
    #[cfg(target_os = "linux")]
    sandbox.fails("prlimit --fsize=300 vot keygen --out bob", 1, "cannot write to 'bob.crt'");
    for (name, cause) in [
        ("no/bob", "does not exist"),
        ("words/bob", "not a directory"),
        ("files/", "only a folder"),
    ] {
        sandbox.fails(&format!("vot keygen --out {name}"), 2, cause);
    }
}

#[test]
fn files_are_read_as_people_save_them() {
    let sandbox = with_words().with_keys();
    let parties = Parties::start(&sandbox, "--db words");
    let fetch = parties.fetch("--protocol helix");
    let names = ["alice.key", "alice.crt", "sender.crt", "helper.crt"];
    let clean = names.map(|name| String::from_utf8(sandbox.read(name)).unwrap());
    let forms: [fn(&str) -> String; 8] = [
        |pem| pem.replace('\n', "\r\n"),
        |pem| pem.replace('\n', "\r"),
        |pem| format!("\u{feff}{pem}"),
        |pem| pem.trim_end().to_owned(),
        |pem| pem.replace('\n', " \t\n"),
        |pem| pem.replace('\n', "\n\n"),
        |pem| pem.lines().map(|line| format!("    {line}\n")).collect(),
        |pem| format!("Here it is:\n\n{pem}\nRegards\n"),
    ];
    for (number, form) in forms.into_iter().enumerate() {
        names.iter().zip(&clean).for_each(|(name, pem)| sandbox.write(name, form(pem)));
        assert_eq!(sandbox.ok(&format!("vot {fetch} --pick 1 # form {number}")), b"beetle\n");
    }
}

#[test]
fn an_unusable_file_is_named() {
    let (no_key, no_certificate) = ("'alice.key': this is not", "'alice.crt': this is not one");
    for (damage, cause) in [
        ("rm alice.key", "cannot read 'alice.key'"),
        ("rm alice.crt; mkdir alice.crt", "name a file"),
        ("ln -sf /dev/zero alice.crt", "is a device"),
        (": > alice.key", no_key),
        ("cp alice.crt alice.key", no_key),
        ("sed 's/PRIVATE/ENCRYPTED PRIVATE/' helper.key > alice.key", no_key),
        ("cp helper.key alice.key", "does not belong to the certificate"),
        ("cp alice.key alice.crt", no_certificate),
        ("head -n 4 helper.crt > alice.crt", no_certificate),
        ("sed 3d helper.crt > alice.crt", no_certificate),
        ("cat helper.crt >> alice.crt", no_certificate),
        (r"printf '\377\376-\0-\0' > alice.crt", "save it as UTF-8"),
    ] {
        let sandbox = with_words().with_keys();
        sandbox.ok(damage);
        let helper = "helper --listen 127.0.0.1:0 --identity alice --sender-cert sender.crt";
        sandbox.fails(&format!("timeout 20 vot {helper}"), 2, cause);
    }
}
