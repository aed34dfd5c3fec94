//! `scripts/check-coq.sh` on tiny projects: it passes a sound one and refuses each way to cheat.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;

use tempfile::tempdir;

const MODEL: &str = "Definition one := 1.\n";
const SOUND: &str = "Require VerifiedOT.Generated.BitString.
    Theorem needed : BitString.one = 1. Proof. reflexivity. Qed.\n";
const GUIDE: &str = "| theorem |\n|---|\n| `needed` |\n";
const REFUSED: i32 = 1;
const NOT_INSTALLED: i32 = 3;

/// Audits a sound project with these files changed. Returns the exit code and all that was said.
fn audit_with(changes: &[(&'static str, &str)], prepare: impl Fn(&mut Command)) -> (i32, String) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let folder = tempdir().unwrap();
    let path = |name| folder.path().join(name);
    for file in ["Makefile", "_CoqProject"] {
        fs::copy(root.join("proofs/coq").join(file), path(file)).unwrap();
    }
    for name in ["Generated", "Lemmas", "Theorems", "spec/common", "spec/three_party"] {
        fs::create_dir_all(path(name)).unwrap();
    }
    let sound = [
        ("spec/common/bit_string.rs", ""),
        ("Generated/BitString.v", MODEL),
        ("Theorems.v", SOUND),
        ("Lemmas/Unused.v", ""),
        ("guide.md", GUIDE),
    ];
    for &(file, text) in sound.iter().chain(changes) {
        fs::write(path(file), text).unwrap();
    }
    let mut script = Command::new(root.join("scripts/check-coq.sh"));
    prepare(script.arg(folder.path()).arg(path("guide.md")).arg(path("spec")));
    let output = script.output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), said)
}

/// Audits `Theorems.v` and a file that nothing imports.
fn audit(theorems: &str, unused: &str) -> (i32, String) {
    audit_with(&[("Theorems.v", theorems), ("Lemmas/Unused.v", unused)], |_| ())
}

#[track_caller]
fn assert_ends((code, said): (i32, String), expected: i32, reason: &str) {
    assert!(code == expected && said.contains(reason), "exit code {code} after:\n{said}");
}

#[test]
fn a_sound_project_passes_with_a_line_for_each_theorem_and_example() {
    let more = "(* No Axiom, (* nested *)\n nothing Admitted, no Theorem here. *)
        Section S. Hypothesis h : False. Example extra' : False. Proof. exact h. Qed. End S.";
    let theorems = format!("{SOUND}Require VerifiedOT.Theorems.More. Include More.");
    let guide = format!("{GUIDE}| `extra'` |");
    let files = [("Theorems.v", &*theorems), ("Theorems/More.v", more), ("guide.md", &guide)];
    let (code, said) = audit_with(&files, |_| ());
    let closed =
        said.lines().filter_map(|line| line.strip_suffix("Closed under the global context"));
    assert_eq!(closed.map(str::trim).collect::<Vec<_>>(), ["needed", "extra'"], "{said}");
    assert_ends((code, said), 0, "coqchk rechecked all 4 modules");
}

#[test]
fn a_failed_proof_is_refused() {
    assert_ends(audit(SOUND, "Lemma l : False. Proof. exact I. Qed."), REFUSED, "A proof failed");
}

#[test]
fn a_missing_theorem_is_refused() {
    let renamed = SOUND.replace("needed", "needed_too");
    for theorems in [renamed, format!("(* {SOUND} *)")] {
        assert_ends(audit(&theorems, ""), REFUSED, "states them:\nneeded\n");
    }
}

#[test]
fn a_theorem_must_be_in_the_guide_and_exported() {
    let more = ("Theorems/More.v", "Definition extra := conj I I.");
    assert_ends(audit_with(&[more], |_| ()), REFUSED, "heading 'theorem':\nextra\n");
    let guide = format!("{GUIDE}| `extra` |");
    assert_ends(audit_with(&[more, ("guide.md", &guide)], |_| ()), REFUSED, "must export");
}

#[test]
fn only_the_guide_s_theorem_columns_count() {
    let audit = |guide| audit_with(&[("guide.md", guide)], |_| ());
    let elsewhere = "`needed`\n\n| theorem | test |\n| none | `needed` |\n\n| spec |\n| `needed` |";
    assert_ends(audit(elsewhere), REFUSED, "lists nothing");
    let listed = "|test|theorem\r\n|-|-\r\n|`a`|`needed`, `b`\r\n\r\n| theorem |\r\n| `c` |\r\n";
    assert_ends(audit(listed), REFUSED, "states them:\nb\nc\n");
}

