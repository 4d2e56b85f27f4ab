//! The storage buffers that hold each pixel's blended fragments, laid out as in `fragment_lists.glsl`.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{bytes_of, bytes_of_mut};
use glow::HasContext;
use pleach_math::UVec2;

use crate::GlError;
use crate::device::Device;
use crate::resources::{Framebuffer, Owned};

const TARGET: u32 = glow::SHADER_STORAGE_BUFFER;

/// The numbers before the heads, and those in one fragment.
const HEADER_WORDS: usize = 6;
const FRAGMENT_WORDS: usize = 6;

/// A link has 24 bits, and zero ends a list.
const MAX_FRAGMENTS: usize = (1 << 24) - 1;

/// A fragment has a bit for each sample that it covers.
const MAX_SAMPLES: u32 = 8;

/// Fragments are numbered on from frame to frame, so an old head is out of range and needs no clearing.
/// They start again before the numbers can wrap.
const RESTART_AFTER: u32 = 1 << 30;

pub(crate) struct FragmentLists {
    heads: Owned<glow::Buffer>,
    fragments: Owned<glow::Buffer>,
    size: UVec2,
    capacity: usize,
    /// The number that the next fragment gets.
    next: u32,
}

impl FragmentLists {
    /// Makes room for two layers all over the picture.
    pub(super) fn new(device: &Arc<Device>, size: UVec2) -> Result<Self, GlError> {
        let heads = Owned::new(device)?;
        let fragments = Owned::new(device)?;
        let mut lists = Self { heads, fragments, size, capacity: 0, next: 0 };
        lists.restart(device);
        lists.reserve(device, 2 * size.element_product() as usize)?;
        Ok(lists)
    }

    /// Whether there can be lists for the pixels and samples of `target`.
    pub(super) fn fit(device: &Device, target: &Framebuffer) -> bool {
        target.samples <= MAX_SAMPLES
            && device.max_storage_bytes.is_some_and(|most| head_bytes(target.size) <= most)
    }

    /// Empties the lists and binds them, to take the fragments in these rows.
    pub(crate) fn begin(&mut self, device: &Device, rows: Range<u32>) {
        // A slice goes on with the lists that an earlier one began.
        let empties = !device.is_discarding();
        if empties && self.next > RESTART_AFTER {
            self.restart(device);
        }
        let header: [u32; HEADER_WORDS] =
            [self.next, self.next, self.capacity as u32, self.size.x, rows.start, rows.end];
        // SAFETY: GL reads the slice within its length.
        unsafe {
            device.bind_buffer_base(TARGET, 1, Some(self.fragments.name()));
            device.bind_buffer_base(TARGET, 0, Some(self.heads.name()));
            device.memory_barrier(glow::SHADER_STORAGE_BARRIER_BIT);
            if empties {
                device.buffer_sub_data_u8_slice(TARGET, 0, bytes_of(&header));
            }
        }
    }

    /// Waits for the fragments, and says how many times over they would fill the room that there is.
    pub(crate) fn end(&mut self, device: &Device) -> f64 {
        let first = self.next;
        // SAFETY: GL writes the slice within its length.
        unsafe {
            let barriers = glow::SHADER_STORAGE_BARRIER_BIT | glow::BUFFER_UPDATE_BARRIER_BIT;
            device.memory_barrier(barriers);
            device.get_buffer_sub_data(TARGET, 0, bytes_of_mut(&mut self.next));
        }
        f64::from(self.next.wrapping_sub(first)) / self.capacity as f64
    }

    /// Makes this many times the room, and some to spare, as far as GL allows. Says if it allowed any.
    pub(crate) fn grow(&mut self, device: &Device, factor: f64) -> Result<bool, GlError> {
        let before = self.capacity;
        self.reserve(device, (before as f64 * factor * 1.5) as usize)?;
        Ok(self.capacity > before)
    }

    fn reserve(&mut self, device: &Device, fragments: usize) -> Result<(), GlError> {
        let each = FRAGMENT_WORDS * size_of::<u32>();
        let most = MAX_FRAGMENTS.min(device.max_storage_bytes.unwrap_or(each) / each - 1);
        if self.capacity == most {
            return Ok(());
        }
        self.capacity = fragments.min(most);
        // SAFETY: see `Device`.
        unsafe {
            device.bind_buffer(TARGET, Some(self.fragments.name()));
            device.buffer_data_size(
                TARGET,
                ((self.capacity + 1) * each) as i32,
                glow::DYNAMIC_COPY,
            );
        }
        device.check_errors("making room for blended fragments")
    }

    fn restart(&mut self, device: &Device) {
        self.next = 1;
        // SAFETY: GL reads the slice within its length.
        unsafe {
            device.bind_buffer(TARGET, Some(self.heads.name()));
            device.buffer_data_u8_slice(
                TARGET,
                &vec![0; head_bytes(self.size)],
                glow::DYNAMIC_COPY,
            );
        }
    }
}

fn head_bytes(size: UVec2) -> usize {
    (HEADER_WORDS + size.element_product() as usize) * size_of::<u32>()
}
