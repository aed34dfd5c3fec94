//! Shows that the proofs bite: changes the spec, extracts it again and requires a failed proof.
//!
//! A proof script can break for a shallow reason. So for each privacy mutant, a count of the views
//! (see `census/`) also shows that the theorem is false. Usage: `ot-mutants [NAME]...`

mod command;
mod coq;
mod easycrypt;
mod prover;
mod spec;
mod table;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, thread};

use anyhow::{Context, Result, bail, ensure};
use tempfile::tempdir;

use crate::command::copy;
use crate::prover::{Prover, Verdict};
use crate::spec::{Spec, Tools};
use crate::table::{CORRECTNESS, Mutant, PRIVACY, SEED_MODE, TWO_PARTY};

/// A prover, and the mutants that it must reject.
type Duty = (&'static dyn Prover, &'static [&'static [Mutant]]);

const PROVERS: &[Duty] = &[
    (&coq::Coq, &[PRIVACY, CORRECTNESS, SEED_MODE, TWO_PARTY]),
    (&easycrypt::EasyCrypt, &[PRIVACY]),
];

fn main() -> Result<()> {
    env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))?;
    let mutants = select(&env::args().skip(1).collect::<Vec<_>>())?;
    let mut provers = PROVERS.to_vec();
    provers.retain(|duty| mutants.iter().any(|mutant| is_due(duty, mutant)) && duty.0.takes_part());
    let tools = Tools::build()?;
    let built = tempdir()?;
    control(&tools, &provers, built.path())
        .context("the control failed, so no mutant was tried")?;
    println!("control: the unchanged spec\n  outputs are right, views match, every proof passes");

    let (next, caught) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let work = || {
        while let Some(mutant) = mutants.get(next.fetch_add(1, Ordering::Relaxed)) {
            let findings = catch(&tools, &provers, built.path(), mutant);
            caught.fetch_add(findings.is_ok().into(), Ordering::Relaxed);
            let lines = findings.unwrap_or_else(|error| vec![format!("FAILED: {error:#}")]);
            println!("{}: {}\n  {}", mutant.name, mutant.models, lines.join("\n  "));
        }
    };
    thread::scope(|scope| (0..cores()).for_each(|_| drop(scope.spawn(work))));

    let (caught, total) = (caught.into_inner(), mutants.len());
    ensure!(caught == total, "only {caught} of {total} mutants were caught");
    let names: Vec<_> = provers.iter().map(|(prover, _)| prover.name()).collect();
    println!("{caught} of {total} mutants were caught. Provers run: {}.", names.join(", "));
    Ok(())
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

fn is_in(list: &[Mutant], mutant: &Mutant) -> bool {
    list.iter().any(|other| other.name == mutant.name)
}

fn is_due((_, lists): &Duty, mutant: &Mutant) -> bool {
    lists.iter().any(|list| is_in(list, mutant))
}

/// The mutants with these names, or all of them.
fn select(names: &[String]) -> Result<Vec<&'static Mutant>> {
    let all = || PRIVACY.iter().chain(CORRECTNESS).chain(SEED_MODE).chain(TWO_PARTY);
    if names.is_empty() {
        return Ok(all().collect());
    }
    let find = |name| all().find(|mutant| mutant.name == name);
    names.iter().map(|name| find(name).with_context(|| format!("no mutant is {name:?}"))).collect()
}

/// Takes the unchanged spec the same way as a mutant. Leaves the built proofs in `folder`.
fn control(tools: &Tools, provers: &[Duty], folder: &Path) -> Result<()> {
    let spec = Spec::compile(tools, folder, None)?;
    let leaks = spec.leaks()?;
    ensure!(leaks.is_empty(), "views differ: {}", leaks.join(", "));
    for &(prover, _) in provers {
        let proofs = copy_proofs(prover, "proofs".as_ref(), folder)?;
        // A file that comes out the same keeps its date, so what `make proofs` built is not built again.
        spec.extract(prover, &proofs.join(prover.generated()))?;
        if let Verdict::Broken { file, lemma } = prover.check(&proofs, None)? {
            bail!("{} rejects {lemma} in {file}", prover.name());
        }
    }
    Ok(())
}

/// What caught the mutant, or an error unless all that should catch it does.
fn catch(tools: &Tools, provers: &[Duty], built: &Path, mutant: &Mutant) -> Result<Vec<String>> {
    let folder = tempdir()?;
    let spec = Spec::compile(tools, folder.path(), Some(mutant))?;
    let mut findings = Vec::new();
    if is_in(PRIVACY, mutant) {
        let leaks = spec.leaks()?;
        ensure!(!leaks.is_empty(), "no view depends on a secret");
        findings.push(format!("outputs are right, views differ: {}", leaks.join(", ")));
    }
    for &(prover, _) in provers.iter().filter(|duty| is_due(duty, mutant)) {
        let proofs = copy_proofs(prover, built, folder.path())?;
        spec.extract(prover, &proofs.join(prover.generated()))?;
        let Verdict::Broken { file, lemma } = prover.check(&proofs, Some(mutant.module()))? else {
            bail!("{} accepts every proof", prover.name());
        };
        findings.push(format!("{} rejects {lemma} in {file}", prover.name()));
    }
    Ok(findings)
}

fn copy_proofs(prover: &dyn Prover, from: &Path, to: &Path) -> Result<PathBuf> {
    let proofs = to.join(prover.name());
    copy(&from.join(prover.name()), &proofs)?;
    Ok(proofs)
}
