//! Containers that the graph and its table are made of. None of them knows what a node is.

mod affinity;
mod bits;
mod column;
mod index;
mod interner;
mod keys;
mod lists;
mod pages;
mod parallel;
mod pool;
mod slots;

pub(crate) use bits::{Bits, ones};
pub(crate) use column::Column;
pub(crate) use index::{Index, index_type};
pub(crate) use interner::Interner;
pub(crate) use keys::{Keys, slot_of};
pub(crate) use lists::{Links, Lists};
pub(crate) use parallel::run_on_threads;
pub(crate) use pleach_draw::{hash_floats, next_revision};
pub(crate) use pool::Pool;
pub(crate) use slots::Slots;

/// The hasher is not seeded, so that the same edits give the same rows and the same picture.
pub(crate) type Hashing = foldhash::fast::FixedState;
pub(crate) type Map<K, V> = std::collections::HashMap<K, V, Hashing>;
pub(crate) type Set<T> = std::collections::HashSet<T, Hashing>;

/// Starts a value on its way from memory, without waiting. An index past the end is harmless.
#[inline(always)]
pub(crate) fn prefetch<T>(column: &[T], index: usize) {
    prefetch_at(column.as_ptr().wrapping_add(index));
}

#[inline(always)]
pub(crate) fn prefetch_at<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing and cannot fault, whatever the address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
        if size_of::<T>() > 64 || !size_of::<T>().is_power_of_two() {
            _mm_prefetch::<_MM_HINT_T0>(address.wrapping_add(1).cast::<i8>().wrapping_sub(1));
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
