//! A draw list that has been checked, and that GL's buffers hold.

use std::ops::Range;

use pleach_draw::{
    Batch, DrawList, InstancePose, LightKind, LightLimits, MAX_LIGHTS, MAX_SHADOW_PASSES,
};
use pleach_math::Mat4;

use super::caps::{Plan, Step};
use super::frame_uniforms::FrameUniforms;
use super::light_grid::LightGrid;
use super::{Caps, Gpu, MAX_PLAIN_LIGHTS, Projection};
use crate::GlError;
use crate::resources::ListBuffers;

/// The proof that drawing a list reads nothing out of bounds.
///
/// Every range of every batch lies within the list, and the buffers hold as many instances and poses
/// as the list has, and then the instances that caps need. The borrows keep it so.
#[derive(Clone, Copy)]
pub(crate) struct UploadedList<'a> {
    list: &'a DrawList,
    buffers: &'a ListBuffers,
    caps: Option<&'a Plan>,
    pub lights: LightLimits,
    /// From camera-relative space to clip space.
    pub projection: Mat4,
    pub writes_depth: bool,
    /// Whether the buffers held something else before.
    pub is_new: bool,
}

impl<'a> UploadedList<'a> {
    /// With `caps` to work in, the list's sections are capped.
    pub(crate) fn new(
        gpu: &mut Gpu,
        list: &'a DrawList,
        projection: &Projection,
        buffers: &'a mut ListBuffers,
        caps: Option<&'a mut Caps>,
    ) -> Result<Self, GlError> {
        check_ranges(list)?;
        let caps = caps.map(|caps| caps.plan(list));
        let extra = caps.map_or(&[][..], |plan| &plan.instances);
        let lights = light_limits(list);
        let uniforms = FrameUniforms::new(list, projection);
        let bytes = buffers.update(&gpu.device, list, extra, uniforms.bytes(lights))?;
        gpu.stats.bytes_uploaded += bytes;
        if bytes > 0 && lights.count > MAX_PLAIN_LIGHTS {
            let grid = LightGrid::new(list, &projection.matrix);
            gpu.stats.bytes_uploaded += buffers.set_light_grid(&gpu.device, grid.texels())?;
        }
        let writes_depth = projection.writes_depth;
        let projection = projection.matrix;
        Ok(Self { list, buffers, caps, lights, projection, writes_depth, is_new: bytes > 0 })
    }

    pub(crate) fn list(&self) -> &'a DrawList {
        self.list
    }

    pub(super) fn buffers(&self) -> &'a ListBuffers {
        self.buffers
    }

    /// The draws that cap its sections, in order.
    pub(super) fn cap_steps(&self) -> &'a [Step] {
        self.caps.map_or(&[], |plan| &plan.steps)
    }

    /// The list's instance that an instance in the buffers is, or caps.
    pub(crate) fn owner(&self, instance: usize) -> Option<usize> {
        match instance.checked_sub(self.list.instances.len()) {
            Some(extra) => self.caps?.originals.get(extra).copied(),
            None => Some(instance),
        }
    }
}

fn check_ranges(list: &DrawList) -> Result<(), GlError> {
    if list.shadows.len() > MAX_SHADOW_PASSES {
        return Err(GlError::ShadowCount(list.shadows.len()));
    }
    // A list that is made by hand could give a mesh the levels of another.
    let fits = |batch: &Batch| batch.detail.as_ref().is_none_or(|it| it.levels.fit(&batch.mesh));
    if !list.batches.iter().all(fits) {
        return Err(GlError::ForeignLevels);
    }
    let is_sound = |pose: &InstancePose| {
        list.joints.get(pose.joints.clone()).is_some()
            && list.morphs.get(pose.morphs.clone()).is_some()
    };
    let broken = list.batches.iter().position(|batch| {
        let has_its_poses = list.poses.get(batch.poses.clone()).is_some_and(|poses| {
            poses.is_empty() || (poses.len() == batch.instances.len() && poses.iter().all(is_sound))
        });
        let has_its_detail = batch.detail.as_ref().is_none_or(|detail| {
            let is_within =
                |range: &Range<u32>| range.end as usize <= detail.levels.indices().len();
            list.index_ranges
                .get(detail.ranges.clone())
                .is_some_and(|all| all.iter().all(is_within))
        });
        let has_its_meshes = list.meshes.get(batch.meshes.clone()).is_some_and(|meshes| {
            let is_plain =
                batch.poses.is_empty() && batch.detail.is_none() && !batch.state.fill.has_edges();
            meshes.is_empty() || (meshes.len() == batch.instances.len() && is_plain)
        });
        !has_its_poses
            || !has_its_meshes
            || !has_its_detail
            || list.instances.get(batch.instances.clone()).is_none()
            || list.sections.get(batch.sections.clone()).is_none()
    });
    broken.map_or(Ok(()), |batch| Err(GlError::BatchRange(batch)))
}

/// The list's own, widened to what it holds: one that is made by hand may not have set them.
fn light_limits(list: &DrawList) -> LightLimits {
    let mut limits = list.light_limits;
    limits.count = limits.count.max(list.lights.len()).min(MAX_LIGHTS);
    limits.has_local |= list.lights.iter().any(|own| own.light.kind != LightKind::Directional);
    limits.has_shadows |= !list.shadows.is_empty();
    limits
}
