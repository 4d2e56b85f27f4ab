//! Work that the window does not wait for. A web page has no threads, and does it at once.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pleach_graph::Failure;

/// Dropping it leaves the work to run to its end, unheard.
pub(super) struct Worker<T> {
    name: &'static str,
    /// Until the work is over.
    receiver: Option<Receiver<Result<T, Failure>>>,
    pub(super) outcome: Option<Result<T, Failure>>,
}

impl<T: Send + 'static> Worker<T> {
    pub(super) fn start(
        name: &'static str,
        work: impl FnOnce() -> Result<T, Failure> + Send + 'static,
    ) -> io::Result<Self> {
        if cfg!(target_family = "wasm") {
            return Ok(Self { name, receiver: None, outcome: Some(work()) });
        }
        let (sender, receiver) = mpsc::channel();
        thread::Builder::new().name(format!("pleach {name}")).spawn(move || sender.send(work()))?;
        Ok(Self { name, receiver: Some(receiver), outcome: None })
    }

    /// Says whether the work is over by then.
    pub(super) fn wait_for(&mut self, time: Duration) -> bool {
        let Some(receiver) = &self.receiver else { return true };
        self.outcome = match receiver.recv_timeout(time) {
            Ok(outcome) => Some(outcome),
            Err(RecvTimeoutError::Timeout) => return false,
            Err(RecvTimeoutError::Disconnected) => None,
        };
        self.receiver = None;
        true
    }

    /// Waits for the outcome, which it gives once.
    pub(super) fn finish(&mut self) -> Result<T, Failure> {
        self.wait_for(Duration::MAX);
        let panicked = || Err(Failure::new(format!("the {} panicked", self.name)));
        self.outcome.take().unwrap_or_else(panicked)
    }
}
