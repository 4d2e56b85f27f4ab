//! Handing work to a software rasteriser in pieces, and not much faster than it takes them.

use glow::HasContext;

use crate::device::Device;

/// Each piece that waits holds tens of megabytes of triangles that have been set up.
const MOST_WAITING: usize = 2;

/// The work that GL has been given and has not done. A GPU's driver sees to this by itself.
#[derive(Default)]
pub(super) struct Backlog {
    /// In triangles' worth.
    unflushed: usize,
    /// The ends of the last pieces, oldest first.
    fences: [Option<glow::Fence>; MOST_WAITING],
}

impl Backlog {
    /// How much more work fits in this piece.
    #[inline]
    pub(super) fn room(&self, device: &Device) -> usize {
        device.driver.flush_after.map_or(usize::MAX, |budget| budget - self.unflushed)
    }

    /// Notes work that GL has just been given.
    #[inline]
    pub(super) fn add(&mut self, device: &Device, work: usize) {
        let Some(budget) = device.driver.flush_after else { return };
        self.unflushed += work;
        if self.unflushed >= budget {
            self.flush(device);
        }
    }

    /// Forgets the pieces, which GL still finishes.
    pub(super) fn clear(&mut self, device: &Device) {
        for fence in std::mem::take(&mut self.fences).into_iter().flatten() {
            // SAFETY: the fence is ours, and is not used again.
            unsafe { device.delete_sync(fence) };
        }
    }

    fn flush(&mut self, device: &Device) {
        self.unflushed = 0;
        // SAFETY: the oldest fence is ours, and is not used again.
        unsafe {
            let newest = device.fence_sync(glow::SYNC_GPU_COMMANDS_COMPLETE, 0).ok();
            device.flush();
            if let Some(oldest) = std::mem::replace(&mut self.fences[0], newest) {
                device.client_wait_sync(oldest, 0, i32::MAX);
                device.delete_sync(oldest);
            }
        }
        self.fences.rotate_left(1);
    }
}
