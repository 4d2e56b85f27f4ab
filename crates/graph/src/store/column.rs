//! How the columns of values, one for each slot, grow.

const HUGE_PAGE: usize = 2 << 20;
/// A column is lengthened by this many values at once, so that nearly every write is a plain store.
const STRIDE: usize = 64;

/// Writes the value of a slot. The column may run on past its last slot, with copies of a value.
#[inline(always)]
pub(crate) fn put<T: Copy>(column: &mut Vec<T>, slot: u32, value: T) {
    match column.get_mut(slot as usize) {
        Some(place) => *place = value,
        None => cover(column, slot as usize + 1, value),
    }
}

/// Lengthens a column to at least `len`, with copies of `filler`.
#[cold]
pub(crate) fn cover<T: Copy>(column: &mut Vec<T>, len: usize, filler: T) {
    let len = len.next_multiple_of(STRIDE).max(column.len());
    if len > column.capacity() {
        make_room(column, len);
    }
    column.resize(len, filler);
}

fn make_room<T: Copy>(column: &mut Vec<T>, len: usize) {
    let huge = 2 * HUGE_PAGE / size_of::<T>();
    if len < huge {
        // Room that is not written costs no memory, and copying is a tenth of building a scene.
        column.reserve_exact(len.max(huge.min(8 * column.capacity())) - column.len());
    } else {
        let mut larger = Vec::with_capacity(len.max(2 * column.capacity()));
        ask_for_huge_pages(larger.spare_capacity_mut());
        larger.extend_from_slice(column);
        *column = larger;
    }
}

/// Faulting in small pages costs more than computing what goes in them, and a sparse update of a
/// large scene misses the TLB on nearly every row. It is only a hint: if refused, small pages serve.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
fn ask_for_huge_pages<T>(memory: &mut [T]) {
    #[cfg(target_os = "linux")]
    {
        let start = memory.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(HUGE_PAGE);
        let bytes = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        // SAFETY: the range is within `memory`, and this advice changes no byte of it.
        unsafe { libc::madvise(start.wrapping_add(skipped).cast(), bytes, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_survive_the_move_to_huge_pages() {
        let (mut column, count) = (Vec::new(), (5 * HUGE_PAGE / 64) as u32);
        (0..count).for_each(|slot| put(&mut column, slot, [slot; 16]));
        assert!((0..count).all(|slot| column[slot as usize] == [slot; 16]));
    }
}
