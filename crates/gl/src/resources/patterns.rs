//! The vertex arrays of draws that pull their vertices, which need only numbers for them.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::cast_slice;
use glow::HasContext;

use super::{Attribute, Geometry, Owned, Slot};
use crate::GlError;
use crate::device::Device;

/// The most strokes in one call: as many as have 16-bit numbers.
pub(crate) const MOST_STROKES: usize = 8192;

/// The numbers that each stroke takes up, as `CORNERS` in `pull.glsl`.
const STROKE_CORNERS: u32 = 8;

/// A stroke's body, and then the pointed tips that fill the notch where two strokes meet. The
/// corners are those of `pl_stroke_corner`.
const STROKE_TRIANGLES: [u32; 12] = [0, 1, 2, 2, 3, 0, 0, 1, 4, 2, 3, 5];

/// The same corners over and over.
pub(crate) struct Pattern {
    pub geometry: Geometry,
    /// For mixed batches, each instance's [`Slot`].
    slots: Option<Owned<glow::Buffer>>,
}

/// Each is made when it is first drawn with.
#[derive(Default)]
pub(crate) struct Patterns([Option<Pattern>; 2]);

impl Patterns {
    /// Binds the pattern for mixed batches, or that for others.
    pub(crate) fn bind(&mut self, device: &Arc<Device>, mixed: bool) -> Result<&Pattern, GlError> {
        let pattern = match &mut self.0[usize::from(mixed)] {
            Some(pattern) => pattern,
            none => none.insert(Pattern::new(device, mixed)?),
        };
        // SAFETY: see `Device`.
        unsafe { device.bind_vertex_array(Some(pattern.geometry.array.name())) };
        Ok(pattern)
    }
}

impl Pattern {
    fn new(device: &Arc<Device>, mixed: bool) -> Result<Self, GlError> {
        let repeated = |corners: &'static [u32]| {
            let starts = (0..MOST_STROKES as u32).map(|stroke| stroke * STROKE_CORNERS);
            starts.flat_map(move |start| corners.iter().map(move |corner| start + corner))
        };
        let indices =
            Vec::from_iter(repeated(&STROKE_TRIANGLES[..6]).chain(repeated(&STROKE_TRIANGLES)));
        // SAFETY: there are no columns.
        let geometry = unsafe { Geometry::new(device, &[], &indices, &[], &mut 0) }?;
        let slots = mixed.then(|| Owned::new(device)).transpose()?;
        if let Some(slots) = &slots {
            let location = Attribute::Slot as u32;
            // SAFETY: see `Device`. The new array is bound.
            unsafe {
                device.bind_buffer(glow::ARRAY_BUFFER, Some(slots.name()));
                device.vertex_attrib_pointer_i32(location, 2, glow::INT, 0, 0);
                device.enable_vertex_attrib_array(location);
                device.vertex_attrib_divisor(location, 1);
            }
        }
        Ok(Self { geometry, slots })
    }

    /// The indices of `count` strokes, which is at most [`MOST_STROKES`].
    pub(crate) fn strokes(count: usize, has_tips: bool) -> Range<usize> {
        let bodies = 6 * MOST_STROKES;
        if has_tips { bodies..bodies + 12 * count } else { 0..6 * count }
    }

    /// Sets the slots of the next draw's instances.
    pub(crate) fn set_slots(&self, device: &Device, slots: &[Slot]) -> Result<(), GlError> {
        // SAFETY: GL reads the slice within its length.
        unsafe {
            device.bind_buffer(glow::ARRAY_BUFFER, self.slots.as_ref().map(Owned::name));
            device.buffer_data_u8_slice(glow::ARRAY_BUFFER, cast_slice(slots), glow::STREAM_DRAW);
        }
        device.check_errors("uploading a batch's slots")
    }
}
