//! Advice to Linux about a column's pages. Faulting them in costs more than computing what goes in
//! them. It is only advice: if it is refused, ordinary pages serve.

use std::ops::Range;

pub(super) const HUGE_PAGE: usize = 2 << 20;
/// Small pages are faulted in this many bytes at a time, which takes a third less than one by one.
const BATCH: usize = 64 << 10;

enum Advice {
    UseHugePages,
    FaultIn,
}

/// Without them, a sparse update of a large scene misses the TLB on nearly every row.
pub(super) fn ask_for_huge_pages<T>(memory: &mut [T]) {
    let Range { start, end } = addresses(memory);
    advise(memory, start.next_multiple_of(HUGE_PAGE)..end - end % HUGE_PAGE, Advice::UseHugePages);
}

/// Faults in each batch of `memory` that starts among its first `count` values.
#[inline]
pub(super) fn fault_in_ahead<T>(memory: &mut [T], count: usize) {
    let Range { start, end } = addresses(memory);
    let wanted = (start + count * size_of::<T>()).next_multiple_of(BATCH);
    advise(memory, start.next_multiple_of(BATCH)..wanted.min(end - end % BATCH), Advice::FaultIn);
}

fn addresses<T>(memory: &[T]) -> Range<usize> {
    memory.as_ptr().addr()..memory.as_ptr_range().end.addr()
}

/// `part` is empty, or whole pages of `memory`.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
fn advise<T>(memory: &mut [T], part: Range<usize>, advice: Advice) {
    #[cfg(target_os = "linux")]
    if !part.is_empty() {
        let start = memory.as_mut_ptr().with_addr(part.start).cast();
        let mut residence = 0;
        // SAFETY: the range is within `memory`, and no advice here changes a byte of it. `mincore`
        // writes a byte for the one page that it is asked about.
        unsafe {
            let advice = match advice {
                Advice::UseHugePages => libc::MADV_HUGEPAGE,
                // The allocator has used it before, and walking its pages again is not free.
                Advice::FaultIn
                    if libc::mincore(start, 1, &mut residence) == 0 && residence & 1 != 0 =>
                {
                    return;
                }
                Advice::FaultIn => libc::MADV_POPULATE_WRITE,
            };
            libc::madvise(start, part.len(), advice);
        }
    }
}
