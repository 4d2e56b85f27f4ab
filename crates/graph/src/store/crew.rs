//! Gets help with work that is too short to wait for anybody who has not started.
//!
//! A rayon scope ends only when each of its jobs has been run, and its caller sleeps until then.
//! Waking a thread can take longer than the whole work.

use std::sync::{Arc, RwLock, TryLockError};

type Work<'a> = &'a (dyn Fn() + Sync);

/// The work, while it may still be joined. A helper holds the lock for as long as it works.
struct Offer(Arc<RwLock<Option<Work<'static>>>>);

/// Runs `work` on this thread, and on any of `helpers` threads of the pool that arrive in time.
/// Each must return once there is nothing left to take.
pub(crate) fn with_helpers(helpers: usize, work: Work<'_>) {
    // SAFETY: a helper uses the reference only under the lock, and dropping the offer, which happens
    // before this function returns or unwinds, takes it out of there.
    let lent = unsafe { std::mem::transmute::<Work<'_>, Work<'static>>(work) };
    let offer = Offer(Arc::new(RwLock::new(Some(lent))));
    for _ in 0..helpers {
        let offer = Arc::clone(&offer.0);
        rayon::spawn(move || {
            if let Ok(Some(work)) = offer.try_read().as_deref() {
                work();
            }
        });
    }
    work();
}

impl Drop for Offer {
    fn drop(&mut self) {
        *loop {
            match self.0.try_write() {
                Ok(work) => break work,
                Err(TryLockError::Poisoned(work)) => break work.into_inner(),
                // The last helpers are within a chunk of the end.
                Err(TryLockError::WouldBlock) => std::thread::yield_now(),
            }
        } = None;
    }
}
