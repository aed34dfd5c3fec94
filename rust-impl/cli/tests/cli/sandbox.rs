//! A temporary folder to run shell commands in.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Output};

use tempfile::TempDir;

use crate::parties::make_keys;

pub const WORDS: &str = "ant\nbeetle\n\ncricket\ndragonfly\n";

pub struct Sandbox(TempDir);

impl Sandbox {
    /// Holds a file `words`, and a folder `files` of three records.
    pub fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        sandbox.write("words", WORDS);
        sandbox.ok("mkdir files; printf 'a\\0\\200' > files/a; : > files/b; echo Z > files/Z");
        sandbox
    }

    /// Also holds the identities `sender`, `helper` and `alice`.
    pub fn with_keys() -> Self {
        let sandbox = Self::new();
        make_keys(sandbox.path());
        sandbox
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    pub fn sparse(&self, name: &str, size: u64) {
        File::create(self.0.path().join(name)).unwrap().set_len(size).unwrap();
    }

    pub fn command(&self, script: &str) -> Command {
        let mut command = Command::new("sh");
        command.arg("-c").arg(format!("vot() {{ \"$VOT\" \"$@\"; }}; set -e; {script}"));
        command.env("VOT", env!("CARGO_BIN_EXE_vot")).env("TMPDIR", self.0.path());
        command.current_dir(&self.0);
        command
    }

    pub fn run(&self, script: &str) -> Output {
        self.command(script).output().unwrap()
    }

    /// The standard output of a script that must succeed in silence.
    #[track_caller]
    pub fn ok(&self, script: &str) -> Vec<u8> {
        let output = self.run(script);
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert_eq!((output.status.code(), &*stderr), (Some(0), ""), "{script}");
        output.stdout
    }

    /// The script must exit with `code` and one line that names `cause` and a fix, and leave every
    /// name and size in the folder as it was.
    #[track_caller]
    pub fn fails(&self, script: &str, code: i32, cause: &str) {
        let list = || self.ok("find . | sort; find . -type f -exec ls -l {} +");
        let before = list();
        let output = self.run(script);
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(code), "{script}: {stderr}");
        let line = stderr.strip_suffix('\n').unwrap();
        assert!(line.contains(cause) && line.contains("; "), "{script}: {line}");
        assert!(!line.contains(char::is_control), "{script}: {line:?}");
        assert_eq!((output.stdout, list()), (vec![], before), "{script}");
    }
}
