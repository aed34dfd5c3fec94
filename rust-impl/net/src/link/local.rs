//! The party at this end of a link.

use std::io::{self, ErrorKind};
use std::num::NonZeroU64;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::budget::STACK_BYTES;
use crate::tls::{Patience, TICK, is_shortage};
use crate::{Cause, Fault, Party};

#[derive(Clone, Copy)]
pub struct Local<'a> {
    pub party: Party,
    /// The longest wait for each frame.
    pub timeout: Duration,
    /// In bytes a second. Without one, a peer owes a full frame for each timeout.
    pub min_rate: Option<NonZeroU64>,
    pub stop: Option<&'a AtomicBool>,
}

impl<'a> Local<'a> {
    /// A party that runs one transfer, and that no flag calls off.
    pub fn lone(party: Party, timeout: Duration) -> Self {
        Self { party, timeout, min_rate: None, stop: None }
    }

    pub fn patience(self) -> Patience<'a> {
        Patience::new(self.timeout, self.stop)
    }

    /// `otherwise` is the cause of an error that says no more than that the connection is broken.
    pub fn blame(self, peer: Party, otherwise: Cause, error: io::Error) -> Fault {
        match (error.kind(), error.get_ref().and_then(|inner| inner.downcast_ref())) {
            _ if is_shortage(&error) => self.overloaded(error),
            (ErrorKind::Interrupted, _) => self.party.fault(Cause::Stopping),
            (ErrorKind::TimedOut, _) => {
                peer.fault(Cause::TimedOut).because(format_args!("after {:?}", self.timeout))
            }
            (ErrorKind::UnexpectedEof, _) => peer.fault(otherwise),
            (_, Some(rustls::Error::InvalidCertificate(_))) => peer.fault(Cause::WrongCertificate),
            _ => peer.fault(otherwise).because(error),
        }
    }

    pub fn overloaded(self, error: io::Error) -> Fault {
        self.party.fault(Cause::Overloaded).because(error)
    }

    pub(super) fn compute<T: Send + 'static>(
        self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Fault> {
        let Some(stop) = self.stop else { return Ok(work()) };
        let (done, result) = mpsc::sync_channel(1);
        let worker = thread::Builder::new().stack_size(STACK_BYTES);
        worker.spawn(move || drop(done.send(work()))).map_err(|error| self.overloaded(error))?;
        while !stop.load(Ordering::Relaxed) {
            match result.recv_timeout(TICK) {
                Err(RecvTimeoutError::Timeout) => {}
                result => return Ok(result.expect("the work does not panic")),
            }
        }
        Err(self.party.fault(Cause::Stopping))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    #[test]
    fn the_stop_flag_ends_the_wait_for_work_that_goes_on() {
        let stop = Arc::new(AtomicBool::new(false));
        let local = Local { stop: Some(&stop), ..Local::lone(Party::Sender, Duration::MAX) };
        assert_eq!(local.compute(|| 7), Ok(7));

        let (raised, (_end, ended)) = (stop.clone(), mpsc::channel::<()>());
        let outcome = local.compute(move || {
            raised.store(true, Ordering::Relaxed);
            ended.recv_timeout(Duration::from_secs(60))
        });
        assert_eq!(outcome, Err(Party::Sender.fault(Cause::Stopping)));
    }
}
