//! Frustum culling: a block's box first, and its rows only if the box straddles a plane.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x8, f64x8};
use pleach_math::{Aabb, DVec3, Frustum, Vec3};

use super::facing::{Levels, bounded};
use super::state::Viewpoint;
use crate::content::Extent;
use crate::id::Row;
use crate::store::{Index, ones};
use crate::table::World;
use crate::{Content, Layers, PathId, View};

/// Covers the rounding of distances in `f32`, relative to the sizes that went into them.
const SLACK: f32 = 1e-6;

#[derive(Default)]
pub(super) struct Culler {
    pub(super) visible: Vec<PathId>,
    /// The rows of all lights, shining or not.
    pub(super) lights: Vec<Row>,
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
        let [x, y, z, offsets] = self.exact;
        let margin = margin.as_dvec3() * f64::from(1.0 + SLACK);
        let margin = x.abs().mul_add(margin.x, y.abs().mul_add(margin.y, z.abs() * margin.z));
        let near = self.origins_inside(worlds, rows, offsets + margin);
        (near, self.origins_inside(worlds, near, offsets - margin))
    }

    #[inline(always)]
    fn origins_inside(&self, worlds: &[World], rows: u64, offsets: f64x8<S>) -> u64 {
        let [x, y, z, _] = self.exact;
        let mut inside = 0;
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
        let Extent { center, half_size: half } = *extent;
        for (axis, &[x, y, z, _]) in world.columns().iter().enumerate() {
            let slope = self.along(x, y, z);
            furthest = slope.mul_add(center[axis], slope.abs().mul_add(half[axis], furthest));
        }
        furthest.simd_ge(-error).all_true()
    }
}

impl Culler {
    pub(super) fn cull(&mut self, view: View<'_>, viewpoint: &Viewpoint) {
        self.levels.start_frame();
        self.cull_to(view, viewpoint, &viewpoint.camera.frustum(viewpoint.aspect()));
    }

    /// Lists what is in another volume, at the camera's levels of detail, but nothing that is on top.
    /// It keeps the camera's list.
    pub(super) fn cull_aside(
        &mut self,
        view: View<'_>,
        viewpoint: &Viewpoint,
        frustum: &Frustum,
        visible: &mut Vec<PathId>,
    ) {
        std::mem::swap(&mut self.visible, visible);
        self.cull_to(view, viewpoint, frustum);
        if view.table.has_layers() {
            self.visible.retain(|&path| !view.table.look(Row::of(path)).is_on_top());
        }
        std::mem::swap(&mut self.visible, visible);
    }

    fn cull_to(&mut self, view: View<'_>, viewpoint: &Viewpoint, frustum: &Frustum) {
        self.visible.clear();
        self.lights.clear();
        dispatch!(view.table.simd, simd => self.cull_blocks(view, viewpoint, Planes::new(simd, frustum)));
        if view.table.has_layers() || !viewpoint.layers.intersects(Layers::DEFAULT) {
            let is_included = |row| view.table.look(row).layers().intersects(viewpoint.layers);
            self.visible.retain(|&path| is_included(Row::of(path)));
            self.lights.retain(|&row| is_included(row));
        }
        if !view.graph.controls.is_empty() {
            let at = |path: &PathId| view.occurrence_at(Row::of(*path));
            self.visible.retain(|path| self.levels.shows(at(path), viewpoint));
        }
    }