#[test]
fn a_function_that_only_a_proof_reaches_is_refused_by_name() {
    let model = "Definition inner {T} (x : T) := x.
Definition outer n := match n with 0 => inner 0 | _ => 1 end.
Definition in_proof := 0.
Definition in_witness := 0.
Definition outer'requires := 0.";
    let lemmas = "Require Import VerifiedOT.Generated.Protocol. Definition wrapped := outer 0.
        Lemma witness : 0 = 0. Proof. exact (eq_refl in_witness). Qed.";
    let theorems = "From VerifiedOT Require Import BitString Protocol Unused.
        Theorem needed : one = S wrapped /\\ witness = witness.
        Proof. exact (conj (eq_refl (S in_proof)) eq_refl). Qed.";
    let files = [
        ("spec/three_party/protocol.rs", ""),
        ("Generated/Protocol.v", model),
        ("Lemmas/Unused.v", lemmas),
        ("Theorems.v", theorems),
    ];
    let (code, said) = audit_with(&files, |_| ());
    let named: Vec<_> = said.lines().skip_while(|line| !line.ends_with("of the spec:")).collect();
    let missed = ["Protocol.in_proof", "Protocol.in_witness", "Protocol.outer'requires"];
    assert_eq!((code, named.get(1..)), (REFUSED, Some(&missed[..])), "{said}");
}

#[test]
fn a_module_of_the_spec_with_no_model_is_refused() {
    assert_ends(audit_with(&[("spec/common/lost.rs", "")], |_| ()), REFUSED, "has no model");
}

#[test]
fn a_cheat_is_refused_with_its_line_even_if_unused() {
    for cheat in [
        "Lemma l : False. Admitted.",
        "Lemma l : False. Proof. admit. Abort.",
        "(* a comment *) Axiom a : False.",
        "Parameter p : False.",
        "Unset Guard Checking.",
        "Unset Positivity Checking.",
        "Unset Universe Checking.",
        "#[bypass_check(guard)] Fixpoint f (n : nat) : False := f n.",
    ] {
        assert_ends(audit(SOUND, &format!("\n{cheat}")), REFUSED, "Lemmas/Unused.v:2:");
    }
}

#[test]
fn a_theorem_on_a_hypothesis_outside_a_section_is_refused() {
    let theorems = "Set Warnings \"-all\". Hypothesis h : False.
        Theorem needed : False. Proof. exact h. Qed.";
    assert_ends(audit(theorems, ""), REFUSED, "rest on assumptions: needed");
}

#[test]
fn the_kernel_finds_unused_cheats_that_the_text_hides() {
    for (cheat, name) in [
        ("Set Warnings \"-all\". Hypothesis h : False.", "Unused.h"),
        ("Unset Guard\nChecking. Fixpoint f (n : nat) : False := f n.", "Unused.f"),
        ("Unset Positivity\nChecking. Inductive t := c : (t -> False) -> t.", "Unused.t"),
        ("Unset Universe\nChecking. Definition u := Type.", "Unused.u"),
        ("Require Coq.Logic.Classical_Prop.", "Classical_Prop.classic"),
    ] {
        assert_ends(audit(SOUND, cheat), REFUSED, &format!("{name}\ncoqchk finds"));
    }
}

#[test]
fn a_missing_coq_is_not_a_failed_proof() {
    let tools = tempdir().unwrap();
    let path = std::env::var_os("PATH").unwrap();
    for tool in ["bash", "dirname"] {
        let found = std::env::split_paths(&path).map(|bin| bin.join(tool)).find(|at| at.exists());
        symlink(found.unwrap(), tools.path().join(tool)).unwrap();
    }
    let outcome = audit_with(&[], |script| _ = script.env("PATH", tools.path()));
    assert_ends(outcome, NOT_INSTALLED, "Coq (coqc) is not installed");
}

#[test]
fn a_missing_mathcomp_is_not_a_failed_proof() {
    let installed = Command::new("coqc").arg("-where").output().unwrap().stdout;
    let installed = Path::new(str::from_utf8(&installed).unwrap().trim());
    let bare = tempdir().unwrap();
    let library = bare.path().join("coq");
    fs::create_dir(&library).unwrap();
    symlink(installed.join("theories"), library.join("theories")).unwrap();
    symlink(installed.with_file_name("coq-core"), bare.path().join("coq-core")).unwrap();
    let outcome = audit_with(&[], |script| _ = script.env("COQLIB", &library));
    assert_ends(
        outcome,
        NOT_INSTALLED,
        "MathComp (ssreflect, fingroup, algebra and zify) is not installed",
    );
}
