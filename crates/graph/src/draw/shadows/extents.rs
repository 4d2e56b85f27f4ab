//! Where a draw list's instances are, as the camera and a light see them.

use std::ops::Range;

use pleach_math::{Aabb, Transform};

use super::window::LightSpace;
use crate::draw::sight::Sight;
use crate::id::Row;
use crate::{DrawList, View};

/// An instance that a shadow may be seen on.
pub(super) struct Receiver {
    /// In the light's space.
    pub(super) bounds: Aabb,
    /// The distances in front of the camera between which it may be seen.
    pub(super) depths: Range<f64>,
}

/// The box of each instance that takes part in shadows, and its place relative to the camera.
pub(super) fn boxes(view: View<'_>, list: &DrawList) -> impl Iterator<Item = (Aabb, Transform)> {
    let batches = list.batches.iter().filter(|batch| super::takes_part_in_shadows(batch));
    batches.flat_map(move |batch| {
        batch.instances.clone().map(move |index| {
            let pose = view.scene.poses.get(Row::of(list.paths[index]));
            (
                pose.map_or(list.mesh_of(batch, index).bounds(), |pose| pose.bounds),
                list.instances[index].transform(),
            )
        })
    })
}

impl Receiver {
    pub(super) fn new(bounds: &Aabb, place: Transform, sight: &Sight, light: &LightSpace) -> Self {
        Self { bounds: light.measure(bounds, place), depths: sight.depths(bounds, &place) }
    }
}
