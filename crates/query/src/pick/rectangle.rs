//! Picking by a rectangle of pixels: which meshes reach into the volume behind it.

use pleach_graph::{Occurrence, PathId, View, ViewState};
use pleach_math::glam::{DAffine3, DVec4};
use pleach_math::{Aabb, DVec2, DVec3, HalfSpace, pixel_to_ndc};
use smallvec::SmallVec;

use super::{drawn_world, takes_picks};
use crate::Queries;
use crate::bvh::{Boxes, MISS, STOP};
use crate::shape::{Body, Piece, Shapes, pieces, seen_from, vertices};

/// How much of a path's content has to be in a rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// Any of it.
    Partial,
    /// All of it.
    Whole,
}

/// The sides of a convex volume: a rectangle's six, and six section planes.
pub(super) type Planes = SmallVec<[HalfSpace; 12]>;

/// The volume that a rectangle of pixels shows. Its planes are relative to the eye.
pub(super) struct Rectangle {
    pub(super) eye: DVec3,
    sides: [HalfSpace; 4],
    /// The sides, the near plane, and the far one if there is one.
    pub(super) planes: Planes,
}

impl Queries {
    /// The paths whose own meshes a view draws in a rectangle, in order of id, whether or not others
    /// are in front of them. `corners` are opposite, in physical pixels from the top left.
    ///
    /// It goes by the triangles, lines and points that section planes leave, and never by bounds.
    pub fn pick_rectangle(
        &mut self,
        view: View<'_>,
        state: &ViewState,
        corners: [impl Into<DVec2>; 2],
        coverage: Coverage,
    ) -> Vec<PathId> {
        self.catch_up(view);
        let mut paths = Vec::new();
        let Some(rectangle) = Rectangle::new(state, corners.map(Into::into)) else { return paths };
        let to_eye = DAffine3::from_translation(-rectangle.eye);
        let costs = |boxes: &Boxes| reach(&boxes.transformed(&to_eye), &rectangle.planes);
        self.index.search(view, Some(state), costs, &mut 0.0, |at, _| {
            if rectangle.covers(at, state, coverage, &mut self.shapes) {
                paths.push(at.id());
            }
        });
        paths.sort_unstable();
        paths
    }
}

impl Rectangle {
    /// There is none if it is off the picture, or if it or the camera is not finite.
    pub(super) fn new(state: &ViewState, corners: [DVec2; 2]) -> Option<Self> {
        let camera = state.camera();
        let [a, b] = corners.map(|corner| pixel_to_ndc(corner, state.size().as_dvec2()));
        let low = a.min(b).max(DVec2::NEG_ONE);
        let high = a.max(b).min(DVec2::ONE);
        let is_finite = (a + b).is_finite() && camera.position.is_finite();
        if !(is_finite && camera.lens.is_valid() && low.cmple(high).all()) {
            return None;
        }

        let beyond = |axis: DVec3, ndc: DVec2| {
            let [start, next] =
                [0.0, 1.0].map(|depth| camera.lens.point_at(ndc, depth, state.aspect()).dot(axis));
            let normal = axis + DVec3::Z * (next - start);
            HalfSpace::new(camera.rotation * axis * start, camera.rotation * normal)
        };
        let sides = [
            beyond(DVec3::X, low),
            beyond(DVec3::X, high).flipped(),
            beyond(DVec3::Y, low),
            beyond(DVec3::Y, high).flipped(),
        ];
        let [.., near, far] = camera.frustum(state.aspect()).planes;
        let planes = sides.into_iter().chain([near, far]).filter(|plane| plane.offset.is_finite());
        Some(Self { eye: camera.position, sides, planes: planes.collect() })
    }

    /// A path's section planes, relative to the eye.
    pub(super) fn sections(&self, at: Occurrence<'_>) -> Planes {
        at.sections().map(|plane| HalfSpace { offset: plane.distance(self.eye), ..plane }).collect()
    }

    fn covers(
        &self,
        at: Occurrence<'_>,
        state: &ViewState,
        coverage: Coverage,
        shapes: &mut Shapes,
    ) -> bool {
        let Some(world) = drawn_world(state, at).filter(|_| !at.is_on_screen()) else {
            return false;
        };
        let placement = seen_from(self.eye, &world);
        let sections = self.sections(at);
        let mut reaches = |volume: &[HalfSpace]| {
            pieces(at, placement).any(|Piece { part, mesh, surface, placement }| {
                let planes = in_mesh_space(volume.iter().chain(&sections), &placement);
                let by_bounds = || (!at.is_deformed()).then(|| judge(mesh.bounds(), &planes))?;
                takes_picks(&surface)
                    && !mesh.indices().is_empty()
                    && by_bounds().unwrap_or_else(|| {
                        let body = Body { mesh, shape: shapes.get(at, part, mesh), placement };
                        !body.for_each_within(&planes, |_| false)
                    })
            })
        };
        reaches(&self.planes)
            && (coverage == Coverage::Partial
                || !self.sides.iter().any(|side| reaches(&[side.flipped()])))
    }
}

impl Body<'_> {
    /// Visits the elements that reach inside all of some planes of the mesh's own space, for as long
    /// as `visit` says to go on. Returns whether it came to the end.
    pub(super) fn for_each_within(
        &self,
        planes: &[HalfSpace],
        mut visit: impl FnMut(u32) -> bool,
    ) -> bool {
        let mut limit = 0.0;
        let costs = |boxes: &Boxes| reach(boxes, planes);
        self.shape.bvh.search(costs, &mut limit, |element, limit| {
            let corners = vertices(self.mesh, element).map(|at| self.position(at));
            let whole = SmallVec::<[DVec3; 16]>::from_slice(&corners);
            let left = planes.iter().fold(whole, |polygon, plane| plane.clip(&polygon).collect());
            if *limit != STOP && !left.is_empty() && !visit(element) {
                *limit = STOP;
            }
        });
        limit != STOP
    }
}

/// Planes as a placed mesh has them. Only the signs of their distances mean anything.
pub(super) fn in_mesh_space<'a>(
    planes: impl Iterator<Item = &'a HalfSpace>,
    placement: &DAffine3,
) -> Planes {
    let transposed = placement.matrix3.transpose();
    let pulled_back = |plane: &HalfSpace| HalfSpace {
        normal: transposed * plane.normal,
        offset: plane.distance(placement.translation),
    };
    planes.map(pulled_back).collect()
}

/// Whether what is in a box reaches inside all the planes, if the box alone can tell.
fn judge(bounds: Aabb, planes: &[HalfSpace]) -> Option<bool> {
    let mut is_inside = true;
    for plane in planes {
        let middle = plane.distance(bounds.center());
        let spread = plane.normal.abs().dot(bounds.size()) / 2.0;
        if middle < -spread {
            return Some(false);
        }
        is_inside &= middle >= spread;
    }
    is_inside.then_some(true)
}

/// No cost for each box that reaches the inner side of every plane.
fn reach(boxes: &Boxes, planes: &[HalfSpace]) -> DVec4 {
    let furthest = |plane: &HalfSpace| {
        let along = |axis: usize| {
            let side = if plane.normal[axis] > 0.0 { boxes.max[axis] } else { boxes.min[axis] };
            side * plane.normal[axis]
        };
        along(0) + along(1) + along(2) + plane.offset
    };
    let least = planes.iter().map(furthest).fold(DVec4::ZERO, DVec4::min);
    DVec4::select(least.cmplt(DVec4::ZERO), DVec4::splat(MISS), DVec4::ZERO)
}
