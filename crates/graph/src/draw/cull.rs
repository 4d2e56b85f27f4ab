//! Frustum culling: a block's box first, and its rows only if the box straddles a plane.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, f64x8};
use pleach_math::glam::Vec3A;
use pleach_math::{Aabb, DVec3, Frustum, Vec3};

use super::facing::{Levels, bounded};
use super::state::Settings;
use crate::content::Extent;
use crate::store::ones;
use crate::table::{BLOCK, World};
use crate::{Content, PathId, View};

/// Covers the rounding of distances in `f32`, relative to the sizes that went into them.
const SLACK: f32 = 1e-6;

#[derive(Default)]
pub(super) struct Culler {
    pub(super) visible: Vec<PathId>,
    /// The rows of all lights, shining or not.
    pub(super) lights: Vec<u32>,
    pub(super) levels: Levels,
}

/// The six planes, one to a lane, so that a box meets them all at once with no branch.
#[derive(Clone, Copy)]
struct Planes<S: Simd> {
    origin: DVec3,
    normals: [f32x8<S>; 3],
    offsets: f32x8<S>,
    /// The same planes in the world's frame, for origins: three normals and the offsets.
    exact: [f64x8<S>; 4],
}

#[derive(PartialEq)]
enum Side {
    Outside,
    Across,
    Inside,
}

impl<S: Simd> Planes<S> {
    #[inline(always)]
    fn new(simd: S, frustum: &Frustum) -> Self {
        let plane = |lane: usize| frustum.planes[lane % frustum.planes.len()];
        let normals = |axis: usize| f32x8::from_fn(simd, |lane| plane(lane).normal[axis] as f32);
        let exact = |axis: usize| f64x8::from_fn(simd, |lane| plane(lane).normal[axis]);
        let offsets = f64x8::from_fn(simd, |lane| plane(lane).distance(-frustum.origin));
        Self {
            origin: frustum.origin,
            exact: [exact(0), exact(1), exact(2), offsets],
            normals: [normals(0), normals(1), normals(2)],
            offsets: f32x8::from_fn(simd, |lane| plane(lane).offset as f32),
        }
    }

    /// Each plane's normal dotted with a vector.
    #[inline(always)]
    fn along(&self, x: f32, y: f32, z: f32) -> f32x8<S> {
        self.normals[0].mul_add(x, self.normals[1].mul_add(y, self.normals[2] * z))
    }

    /// How far inside each plane a point is, and how wrong that may be.
    #[inline(always)]
    fn distances(&self, point: DVec3) -> (f32x8<S>, f32) {
        let at = (point - self.origin).as_vec3();
        (self.along(at.x, at.y, at.z) + self.offsets, at.abs().element_sum() * SLACK)
    }

    #[inline(always)]
    fn side_of(&self, bounds: &Aabb) -> Side {
        let (distances, error) = self.distances((bounds.min + bounds.max) * 0.5);
        let half = ((bounds.max - bounds.min) * 0.5).as_vec3() * (1.0 + SLACK) + error;
        let [x, y, z] = self.normals;
        let reach = x.abs().mul_add(half.x, y.abs().mul_add(half.y, z.abs() * half.z));
        if (distances + reach).simd_lt(0.0).any_true() {
            Side::Outside
        } else if distances.simd_ge(reach).all_true() {
            Side::Inside
        } else {
            Side::Across
        }
    }

    /// Goes by the origins alone of `rows`, whose meshes are within `margin` of them. Returns those
    /// that may be seen, and among them those that are wholly inside.
    #[inline(always)]
    fn sort_origins(&self, worlds: &[World], rows: u64, margin: Vec3) -> (u64, u64) {
        let ([x, y, z, offsets], margin) = (self.exact, margin.as_dvec3() * f64::from(1.0 + SLACK));
        let margin = x.abs().mul_add(margin.x, y.abs().mul_add(margin.y, z.abs() * margin.z));
        let near = self.origins_inside(worlds, rows, offsets + margin);
        (near, self.origins_inside(worlds, near, offsets - margin))
    }

