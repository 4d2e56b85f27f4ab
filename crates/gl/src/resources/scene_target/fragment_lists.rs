//! The storage buffers that hold each pixel's blended fragments, laid out as in `fragment_lists.glsl`.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut};
use glow::HasContext;
use pleach_math::UVec2;

use crate::GlError;
use crate::device::Device;
use crate::resources::{Framebuffer, Owned};

const TARGET: u32 = glow::SHADER_STORAGE_BUFFER;

/// The numbers in one fragment.
const FRAGMENT_WORDS: usize = 6;

/// A link has 24 bits, and zero ends a list.
const MAX_FRAGMENTS: usize = (1 << 24) - 1;

/// A fragment has a bit for each sample that it covers.
const MAX_SAMPLES: u32 = 8;

/// Fragments are numbered on from frame to frame, so an old head is out of range and needs no clearing.
/// They start again before the numbers can wrap.
const RESTART_AFTER: u32 = 1 << 30;

/// The picture is this many tiles each way.
const TILES: usize = 32;

/// What comes before the heads.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    /// The number that the next fragment gets.
    next: u32,
    first: u32,
    capacity: u32,
    width: u32,
    rows: [u32; 2],
    tile_size: UVec2,
    used_tiles: [u32; TILES],
}

pub(crate) struct FragmentLists {
    heads: Owned<glow::Buffer>,
    fragments: Owned<glow::Buffer>,
    size: UVec2,
    capacity: usize,
    /// As it was last read.
    header: Header,
}

impl FragmentLists {
    /// Makes room for two layers all over the picture.
    pub(super) fn new(device: &Arc<Device>, size: UVec2) -> Result<Self, GlError> {
        let heads = Owned::new(device)?;
        let fragments = Owned::new(device)?;
        let mut lists = Self { heads, fragments, size, capacity: 0, header: Header::zeroed() };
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
        if empties && self.header.next > RESTART_AFTER {
            self.restart(device);
        }
        let header = Header {
            next: self.header.next,
            first: self.header.next,
            capacity: self.capacity as u32,
            width: self.size.x,
            rows: [rows.start, rows.end],
            tile_size: self.size.map(|side| side.div_ceil(TILES as u32)),
            used_tiles: [0; TILES],
        };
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
        // SAFETY: GL writes the slice within its length.
        unsafe {
            let barriers = glow::SHADER_STORAGE_BARRIER_BIT | glow::BUFFER_UPDATE_BARRIER_BIT;
            device.memory_barrier(barriers);
            device.get_buffer_sub_data(TARGET, 0, bytes_of_mut(&mut self.header));
        }
        f64::from(self.header.next.wrapping_sub(self.header.first)) / self.capacity as f64
    }

    /// Rectangles that hold all the pixels that had fragments at the last [`end`](Self::end), each as its
    /// lower left corner and its size. They may pass the picture's right side.
    pub(crate) fn used_areas(&self) -> impl Iterator<Item = [u32; 4]> {
        let Header { rows: [first_row, end_row], tile_size, used_tiles, .. } = self.header;
        (0..).zip(used_tiles).filter(|&(_, bits)| bits != 0).map(move |(row, bits)| {
            let left = bits.trailing_zeros() * tile_size.x;
            let right = (bits.ilog2() + 1) * tile_size.x;
            let bottom = first_row.max(row * tile_size.y);
            let top = end_row.min((row + 1) * tile_size.y);
            [left, bottom, right - left, top - bottom]
        })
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
        self.header.next = 1;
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
    size_of::<Header>() + size.element_product() as usize * size_of::<u32>()
}
