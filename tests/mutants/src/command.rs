//! Runs other programs.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// The command's standard output. If it fails, the error holds what it said.
pub fn run(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot start {command:?}"))?;
    let said = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{command:?} failed:\n{said}");
    Ok(String::from_utf8(output.stdout)?)
}

/// Copies a folder with its dates, by which `make` knows what is built.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    run(Command::new("cp").arg("-pR").arg(from).arg(to)).map(drop)
}
