//! A column that is large enough for the cost of its pages to matter.

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;

/// A growable array of zeroed values that asks for huge pages where it fills them.
///
/// Faulting in small pages costs more than computing what goes in them, and a sparse update of a
/// large scene misses the TLB on nearly every row.
pub(crate) enum Column<T> {
    Small(Vec<T>),
    Large { pages: MmapMut, len: usize },
}

impl<T> Default for Column<T> {
    fn default() -> Self {
        Self::Small(Vec::new())
    }
}

impl<T: Pod> Column<T> {
    /// Lengthens the column to `new_len`.
    pub(crate) fn grow(&mut self, new_len: usize) {
        let bytes = new_len * size_of::<T>();
        match self {
            Self::Large { pages, len } if bytes <= pages.len() => *len = new_len,
            Self::Small(values) if bytes < HUGE_PAGE => values.resize(new_len, T::zeroed()),
            _ => {
                let mut larger = match map(bytes) {
                    Ok(pages) => Self::Large { pages, len: new_len },
                    Err(_) => Self::Small(vec![T::zeroed(); new_len]),
                };
                larger[..self.len()].copy_from_slice(self);
                *self = larger;
            }
        }
    }
}

/// Maps room for twice `bytes`. Pages cost nothing until they are written.
fn map(bytes: usize) -> std::io::Result<MmapMut> {
    let pages = MmapMut::map_anon((2 * bytes).next_multiple_of(HUGE_PAGE))?;
    // Only a hint: where it is refused, small pages serve.
    #[cfg(target_os = "linux")]
    let _ = pages.advise_range(memmap2::Advice::HugePage, 0, bytes / HUGE_PAGE * HUGE_PAGE);
    Ok(pages)
}

impl<T: Pod> Deref for Column<T> {
    type Target = [T];
    #[inline(always)]
    fn deref(&self) -> &[T] {
        match self {
            Self::Small(values) => values,
            Self::Large { pages, len } => bytemuck::cast_slice(&pages[..len * size_of::<T>()]),
        }
    }
}

impl<T: Pod> DerefMut for Column<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Small(values) => values,
            Self::Large { pages, len } => {
                bytemuck::cast_slice_mut(&mut pages[..*len * size_of::<T>()])
            }
        }
    }
}
