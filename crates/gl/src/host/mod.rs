//! Borrowing a context from its host: saving its state, setting ours, and putting it back.

mod bindings;
mod raster;
mod read;

use glow::HasContext;

use self::bindings::Bindings;
use self::raster::Raster;
pub(crate) use self::read::read_pixels;
use crate::device::Device;

/// The capabilities that affect our draws, with the values that a picture starts from.
const SWITCHES: [(u32, bool); 10] = [
    (glow::BLEND, false),
    (glow::CULL_FACE, false),
    (glow::DEPTH_TEST, true),
    (glow::DITHER, false),
    (glow::POLYGON_OFFSET_FILL, false),
    (glow::RASTERIZER_DISCARD, false),
    (glow::SAMPLE_ALPHA_TO_COVERAGE, false),
    (glow::SAMPLE_COVERAGE, false),
    (glow::SCISSOR_TEST, false),
    (glow::STENCIL_TEST, false),
];

/// Those that GLES lacks.
const DESKTOP_SWITCHES: [(u32, bool); 17] = [
    (glow::CLIP_DISTANCE0, false),
    (glow::CLIP_DISTANCE1, false),
    (glow::CLIP_DISTANCE2, false),
    (glow::CLIP_DISTANCE3, false),
    (glow::CLIP_DISTANCE4, false),
    (glow::CLIP_DISTANCE5, false),
    (glow::CLIP_DISTANCE6, false),
    (glow::CLIP_DISTANCE7, false),
    (glow::COLOR_LOGIC_OP, false),
    (glow::DEPTH_CLAMP, false),
    (glow::FRAMEBUFFER_SRGB, true),
    (glow::MULTISAMPLE, true),
    (glow::POLYGON_SMOOTH, false),
    (glow::PRIMITIVE_RESTART, false),
    (glow::PROGRAM_POINT_SIZE, true),
    (glow::SAMPLE_ALPHA_TO_ONE, false),
    (glow::SAMPLE_MASK, false),
];

/// Holds a context in the state that a picture starts from, and restores the host's when dropped.
pub(crate) struct Borrowed<'a> {
    device: &'a Device,
    host: HostState,
    /// Whether the host had its scissor test on. We never move its rectangle.
    pub scissors: bool,
}

/// The host's value of each piece of state.
struct HostState {
    switches: [bool; SWITCHES.len() + DESKTOP_SWITCHES.len()],
    bindings: Bindings,
    raster: Raster,
    unpacking: [i32; 4],
}

impl<'a> Borrowed<'a> {
    pub(crate) fn new(device: &'a Device) -> Self {
        let mut saved = [false; SWITCHES.len() + DESKTOP_SWITCHES.len()];
        // SAFETY: see `Device`.
        let scissors = unsafe { device.is_enabled(glow::SCISSOR_TEST) };
        for (&(capability, ours), host) in switches(device).zip(&mut saved) {
            // SAFETY: see `Device`.
            *host = unsafe { device.is_enabled(capability) };
            device.switch(capability, ours);
        }
        let host = HostState {
            switches: saved,
            bindings: Bindings::take(device),
            raster: Raster::read(device),
            unpacking: exchange_pixel_store(device, UNPACKING, TIGHT_ROWS),
        };
        Raster::OURS.write(device);
        Self { device, host, scissors }
    }
}

impl Drop for Borrowed<'_> {
    fn drop(&mut self) {
        let (device, host) = (self.device, &self.host);
        for (&(capability, _), on) in switches(device).zip(host.switches) {
            device.switch(capability, on);
        }
        host.bindings.restore(device);
        host.raster.write(device);
        exchange_pixel_store(device, UNPACKING, host.unpacking);
    }
}

fn switches(device: &Device) -> impl Iterator<Item = &'static (u32, bool)> {
    SWITCHES.iter().chain(if device.is_es { &[][..] } else { &DESKTOP_SWITCHES })
}

const UNPACKING: [u32; 4] = [
    glow::UNPACK_ALIGNMENT,
    glow::UNPACK_ROW_LENGTH,
    glow::UNPACK_SKIP_PIXELS,
    glow::UNPACK_SKIP_ROWS,
];

/// The alignment, row length and skips of RGBA rows that follow each other with no gap.
const TIGHT_ROWS: [i32; 4] = [4, 0, 0, 0];

/// Sets pixel storage parameters, and gives their old values.
fn exchange_pixel_store(device: &Device, names: [u32; 4], new: [i32; 4]) -> [i32; 4] {
    // SAFETY: see `Device`.
    std::array::from_fn(|i| unsafe {
        let old = device.get_parameter_i32(names[i]);
        device.pixel_store_i32(names[i], new[i]);
        old
    })
}
