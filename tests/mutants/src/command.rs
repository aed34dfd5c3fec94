//! Runs other programs.

use std::path::Path;
use std::process::{Command, Output};

use anyhow::{Context, Result, ensure};

const TIME_LIMIT_SECONDS: &str = "900";
/// The exit code by which `timeout` reports that it stopped the command.
const TIMED_OUT: i32 = 124;

/// The command's standard output. If it fails, the error holds what it said.
pub fn run(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot start {command:?}"))?;
    let said = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{command:?} failed:\n{said}");
    Ok(String::from_utf8(output.stdout)?)
}

/// Runs a prover, which may fail. To run out of time is an error.
pub fn run_limited(prover: &Command) -> Result<Output> {
    run_within(TIME_LIMIT_SECONDS, prover)
}

fn run_within(seconds: &str, command: &Command) -> Result<Output> {
    let mut limited = Command::new("timeout");
    limited.arg(seconds).arg(command.get_program()).args(command.get_args());
    limited.current_dir(command.get_current_dir().unwrap_or(".".as_ref()));
    let output = limited.output().context("cannot start timeout")?;
    ensure!(output.status.code() != Some(TIMED_OUT), "{command:?} took over {seconds} s");
    Ok(output)
}

/// Copies a folder with its dates, by which `make` knows what is built.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    run(Command::new("cp").arg("-pR").arg(from).arg(to)).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn running_out_of_time_is_an_error_and_failing_is_not() {
        let stopped = run_within("0.01", Command::new("sleep").arg("60"));
        assert!(stopped.unwrap_err().to_string().contains("took over"));
        assert!(!run_limited(&Command::new("false")).unwrap().status.success());
    }
}
