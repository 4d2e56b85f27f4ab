//! Borrowing a context from its host: saving its state, setting ours, and putting it back.

mod bindings;
mod depth;
mod pixel_store;
mod raster;
mod read;
mod storage;
mod switches;

use std::sync::Arc;

use glow::HasContext;

use self::bindings::Bindings;
pub use self::depth::HostDepth;
pub(crate) use self::depth::bind_depths;
use self::pixel_store::PixelStore;
use self::raster::Raster;
pub(crate) use self::read::read_pixels;
pub(crate) use self::storage::StorageBindings;
use self::switches::Switches;
use crate::device::Device;

/// The state that a context is left in after a frame.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Restore {
    /// What the host had. Finding that out takes about a hundred queries, and each may have to
    /// wait for the driver's own thread.
    Host,
    /// What a new context has.
    Initial,
}

/// The host's settings that a frame keeps to.
#[derive(Clone, Copy, Default)]
pub(crate) struct HostSettings {
    /// Whether its scissor test is on. We never move its rectangle.
    pub scissors: bool,
    /// Whether flat varyings come from a triangle's first vertex, which glow cannot change back.
    pub first_vertex_provokes: bool,
}

/// Holds a context in the state that a frame starts from, and restores it when dropped.
pub(crate) struct StateGuard {
    device: Arc<Device>,
    saved: State,
}

struct State {
    switches: Switches,
    bindings: Bindings,
    raster: Raster,
    unpacking: [i32; 4],
    first_vertex_provokes: bool,
}

impl StateGuard {
    pub(crate) fn new(device: &Arc<Device>, restore: Restore) -> Self {
        let saved = match restore {
            Restore::Host => State::read(device),
            Restore::Initial => State::initial(),
        };
        Switches::ours().write(device);
        Raster::OURS.write(device);
        PixelStore::UNPACK.write(device, PixelStore::TIGHT_ROWS);
        // SAFETY: see `Device`.
        unsafe {
            device.active_texture(glow::TEXTURE0);
            device.bind_buffer(glow::PIXEL_UNPACK_BUFFER, None);
        }
        // An error that the host has left behind must not fail the frame.
        device.take_error();
        Self { device: Arc::clone(device), saved }
    }

    pub(crate) fn host_settings(&self) -> HostSettings {
        HostSettings {
            scissors: self.saved.switches.is_on(glow::SCISSOR_TEST),
            first_vertex_provokes: self.saved.first_vertex_provokes,
        }
    }
}

impl Drop for StateGuard {
    fn drop(&mut self) {
        let Self { device, saved } = self;
        saved.switches.write(device);
        saved.bindings.write(device);
        saved.raster.write(device);
        PixelStore::UNPACK.write(device, saved.unpacking);
    }
}

impl State {
    fn initial() -> Self {
        Self {
            switches: Switches::initial(),
            bindings: Bindings::default(),
            raster: Raster::INITIAL,
            unpacking: PixelStore::TIGHT_ROWS,
            first_vertex_provokes: false,
        }
    }

    fn read(device: &Device) -> Self {
        // SAFETY: the parameter is one number.
        let provoking = || unsafe { device.get_parameter_i32(glow::PROVOKING_VERTEX) } as u32;
        Self {
            switches: Switches::read(device),
            bindings: Bindings::read(device),
            raster: Raster::read(device),
            unpacking: PixelStore::UNPACK.read(device),
            first_vertex_provokes: !device.is_es && provoking() != glow::LAST_VERTEX_CONVENTION,
        }
    }
}