    #[inline(always)]
    fn cull_blocks<S: Simd>(&mut self, view: View<'_>, viewpoint: &Viewpoint, planes: Planes<S>) {
        let graph = &view.scene.graph;
        let table = &view.scene.table;
        let worlds = table.worlds().as_slice();
        for (index, block) in table.blocks().iter().enumerate() {
            let row = |bit| Row::in_block(index, bit);
            let mut seen = 0;
            match if block.boxed == 0 { Side::Outside } else { planes.side_of(&block.bounds) } {
                Side::Outside => {}
                Side::Inside => seen = block.boxed,
                Side::Across => {
                    let worlds = &worlds[row(0).index()..];
                    let (near, inside) = planes.sort_origins(worlds, block.boxed, block.margin);
                    seen = inside;
                    for bit in ones(near & !inside) {
                        let extent = &graph.content(table.node(row(bit))).extent;
                        seen |= u64::from(planes.touch(&worlds[bit as usize], extent)) << bit;
                    }
                }
            }
            for bit in ones(block.loose) {
                let at = view.occurrence_at(row(bit));
                if let Content::Light(_) = at.node().content() {
                    self.lights.push(row(bit));
                } else if let (world, bounds) = bounded(at, viewpoint)
                    && !bounds.is_empty()
                {
                    seen |= u64::from(planes.touch(&(&world).into(), &bounds.into())) << bit;
                }
            }
            if seen != 0 {
                view.extend_with_paths(&mut self.visible, index, seen);
            }
        }
    }
}

/// The sweep and the cull at each level of vector instructions, and not only this processor's best.
#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use fearless_simd::Level;
    use pleach_math::{Camera, Transform, rad};
    use pleach_mesh::Cube;

    use super::*;
    use crate::{Node, NodeId, Scene, ViewState};

    fn levels() -> Vec<Level> {
        let best = Level::new();
        let levels = [
            Some(Level::baseline()),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            best.as_sse4_2().map(Level::Sse4_2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            best.as_avx2().map(Level::Avx2),
            Some(best),
        ];
        levels.into_iter().flatten().collect()
    }

    fn point(rng: &mut Rng) -> DVec3 {
        DVec3::new(rng.f64(), rng.f64(), rng.f64()) * 8.0 - 4.0
    }

    /// A random tree of cubes, some of them placed by a matrix.
    fn grow(scene: &mut Scene, rng: &mut Rng) -> Vec<NodeId> {
        let mut nodes = vec![scene.root()];
        for index in 1..600 {
            let cube = Node::mesh(Cube::new(0.5));
            let node = match index % 7 {
                0 => cube.matrix(Transform::from_scale([1.1, -0.9, 1.0])),
                _ => cube.translate(point(rng)).rotate(rad(rng.f64()), point(rng)).scale(0.9),
            };
            let parent = if rng.bool() { index - 1 } else { rng.usize(..index) };
            nodes.push(scene.add(nodes[parent], node).unwrap());
        }
        nodes
    }

    /// Compares with scalar arithmetic, and returns how many rows the update moved.
    fn check(scene: &mut Scene) -> usize {
        let mut state = ViewState::new(Camera::looking_at([0, 0, 12], Vec3::ZERO, Vec3::Y), [9, 9]);
        let frustum = state.camera().frustum(1.0);
        let view = scene.update();
        let visible = view.cull(&mut state).unwrap();
        assert!((50..550).contains(&visible.len()), "{} are visible", visible.len());
        for path in view.paths().skip(1) {
            let world = path.parent().unwrap().world() * path.node().transform();
            assert!(path.world().to_matrix().abs_diff_eq(world.to_matrix(), 1e-5));
            let bounds = path.node().content_bounds();
            if visible.contains(&path.id()) {
                assert!(frustum.touches(&bounds.grown(1e-3), &world));
            } else {
                assert!(!frustum.touches(&bounds, &world));
            }
        }
        view.stats().moved
    }

    #[test]
    fn the_kernels_are_right_at_every_simd_level() {
        for level in levels() {
            let mut rng = Rng::with_seed(1);
            let mut scene = Scene::new();
            scene.table.simd = level;
            let nodes = grow(&mut scene, &mut rng);
            assert_eq!(check(&mut scene), 600, "{level:?}");
            for &node in nodes[500..].iter().step_by(10) {
                scene.edit(node).unwrap().translate_by(point(&mut rng)).unwrap();
            }
            assert!((10..75).contains(&check(&mut scene)), "{level:?}");
        }
    }
}
