//! Given a list of modules, the translator writes those and what they import. In the spec, that
//! never brings in a later family.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

const CRATE: [(&str, &str); 5] = [
    ("lib.rs", "mod top; mod middle; mod bottom; mod aside;"),
    ("top.rs", "use crate::middle::M;"),
    ("middle.rs", "use crate::bottom::B; pub const M: usize = B;"),
    ("bottom.rs", "pub const B: usize = 1;"),
    ("aside.rs", "use crate::bottom::B;"),
];

/// The files that are written, or the complaint.
fn extract(list: &str) -> Result<Vec<String>, String> {
    let folder = TempDir::new().unwrap();
    for (file, text) in CRATE.into_iter().chain([("list", list)]) {
        fs::write(folder.path().join(file), text).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_ot-extract"));
    let output = command.args(["coq", ".", "out", "list"]).current_dir(&folder).output().unwrap();
    let written = fs::read_dir(folder.path().join("out"));
    assert_eq!(written.is_ok(), output.status.success());
    let written = written.map_err(|_| String::from_utf8(output.stderr).unwrap())?;
    let mut files: Vec<_> =
        written.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    files.sort();
    Ok(files)
}

#[test]
fn imports_come_along_and_nothing_else() {
    assert_eq!(extract("top\n").unwrap(), ["Bottom.v", "Middle.v", "Top.v"]);
    assert_eq!(extract("aside\r\n middle\r\n").unwrap(), ["Aside.v", "Bottom.v", "Middle.v"]);
}

#[test]
fn an_unknown_module_is_named() {
    assert_eq!(extract("top\nTop\n").unwrap_err(), "list: there is no module \"Top\"\n");
}

#[test]
fn a_family_of_the_spec_uses_only_earlier_ones() {
    let families = ["common", "three_party", "base_ot", "extension", "rlwe", "yao"];
    let modules = ot_extract::read_crate("../spec/src".as_ref()).unwrap();
    let rank = |name: &String| {
        let module = modules.iter().find(|module| module.name == *name).unwrap();
        families.iter().position(|family| module.path[0] == *family).unwrap()
    };
    for module in &modules {
        let later = module.imports.iter().find(|import| rank(import) > rank(&module.name));
        assert_eq!(later, None, "in {}", module.name);
    }
}
