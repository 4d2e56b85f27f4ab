//! Shares out work that is too short to wait for a thread that has not started, and allocates nothing.
//!
//! Inside a rayon pool, `join` does just that. From outside, rayon either puts the caller to sleep
//! until a worker wakes, which can take longer than the whole work, or allocates a job for each
//! helper. So those callers are helped by threads of our own, which are parked between sweeps.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError, RwLock, RwLockWriteGuard, TryLockError};
use std::thread::{self, Thread};

use super::affinity::{Avoidance, current_core};

type Work<'a> = &'a (dyn Fn() + Sync);

/// Locked by the one caller that is being helped.
static HELPERS: Mutex<Vec<Thread>> = Mutex::new(Vec::new());
/// Its work, while that may still be joined. A helper holds the lock for as long as it works.
static OFFER: RwLock<Option<Work<'static>>> = RwLock::new(None);
static CALLERS_CORE: AtomicUsize = AtomicUsize::new(usize::MAX);

/// Runs `work` on this thread, and on any others that arrive in time, up to `threads` in all. Each
/// must return once there is nothing left to take.
pub(crate) fn run_on_threads(threads: usize, work: Work<'_>) {
    if threads <= 1 {
        work();
    } else if rayon::current_thread_index().is_some() {
        let half = threads / 2;
        rayon::join(|| run_on_threads(half, work), || run_on_threads(threads - half, work));
    } else {
        run_with_helpers(threads - 1, work);
    }
}

fn run_with_helpers(count: usize, work: Work<'_>) {
    let mut helpers = match HELPERS.try_lock() {
        Ok(helpers) => helpers,
        Err(TryLockError::Poisoned(helpers)) => helpers.into_inner(),
        // Another scene's sweep is keeping them busy.
        Err(TryLockError::WouldBlock) => return work(),
    };
    while helpers.len() < count
        && let Ok(helper) = thread::Builder::new().name("pleach sweep".into()).spawn(help)
    {
        helpers.push(helper.thread().clone());
    }
    CALLERS_CORE.store(current_core().unwrap_or(usize::MAX), Ordering::Relaxed);
    let _withdrawal = Withdrawal;
    // SAFETY: a helper uses the reference only under the lock, and `_withdrawal` takes it out of
    // there before this function returns or unwinds.
    *lock_offer() = Some(unsafe { std::mem::transmute::<Work<'_>, Work<'static>>(work) });
    helpers.iter().take(count).for_each(Thread::unpark);
    work();
}

fn help() {
    let mut avoidance = Avoidance::default();
    loop {
        thread::park();
        avoidance.leave(CALLERS_CORE.load(Ordering::Relaxed));
        let offer = OFFER.read().unwrap_or_else(PoisonError::into_inner);
        // As in rayon: the caller must not go on as if the part that was taken had been done.
        if offer.is_some_and(|work| catch_unwind(AssertUnwindSafe(work)).is_err()) {
            std::process::abort();
        }
    }
}

struct Withdrawal;

impl Drop for Withdrawal {
    fn drop(&mut self) {
        *lock_offer() = None;
    }
}

/// It does not sleep, since any helper that is still working is within a chunk of the end.
fn lock_offer() -> RwLockWriteGuard<'static, Option<Work<'static>>> {
    loop {
        match OFFER.try_write() {
            Ok(offer) => return offer,
            Err(TryLockError::Poisoned(offer)) => return offer.into_inner(),
            Err(TryLockError::WouldBlock) => thread::yield_now(),
        }
    }
}
