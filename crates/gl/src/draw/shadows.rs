//! Drawing a list's shadow maps, which its view keeps for as long as the list does not change.

use std::sync::Arc;

use pleach_draw::DrawList;

use super::{Caches, Caps, Frame, Pass, Projection};
use crate::device::Device;
use crate::resources::Shadows;
use crate::{GlError, RenderStats};

/// Draws the maps of a list whose ranges are in order, and adds the work to `stats`. A caster that
/// cannot be drawn is left out, and the first such error is returned.
pub(crate) fn draw_shadows(
    device: &Arc<Device>,
    (caches, caps): (&mut Caches, &Caps),
    list: &DrawList,
    shadows: &mut Shadows,
    stats: &mut RenderStats,
) -> Result<(), GlError> {
    shadows.prepare(device, list.shadow_map_size, list.shadows.len())?;
    let mut outcome = Ok(());
    for (index, shadow) in list.shadows.iter().enumerate() {
        let (casters, buffers) = (&shadow.casters, shadows.begin(device, index));
        let projection = Projection::for_shadow(shadow, device.clip_control.get().is_some());
        let frame = Frame::new(casters, &projection);
        stats.bytes_uploaded += buffers.upload(device, casters, &[], frame.bytes(casters))?;
        // SAFETY: the buffers hold these instances, and the ranges are in order.
        let pass = unsafe { Pass::new(device, caches, casters, &projection, caps, buffers) };
        outcome = outcome.and(pass.cast().map(|drawn| *stats += drawn));
    }
    outcome
}
