//! Compiles generated Coq and runs cases through it, in the virtual machine behind `vm_compute`.
//!
//! Values are printed here and not by the translator, so that its mistakes cannot cancel out.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use ot_extract::coq::{identifier, module_name, print};
use ot_extract::tree::Module;
use tempfile::TempDir;

use crate::case::{Case, Datum, join};
use crate::in_repository;

/// The cast `<:` has the virtual machine evaluate both sides and compare them. A case that is
/// ill-typed never gets that far: it fails the whole file. So does one that runs out of time, as a
/// wrong model can by counting to 2⁶⁴.
const HEADER: &str = r#"
From VerifiedOT Require Import Prelude.
Local Open Scope N_scope.
Ltac compare statement :=
  lazymatch statement with _ = ?expected =>
    tryif (let _ := constr:(eq_refl expected <: statement) in idtac)
    then idtac "agrees" else idtac "differs"
  end.
"#;

pub struct Model {
    folder: TempDir,
    /// The lines that load the generated files.
    imports: String,
}

impl Model {
    pub fn build(modules: &[Module]) -> Self {
        let mut model = Self { folder: TempDir::new().unwrap(), imports: String::new() };
        fs::create_dir(model.folder.path().join("Generated")).unwrap();
        let prelude = fs::read_to_string(in_repository("proofs/coq/Prelude.v")).unwrap();
        model.compile("Prelude.v", &prelude);
        for module in modules {
            let (file, text) = print(module);
            model.compile(&format!("Generated/{file}"), &text);
            model.imports += &format!("Require {}.\n", library(&module.name));
        }
        model
    }

    pub fn assert_agrees(&self, cases: &[Case]) {
        let distinct: Vec<_> = BTreeSet::from_iter(cases).into_iter().cloned().collect();
        let panics = distinct.iter().filter(|case| case.result.is_none()).count();
        println!("{} distinct cases, of which {panics} panic", distinct.len());
        let wrong = self.disagreements(&distinct);
        let first = join(wrong.iter().take(10).map(statement), "\n");
        assert!(wrong.is_empty(), "Coq denies {} results of Rust, such as\n{first}", wrong.len());
    }

    pub fn disagreements(&self, cases: &[Case]) -> Vec<Case> {
        let mut text = format!("{HEADER}{}", self.imports);
        // Coq reads a name much faster than a number.
        for byte in 0..=u8::MAX {
            text += &format!("Definition byte{byte} := U8.literal {byte}.\n");
        }
        // Seconds on the clock, so a busy machine needs a wide margin.
        text += "Set Default Timeout 120.\n";
        for case in cases {
            text += &format!("Goal True. compare ({}). Abort.\n", statement(case));
        }
        let verdicts = self.compile("Cases.v", &text);
        assert_eq!(verdicts.lines().count(), cases.len(), "not one verdict a case:\n{verdicts}");
        let judged = cases.iter().zip(verdicts.lines());
        judged.filter(|(_, verdict)| *verdict != "agrees").map(|(case, _)| case.clone()).collect()
    }

    /// Returns what the file prints.
    fn compile(&self, file: &str, text: &str) -> String {
        fs::write(self.folder.path().join(file), text).unwrap();
        let output = Command::new("coqc")
            .args(["-q", "-noglob", "-w", "none", "-Q", ".", "VerifiedOT", file])
            .current_dir(&self.folder)
            .output()
            .expect("this test needs Coq's `coqc`, which `make tools` installs");
        let errors = String::from_utf8_lossy(&output.stderr);
        if !output.status.success() {
            let path = self.folder.path().join(file);
            let copy = Path::new(env!("CARGO_TARGET_TMPDIR")).join(path.file_name().unwrap());
            fs::copy(path, &copy).unwrap();
            panic!("coqc failed on {file}, of which {} is a copy:\n{errors}", copy.display());
        }
        String::from_utf8(output.stdout).unwrap()
    }
}

fn library(module: &str) -> String {
    format!("VerifiedOT.Generated.{}", module_name(module))
}

fn statement(case: &Case) -> String {
    let function = match case.precondition {
        true => format!("{}'requires", case.function),
        false => identifier(case.function),
    };
    let arguments = join(case.arguments.iter().map(term), " ");
    let result = case.result.as_ref().map_or("None".to_owned(), |v| format!("Some {}", term(v)));
    format!("{}.{function} {arguments} = {result}", library(case.module))
}

fn term(datum: &Datum) -> String {
    match datum {
        Datum::Bool(truth) => truth.to_string(),
        Datum::U8(byte) => format!("byte{byte}"),
        Datum::Usize(number) => number.to_string(),
        Datum::Tuple(parts) => format!("({})", join(parts.iter().map(term), ", ")),
        Datum::Vec(elements) => {
            format!("({})%list", join(elements.iter().map(term).chain(["nil".into()]), " :: "))
        }
        Datum::Option(None) => "None".to_owned(),
        Datum::Option(Some(value)) => format!("(Some {})", term(value)),
        Datum::Pointer { module, function } => {
            let call = format!("{}.{} a b", library(module), identifier(function));
            format!("(fun a b => match {call} with Some result => result | None => nil end)")
        }
        Datum::Struct { module, name, fields } => {
            let field = |(field, value): &(&str, Datum)| {
                format!("{}.{name}_{field} := {}", library(module), term(value))
            };
            format!("{{| {} |}}", join(fields.iter().map(field), "; "))
        }
    }
}
