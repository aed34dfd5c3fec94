//! Child processes. Every wait has a deadline, and none outlives its test.

use std::io::{BufRead, BufReader, Read};
use std::net::SocketAddr;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Output, Stdio};
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{fs, thread};

/// A wait that lasts this long is a hang.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub struct Process {
    child: Child,
    stdout: Lines,
    stderr: Lines,
}

impl Process {
    pub fn spawn(mut command: Command) -> Self {
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (stdout, stderr) = (child.stdout.take().unwrap(), child.stderr.take().unwrap());
        Self { child, stdout: Lines::of(stdout), stderr: Lines::of(stderr) }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// In bytes, from Linux: `VmRSS` is what is resident now, and `VmHWM` the most that ever was.
    pub fn memory(&self, field: &str) -> usize {
        let status = fs::read_to_string(format!("/proc/{}/status", self.id())).unwrap();
        let mut words = status.split([':', ' ', '\t', '\n']).skip_while(|&word| word != field);
        words.find_map(|word| word.parse::<usize>().ok()).unwrap() << 10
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

    /// Waits for the exit, and returns the signal that caused it.
    pub fn fatal_signal(&mut self) -> Option<i32> {
        self.finish();
        self.child.wait().unwrap().signal()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

struct Lines {
    /// The lock only lets threads share a server.
    arriving: Mutex<mpsc::Receiver<Vec<u8>>>,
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
        Self { arriving: arriving.into(), seen: Vec::new() }
    }

    #[track_caller]
    fn next(&mut self) -> Option<Vec<u8>> {
        let line = self.arriving.get_mut().unwrap().recv_timeout(PATIENCE);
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

impl From<Output> for Outcome {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        Self { code: status.code(), stdout, stderr: String::from_utf8(stderr).unwrap() }
    }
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
        let is_due =
            self.complaint(code).is_some_and(|line| line.starts_with(&format!("vot: {cause}")));
        assert!(is_due, "{cause:?} is due, not {:?} with {:?}", self.stderr, self.code);
    }

    /// The message, if the exit was with `code`, no output, and one plain line that offers a fix.
    pub(crate) fn complaint(&self, code: i32) -> Option<&str> {
        let line = self.stderr.strip_suffix('\n')?;
        let is_plain = line.contains("; ") && !line.contains(char::is_control);
        (is_plain && self.code == Some(code) && self.stdout.is_empty()).then_some(line)
    }
}

pub struct Server {
    pub process: Process,
    pub address: SocketAddr,
}

impl Server {
    #[track_caller]
    pub fn start(command: Command) -> Self {
        let mut process = Process::spawn(command);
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
