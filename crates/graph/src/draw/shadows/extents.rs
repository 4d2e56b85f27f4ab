//! Where a draw list's instances are, as the camera and a light see them.

use std::ops::Range;

use pleach_math::{Aabb, DVec3, HalfSpace, Transform};

use super::clip;
use super::space::LightSpace;
use crate::draw::sight::Sight;
use crate::draw::state::Settings;
use crate::id::Row;
use crate::{DrawList, PathId, View};

/// An instance that takes part in shadows.
#[derive(Clone, Copy)]
pub(super) struct Body {
    pub(super) path: PathId,
    /// Its batch's index.
    pub(super) batch: usize,
    pub(super) bounds: Aabb,
    /// Relative to the camera.
    pub(super) place: Transform,
}

pub(super) fn bodies(view: View<'_>, list: &DrawList) -> impl Iterator<Item = Body> {
    let batches = list.batches.iter().enumerate();
    batches.filter(|(_, own)| super::takes_part_in_shadows(own)).flat_map(move |(batch, own)| {
        own.instances.clone().map(move |index| {
            let path = list.paths[index];
            let pose = view.scene.poses.get(Row::of(path));
            let bounds = pose.map_or(list.mesh_of(own, index).bounds(), |pose| pose.bounds);
            Body { path, batch, bounds, place: list.instances[index].transform() }
        })
    })
}

impl Body {
    pub(super) fn diagonal(&self) -> f64 {
        self.place.vector(self.bounds.size()).length()
    }
}

/// A body that a shadow may be seen on.
pub(super) struct Receiver {
    pub(super) body: Body,
    /// The distances in front of the camera between which it may be seen.
    depths: Range<f64>,
    /// Whether it is larger than the picture, so that its box says little of what is seen.
    pub(super) is_large: bool,
}

/// The part of the camera's view between two depths.
pub(super) struct Slice {
    depths: Range<f64>,
    forward: DVec3,
    planes: [HalfSpace; 6],
    corners: [DVec3; 8],
}

impl Slice {
    pub(super) fn new(settings: &Settings, sight: &Sight, depths: Range<f64>) -> Self {
        let forward = settings.camera.forward();
        let mut planes = settings.camera.frustum(settings.aspect()).planes;
        planes[4] = HalfSpace { normal: forward, offset: -depths.start };
        planes[5] = HalfSpace { normal: -forward, offset: depths.end };
        let mut corners = [DVec3::ZERO; 8];
        corners.iter_mut().zip(sight.corners(depths.clone())).for_each(|(slot, at)| *slot = at);
        Self { depths, forward, planes, corners }
    }
}

/// Where shadows may be seen.
#[derive(Clone)]
pub(super) struct Coverage {
    /// In the light's space.
    pub(super) bounds: Aabb,
    /// In front of the camera.
    pub(super) depths: Range<f64>,
}

impl Receiver {
    pub(super) fn new(body: Body, settings: &Settings, sight: &Sight) -> Self {
        let depths = sight.depths(&body.bounds, &body.place);
        let is_large = body.diagonal() > settings.camera.lens.height_at(depths.start.max(0.0));
        Self { body, depths, is_large }
    }
}

impl Coverage {
    /// What a slice shows of the receivers, where that is within `shaded`: a box in the light's space.
    pub(super) fn new(
        receivers: &[Receiver],
        slice: &Slice,
        space: &LightSpace,
        shaded: Option<&Aabb>,
    ) -> Self {
        let mut coverage = Self { bounds: Aabb::EMPTY, depths: f64::INFINITY..f64::NEG_INFINITY };
        let in_sight: Aabb = slice.corners.iter().map(|&at| space.point(at)).collect();
        let sides = shaded.map(|shaded| space.sides(shaded));
        for Receiver { body, depths, is_large } in receivers {
            if depths.start > slice.depths.end {
                continue;
            }
            if !is_large {
                let bounds = space.measure(&body.bounds, body.place).intersection(in_sight);
                coverage.include(bounds, depths.clone());
                continue;
            }
            let mut include = |point: DVec3| {
                let depth = point.dot(slice.forward);
                coverage.include(Aabb::around(space.point(point), DVec3::ZERO), depth..depth);
            };
            let planes = slice.planes.into_iter().chain(sides.into_iter().flatten());
            clip::faces(&body.bounds, &body.place, planes, &mut include);
            // The mesh may be anywhere inside its box.
            if let Some(inverse) = body.place.inverse() {
                let corners = slice.corners.into_iter();
                corners.filter(|&at| body.bounds.contains(inverse.point(at))).for_each(include);
            }
        }
        coverage
    }

    fn include(&mut self, bounds: Aabb, depths: Range<f64>) {
        if !bounds.is_empty() {
            self.bounds = self.bounds.union(bounds);
            self.depths = self.depths.start.min(depths.start)..self.depths.end.max(depths.end);
        }
    }
}
