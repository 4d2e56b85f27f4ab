//! The counter that caches follow.

use std::sync::atomic::{AtomicU64, Ordering};

/// A number that this process has not seen before, and that is never zero.
pub fn next_revision() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
