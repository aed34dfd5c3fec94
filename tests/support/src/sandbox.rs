//! A temporary folder to run `vot` and shell scripts in.

use std::collections::HashMap;
use std::env;
use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Command;
use std::sync::OnceLock;

use tempfile::TempDir;

use crate::{Outcome, Process, Server};

pub struct Sandbox {
    program: PathBuf,
    folder: TempDir,
}

impl Sandbox {
    /// An empty folder for this build of `vot`. Only the caller can name cargo's fresh one.
    pub fn of(program: impl Into<PathBuf>) -> Self {
        Self { program: program.into(), folder: TempDir::new().unwrap() }
    }

    /// Adds the [`key_files`].
    pub fn with_keys(self) -> Self {
        for (name, contents) in key_files(&self.program) {
            self.write(name, contents);
            fs::set_permissions(self.join(name), Permissions::from_mode(0o600)).unwrap();
        }
        self
    }

    pub fn join(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.join(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.join(name), contents).unwrap();
    }

    pub fn sparse(&self, name: &str, size: u64) {
        File::create(self.join(name)).unwrap().set_len(size).unwrap();
    }

    /// The names in `folder`, hidden ones included.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let files = fs::read_dir(self.join(folder)).unwrap();
        files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect()
    }

    /// No argument may hold a space.
    pub fn vot(&self, arguments: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.current_dir(&self.folder).args(arguments.split_whitespace());
        command
    }

    pub fn start(&self, arguments: &str) -> Process {
        Process::spawn(self.vot(arguments))
    }

    /// Returns once the server is ready, on a free port.
    #[track_caller]
    pub fn listen(&self, arguments: &str) -> Server {
        Server::start(self.vot(&format!("{arguments} --listen 127.0.0.1:0")))
    }

    /// A script that stops at the first failure, with `vot` on its path.
    pub fn shell(&self, script: &str) -> Command {
        let vot = self.program.parent().unwrap().display();
        let mut command = Command::new("sh");
        command.env("PATH", format!("{vot}:{}", env::var("PATH").unwrap()));
        command.args(["-ec", script]).env("TMPDIR", self.folder.path()).current_dir(&self.folder);
        command
    }

    pub fn run(&self, script: &str) -> Outcome {
        self.shell(script).output().unwrap().into()
    }

    /// The standard output of a script that must succeed in silence.
    #[track_caller]
    pub fn ok(&self, script: &str) -> Vec<u8> {
        let Outcome { code, stdout, stderr } = self.run(script);
        assert_eq!((code, &*stderr), (Some(0), ""), "{script}");
        stdout
    }

    /// The same as text.
    #[track_caller]
    pub fn text(&self, script: &str) -> String {
        String::from_utf8(self.ok(script)).unwrap()
    }

    /// The script must exit with `code` and one line that names `cause` and a fix, and leave every
    /// name and size in the folder as it was.
    #[track_caller]
    pub fn fails(&self, script: &str, code: i32, cause: &str) {
        let list = || self.ok("find . | sort; find . -type f -exec ls -l {} +");
        let (before, outcome) = (list(), self.run(script));
        let is_due = outcome.complaint(code).is_some_and(|line| line.contains(cause));
        assert!(is_due, "{script}: {:?} with {:?}", outcome.stderr, outcome.code);
        assert_eq!(list(), before, "{script}");
    }
}

/// What `vot keygen` wrote for five identities, by file name. It runs once for all tests.
pub fn key_files(program: impl Into<PathBuf>) -> &'static HashMap<String, Vec<u8>> {
    static FILES: OnceLock<HashMap<String, Vec<u8>>> = OnceLock::new();
    FILES.get_or_init(|| {
        let sandbox = Sandbox::of(program);
        for name in ["sender", "helper", "alice", "bob", "mallory"] {
            sandbox.start(&format!("keygen --out {name}")).finish().printed(b"");
        }
        sandbox.list(".").into_iter().map(|name| (name.clone(), sandbox.read(&name))).collect()
    })
}