    #[inline(always)]
    fn origins_inside(&self, worlds: &[World], rows: u64, offsets: f64x8<S>) -> u64 {
        let ([x, y, z, _], mut inside) = (self.exact, 0);
        for bit in ones(rows) {
            let at = &worlds[bit as usize].translation;
            let distances = x.mul_add(at.x, y.mul_add(at.y, z.mul_add(at.z, offsets)));
            inside |= u64::from(!distances.simd_lt(0.0).any_true()) << bit;
        }
        inside
    }

    /// Whether a box in a row's own space reaches the inner side of every plane.
    #[inline(always)]
    fn touch(&self, world: &World, extent: &Extent) -> bool {
        let (mut furthest, error) = self.distances(world.translation);
        let (center, half): (Vec3A, Vec3A) = (extent.center, extent.half_size);
        for (axis, &[x, y, z, _]) in world.columns().iter().enumerate() {
            let slope = self.along(x, y, z);
            furthest = slope.mul_add(center[axis], slope.abs().mul_add(half[axis], furthest));
        }
        furthest.simd_ge(-error).all_true()
    }
}

impl Culler {
    pub(super) fn cull(&mut self, view: View<'_>, settings: &Settings) {
        self.levels.start_frame();
        self.cull_to(view, settings, &settings.camera.frustum(settings.aspect()));
    }

    /// Lists what is in another volume, at the camera's levels of detail, and keeps the camera's list.
    pub(super) fn cull_aside(
        &mut self,
        view: View<'_>,
        settings: &Settings,
        frustum: &Frustum,
        visible: &mut Vec<PathId>,
    ) {
        std::mem::swap(&mut self.visible, visible);
        self.cull_to(view, settings, frustum);
        std::mem::swap(&mut self.visible, visible);
    }

    fn cull_to(&mut self, view: View<'_>, settings: &Settings, frustum: &Frustum) {
        self.visible.clear();
        self.lights.clear();
        dispatch!(Level::new(), simd => self.cull_blocks(view, settings, Planes::new(simd, frustum)));
        if !view.graph.controls.is_empty() {
            let at = |path: &PathId| view.occurrence_at(path.slot());
            self.visible.retain(|path| self.levels.shows(at(path), settings));
        }
    }

    #[inline(always)]
    fn cull_blocks<S: Simd>(&mut self, view: View<'_>, settings: &Settings, planes: Planes<S>) {
        let (graph, table) = (&view.scene.graph, &view.scene.table);
        let worlds = &table.worlds[..];
        for (index, block) in table.blocks.iter().enumerate() {
            let first = index as u32 * BLOCK;
            let mut seen = 0;
            match if block.boxed == 0 { Side::Outside } else { planes.side_of(&block.bounds) } {
                Side::Outside => {}
                Side::Inside => seen = block.boxed,
                Side::Across => {
                    let worlds = &worlds[first as usize..];
                    let (near, inside) = planes.sort_origins(worlds, block.boxed, block.margin);
                    seen = inside;
                    for bit in ones(near & !inside) {
                        let extent = &graph.content(table.node(first + bit)).extent;
                        seen |= u64::from(planes.touch(&worlds[bit as usize], extent)) << bit;
                    }
                }
            }
            for bit in ones(block.loose) {
                let at = view.occurrence_at(first + bit);
                if let Content::Light(_) = at.node().content() {
                    self.lights.push(first + bit);
                } else if let (world, bounds) = bounded(at, settings)
                    && !bounds.is_empty()
                {
                    seen |= u64::from(planes.touch(&(&world).into(), &bounds.into())) << bit;
                }
            }
            if seen != 0 {
                view.list_paths(first, seen, &mut self.visible);
            }
        }
    }
}

impl View<'_> {
    /// Appends the paths of the rows `first + bit`, for each bit of `rows`.
    #[inline(always)]
    fn list_paths(self, first: u32, mut rows: u64, paths: &mut Vec<PathId>) {
        // A counted range lets the vector make room once rather than for each path.
        paths.extend((0..rows.count_ones()).map(|_| {
            let row = first + rows.trailing_zeros();
            rows &= rows - 1;
            self.path_id(row)
        }));
    }
}
