//! Every name on the auditors' pages still exists.

use std::fs;
use std::path::{Path, PathBuf};

const PAGES: [&str; 3] = ["docs/guide.md", "docs/soundness.md", "docs/errata.md"];

const FAMILIES: [&str; 6] = ["common", "three_party", "base_ot", "extension", "rlwe", "yao"];

/// Words in code font that name no file, function or theorem.
const FOREIGN: [&str; 4] = ["usize", "vot", "vot-net", "verified-ot"];

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// The text of a file, or of all source files in a folder.
fn sources(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(folder) => folder.map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_)
            if path
                .extension()
                .is_some_and(|kind| ["rs", "v", "ec"].iter().any(|k| kind == *k)) =>
        {
            fs::read_to_string(path).unwrap_or_default()
        }
        Err(_) => String::new(),
    }
}

/// Whether `name` follows one of `keywords` somewhere under `path`.
fn declares(path: &str, keywords: &[&str], name: &str) -> bool {
    let text = sources(&root().join(path));
    let words: Vec<_> = text.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    words.windows(2).any(|pair| keywords.contains(&pair[0]) && pair[1] == name)
}

/// In a table, the column's heading narrows what a name may be.
fn exists(name: &str, column: &str) -> bool {
    let stating = ["Theorem", "Corollary", "Example", "Definition"];
    let theorem = || declares("proofs/coq/Theorems", &stating, name);
    let lemma = || declares("proofs/easycrypt/Theorems", &["lemma"], name);
    let test = || declares("tests/cross_checks", &["fn"], name);
    if let Some(target) = name.strip_prefix("make ") {
        let makefile = fs::read_to_string(root().join("Makefile")).unwrap();
        makefile.contains(&format!("\n{}:", target.split(' ').next().unwrap()))
    } else if let Some((module, function)) = name.split_once("::") {
        let file = |family| format!("spec/src/{family}/{module}.rs");
        FAMILIES.iter().any(|family| declares(&file(family), &["fn", "const"], function))
    } else if name.contains('/') {
        root().join(name).exists()
    } else if column == "theorem" {
        theorem()
    } else if column == "EasyCrypt lemma" {
        lemma()
    } else if column == "test" {
        test()
    } else {
        FOREIGN.contains(&name)
            || theorem()
            || test()
            || declares("proofs/coq/Definitions", &["Definition"], name)
            || declares("proofs/easycrypt/Definitions", &["op", "module", "theory", "as"], name)
    }
}

fn missing(page: &str) -> Vec<&str> {
    let mut missing = Vec::new();
    for paragraph in page.split("```").step_by(2).flat_map(|prose| prose.split("\n\n")) {
        let headings: Vec<_> = paragraph.lines().next().unwrap_or("").split('|').collect();
        for line in paragraph.lines() {
            for (cell, heading) in line.split('|').zip(&headings) {
                let names = cell.split('`').skip(1).step_by(2);
                missing.extend(names.filter(|name| !exists(name, heading.trim())));
            }
        }
    }
    missing
}

#[test]
fn the_pages_name_only_what_exists() {
    for page in PAGES {
        let text = fs::read_to_string(root().join(page)).unwrap();
        assert_eq!(missing(&text), [""; 0], "in {page}");
    }
}

#[test]
fn a_name_that_is_gone_or_in_the_wrong_column_is_noticed() {
    let page = "`helix::run`, `helix::walk`, `make check`, `make tea`, `spec/gone.rs`, `gone`\n\n\
                | theorem | test |\n| `tbcs_xor`, `bad_picks` | `bad_picks`, `tbcs_xor` |";
    let gone = ["helix::walk", "make tea", "spec/gone.rs", "gone", "bad_picks", "tbcs_xor"];
    assert_eq!(missing(page), gone);
    assert_eq!(missing("| EasyCrypt lemma |\n| `tbcs_xor`, `runs_compose` |"), ["runs_compose"]);
}

#[test]
fn each_file_of_the_shell_is_listed_with_its_length() {
    let page = fs::read_to_string(root().join("docs/soundness.md")).unwrap();
    let shell = "rust-impl/core/src/shell";
    let files = fs::read_dir(root().join(shell)).unwrap();
    let files = files.map(|file| format!("{shell}/{}", file.unwrap().file_name().display()));
    for file in files.chain(["rust-impl/core/src/rng.rs".into()]) {
        let row = format!("| `{file}` | {} |", sources(&root().join(&file)).lines().count());
        assert!(page.contains(&row), "{row}");
    }
}
