//! Copies the depths of the opaque surfaces to a texture, if a later pass samples them.

use pleach_draw::{Batch, Shading};

use super::{Frame, Pass};
use crate::GlError;

pub(super) const PASS: Pass = Pass { name: "the depth copy", is_needed, run };

fn is_needed(frame: &Frame) -> bool {
    let list = frame.uploaded.list();
    // Overlays clear the depths, which the host is given after them.
    let is_owed = frame.host_depths.is_some() && !list.overlays.is_empty();
    is_owed
        || super::depth_shading::is_wanted(list)
        || list.batches[list.blended()].iter().any(samples_depth)
}

pub(super) fn samples_depth(batch: &Batch) -> bool {
    let Shading::Custom(shader) = &batch.material.shading else { return false };
    shader.fragment.contains("opaque_depth")
}

fn run(frame: &mut Frame) -> Result<(), GlError> {
    frame.opaque_depth = frame.scene.copy_depth(&frame.gpu.device)?;
    Ok(())
}
