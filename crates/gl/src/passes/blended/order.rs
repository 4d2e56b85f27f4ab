//! Telling when a list's own order is right at every pixel, as that of labels and particles is.

use std::ops::Range;

use pleach_draw::{AlphaMode, Batch, DrawList, Instance};
use pleach_math::{Aabb, Vec3};

/// Two depths that differ by less than this share are a tie, which the list's order decides.
const TIE: f32 = 1e-6;

/// Whether each blended instance is flat, and wholly in front of those before it. Added ones may be
/// in any order among themselves.
pub(crate) fn is_back_to_front(list: &DrawList) -> bool {
    let batches = &list.batches[list.blended()];
    if batches.iter().all(is_added) {
        return true;
    }
    let forward = list.camera.forward().as_vec3();
    let mut nearest = f32::INFINITY;
    let mut nearest_laid_over = f32::INFINITY;
    batches.iter().all(|batch| {
        let is_next = |instance| {
            let bounds = list.mesh_of(batch, instance).bounds();
            let Range { start, end } = depths(&list.instances[instance], &bounds, forward);
            let limit = if is_added(batch) { nearest_laid_over } else { nearest };
            nearest = nearest.min(start);
            if !is_added(batch) {
                nearest_laid_over = nearest;
            }
            is_flat(batch, &bounds) && end <= limit + TIE * limit.abs()
        };
        batch.instances.clone().all(is_next)
    })
}

fn is_added(batch: &Batch) -> bool {
    batch.material.alpha == AlphaMode::Add
}

/// Whether no part of it can be behind another.
fn is_flat(batch: &Batch, bounds: &Aabb) -> bool {
    bounds.size().min_element() == 0.0 && batch.poses.is_empty() && !batch.is_displaced()
}

fn depths(instance: &Instance, bounds: &Aabb, forward: Vec3) -> Range<f32> {
    let [x, y, z] = instance.rows;
    let depth_of = x * forward.x + y * forward.y + z * forward.z;
    let depth = depth_of.dot(bounds.center().as_vec3().extend(1.0));
    let reach = depth_of.truncate().abs().dot(bounds.size().as_vec3() / 2.0);
    depth - reach..depth + reach
}
