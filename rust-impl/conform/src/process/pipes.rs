//! The three pipes of a process, served together so that none can block us.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::OwnedFd;
use std::process::Child;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{ioctl_fionbio, ioctl_fionread};

const BLOCK_BYTES: usize = 64 << 10;
const STDERR_TAIL_BYTES: usize = 2 << 10;

/// A pipe is `None` once it is closed.
pub struct Pipes {
    stdin: Option<File>,
    stdout: Option<File>,
    stderr: Option<File>,
    block: Vec<u8>,
    /// Standard output that the caller has yet to take.
    pub output: Vec<u8>,
    /// All standard output so far, in bytes.
    pub bytes_read: usize,
    pub stderr_tail: Vec<u8>,
}

impl Pipes {
    pub fn take(child: &mut Child) -> io::Result<Self> {
        Ok(Self {
            stdin: child.stdin.take().map(non_blocking).transpose()?,
            stdout: child.stdout.take().map(non_blocking).transpose()?,
            stderr: child.stderr.take().map(non_blocking).transpose()?,
            block: vec![0; BLOCK_BYTES],
            output: Vec::new(),
            bytes_read: 0,
            stderr_tail: Vec::new(),
        })
    }

    /// Writes what fits of `unsent`, waits up to `patience` for any pipe, and reads a block of each
    /// that has one. Returns whether standard output had.
    pub fn pump(&mut self, unsent: &mut &[u8], patience: Duration) -> bool {
        if let Some(stdin) = self.stdin.as_mut().filter(|_| !unsent.is_empty()) {
            match stdin.write(unsent) {
                Ok(count) => *unsent = &unsent[count..],
                Err(error) if is_passing(&error) => {}
                Err(_) => self.stdin = None,
            }
        }
        if self.stdin.is_none() {
            *unsent = &[];
        }
        let stdin = self.stdin.as_ref().filter(|_| !unsent.is_empty());
        let readers = self.stdout.iter().chain(&self.stderr).map(|pipe| (pipe, PollFlags::IN));
        let mut pipes: Vec<_> = (readers.chain(stdin.map(|pipe| (pipe, PollFlags::OUT))))
            .map(|(pipe, event)| PollFd::new(pipe, event))
            .collect();
        // If a signal cuts the wait short, the caller comes back.
        let _ = poll(&mut pipes, Timespec::try_from(patience).ok().as_ref());

        self.stderr_tail.extend_from_slice(read(&mut self.stderr, &mut self.block));
        self.stderr_tail.drain(..self.stderr_tail.len().saturating_sub(STDERR_TAIL_BYTES));
        let fresh = read(&mut self.stdout, &mut self.block);
        self.output.extend_from_slice(fresh);
        self.bytes_read += fresh.len();
        !fresh.is_empty()
    }

    pub fn close_input(&mut self) {
        self.stdin = None;
    }

    pub fn is_output_closed(&self) -> bool {
        self.stdout.is_none()
    }

    /// Whether the process has closed its input, or left some of it in the pipe.
    pub fn is_input_ignored(&self) -> bool {
        self.stdin.as_ref().is_none_or(|pipe| ioctl_fionread(pipe).is_ok_and(|bytes| bytes > 0))
    }
}

fn non_blocking(pipe: impl Into<OwnedFd>) -> io::Result<File> {
    let pipe = pipe.into();
    ioctl_fionbio(&pipe, true)?;
    Ok(pipe.into())
}

fn read<'a>(pipe: &mut Option<File>, block: &'a mut [u8]) -> &'a [u8] {
    match pipe.as_mut().map(|pipe| pipe.read(block)) {
        Some(Ok(count @ 1..)) => return &block[..count],
        Some(Err(error)) if is_passing(&error) => {}
        _ => *pipe = None,
    }
    &[]
}

fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
