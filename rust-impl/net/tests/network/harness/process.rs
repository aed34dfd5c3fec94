//! Child processes. Every wait has a deadline, and none outlives its test.

use std::io::{BufRead, BufReader, Read};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;

use super::PATIENCE;

pub struct Process {
    child: Child,
    stdout: Lines,
    stderr: Lines,
}

impl Process {
    pub fn vot(folder: &Path, arguments: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_vot"));
        Self::spawn(command.args(arguments.split_whitespace()).current_dir(folder))
    }

    /// Runs a script, with `vot` on its path.
    pub fn shell(folder: &Path, script: &str) -> Self {
        let vot = Path::new(env!("CARGO_BIN_EXE_vot")).parent().unwrap();
        let path = format!("{}:{}", vot.display(), std::env::var("PATH").unwrap());
        Self::spawn(Command::new("sh").args(["-ec", script]).env("PATH", path).current_dir(folder))
    }

    fn spawn(command: &mut Command) -> Self {
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (stdout, stderr) = (child.stdout.take().unwrap(), child.stderr.take().unwrap());
        Self { child, stdout: Lines::of(stdout), stderr: Lines::of(stderr) }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub fn kill(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }

    /// Waits for a line on standard output.
    #[track_caller]
    pub fn line(&mut self) -> Vec<u8> {
        self.stdout.next().expect("the output has ended")
    }

    /// Waits for the exit.
    #[track_caller]
    pub fn finish(&mut self) -> Outcome {
        while self.stderr.next().is_some() || self.stdout.next().is_some() {}
        let (stdout, stderr) = (self.stdout.seen.clone(), self.stderr.text());
        Outcome { code: self.child.wait().unwrap().code(), stdout, stderr }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

struct Lines {
    arriving: mpsc::Receiver<Vec<u8>>,
    seen: Vec<u8>,
}

impl Lines {
    fn of(pipe: impl Read + Send + 'static) -> Self {
        let (lines, arriving) = mpsc::channel();
        thread::spawn(move || {
            let (mut pipe, mut line) = (BufReader::new(pipe), Vec::new());
            while pipe.read_until(b'\n', &mut line).unwrap() > 0 {
                let _ = lines.send(std::mem::take(&mut line));
            }
        });
        Self { arriving, seen: Vec::new() }
    }

    #[track_caller]
    fn next(&mut self) -> Option<Vec<u8>> {
        let line = self.arriving.recv_timeout(PATIENCE);
        assert!(line != Err(RecvTimeoutError::Timeout), "a hang, after:\n{:.2000}", self.text());
        line.ok().inspect(|line| self.seen.extend(line))
    }

    fn text(&self) -> String {
        String::from_utf8_lossy(&self.seen).into()
    }
}

pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Outcome {
    #[track_caller]
    pub fn printed(&self, expected: &[u8]) {
        assert_eq!((self.code, &*self.stderr), (Some(0), ""));
        assert!(self.stdout == expected, "printed {:.200}", String::from_utf8_lossy(&self.stdout));
    }

    /// Exit 1, no record, and one line of plain text that starts with `cause` and offers a fix.
    #[track_caller]
    pub fn failed(&self, cause: &str) {
        self.ended(1, cause);
    }

    /// The same with exit 2.
    #[track_caller]
    pub fn refused(&self, cause: &str) {
        self.ended(2, cause);
    }

    #[track_caller]
    fn ended(&self, code: i32, cause: &str) {
        let line = self.stderr.strip_suffix('\n').unwrap_or_default();
        assert!(line.starts_with(&format!("vot: {cause}")), "{cause:?} is due, not {line:?}");
        assert!(line.contains("; ") && !line.contains(char::is_control), "{line:?}");
        assert_eq!((self.code, self.stdout.len()), (Some(code), 0), "{line}");
    }
}

pub struct Server {
    pub process: Process,
    pub address: SocketAddr,
}

impl Server {
    #[track_caller]
    pub fn new(mut process: Process) -> Self {
        process.stderr.next();
        let line = process.stderr.text();
        let address = line.strip_prefix("listening on ").unwrap_or_else(|| panic!("{line}"));
        Self { address: address.trim_end().parse().unwrap(), process }
    }

    /// Waits for a new line of the log that reports `event`.
    #[track_caller]
    pub fn logs(&mut self, event: &str) {
        let log = &mut self.process.stderr;
        while let Some(line) = log.next() {
            if String::from_utf8_lossy(&line).contains(&format!(": {event}")) {
                return;
            }
        }
        panic!("the server ended without {event:?}:\n{}", log.text());
    }

    /// The very next line of the log must report `event`.
    #[track_caller]
    pub fn logs_next(&mut self, event: &str) {
        let line = String::from_utf8(self.process.stderr.next().unwrap_or_default()).unwrap();
        assert!(line.contains(&format!(": {event}")), "{event:?} is due, not {line:?}");
    }

    /// Waits for a server that ends by itself. Leaves out the line with its address.
    #[track_caller]
    pub fn finish(&mut self) -> Outcome {
        let outcome = self.process.finish();
        Outcome { stderr: outcome.stderr.split_once('\n').unwrap().1.to_owned(), ..outcome }
    }

    /// Sends SIGTERM, and returns the whole log.
    #[track_caller]
    pub fn stop(&mut self) -> String {
        self.process.signal("TERM");
        let Outcome { code, stdout, stderr: log } = self.process.finish();
        assert_eq!((code, stdout), (Some(0), vec![]), "{log}");
        assert!(!log.contains(|c: char| c.is_control() && c != '\n'), "{log:?}");
        assert!(!log.contains("panicked"), "{log}");
        log
    }
}
