//! The size, area and volume of some parts.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use pleach_graph::{Occurrence, Result, ToPath, View};
use pleach_math::glam::DAffine3;
use pleach_math::{Aabb, DMat3, DVec3, Transform, Vec3};
use pleach_mesh::Mesh;

use crate::Queries;
use crate::bvh::{Boxes, SLACK};
use crate::shape::{Body, Piece, pieces, seen_from};

/// How large some meshes are, as they are posed and in world units. Section planes are ignored.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Dimensions {
    /// The sides of the box that fits the vertices. It is along the path's own axes, so it does not
    /// change as a part turns. For several paths, those are their nearest common ancestor's.
    pub size: DVec3,
    /// Of all the triangles.
    pub area: f64,
    /// What the closed meshes enclose. Where they overlap, each counts.
    pub volume: f64,
    /// How many meshes of triangles are not closed, and so add nothing to the volume.
    pub open_meshes: usize,
}

/// Sums over a mesh's triangles.
#[derive(Clone, Copy, Default)]
struct Integrals {
    area: f64,
    /// Of the cones from the mesh's origin, so that those of a solid's parts add up.
    signed_volume: f64,
}

impl Queries {
    /// Measures all that shows at and below some paths. What is below several of them counts once.
    pub fn dimensions(
        &mut self,
        view: View<'_>,
        paths: impl IntoIterator<Item: ToPath>,
    ) -> Result<Dimensions> {
        self.catch_up(view);
        let tops =
            paths.into_iter().map(|path| view.occurrence(path)).collect::<Result<Vec<_>>>()?;
        let mut total = Dimensions::default();
        let Some(frame) = common_ancestor(&tops) else { return Ok(total) };
        let to_frame =
            DAffine3::from_quat(frame.decompose().rotation.as_dquat().normalize().inverse());

        let mut seen = HashSet::default();
        let mut at_rest = HashMap::default();
        let mut bounds = Aabb::EMPTY;
        let below = tops.iter().flat_map(|top| top.subtree());
        for at in below.filter(|at| at.is_tangible() && seen.insert(at.id())) {
            let placement = to_frame * seen_from(frame.translation, &at.posed_world());
            let mut composite = at.composite_parts().peekable();
            let mut signed_volume = 0.0;
            for Piece { part, mesh, placement, .. } in pieces(at, placement) {
                let own = match area_factor(placement.matrix3) {
                    _ if at.is_deformed() => {
                        Integrals::of(mesh, &at.posed_positions(part), placement.matrix3)
                    }
                    Some(stretch) => {
                        let integrate = || Integrals::of(mesh, mesh.positions(), DMat3::IDENTITY);
                        let own = *at_rest.entry(Arc::as_ptr(mesh)).or_insert_with(integrate);
                        let signed_volume = own.signed_volume * placement.matrix3.determinant();
                        Integrals { area: own.area * stretch, signed_volume }
                    }
                    None => Integrals::of(mesh, mesh.positions(), placement.matrix3),
                };
                total.area += own.area;
                if composite.next_if(|&(next, _)| next == part).is_some() || mesh.is_closed() {
                    signed_volume += own.signed_volume;
                } else if mesh.triangle_count() > 0 {
                    total.open_meshes += 1;
                }

                let loose = mesh.bounds().transformed(&Transform::from_matrix(placement.into()));
                if at.is_deformed() || bounds.union(loose) != bounds {
                    let body = Body { mesh, shape: self.shapes.get(at, part, mesh), placement };
                    bounds = body.enclosed_by(bounds);
                }
            }
            total.volume += f64::abs(signed_volume);
        }
        Ok(Dimensions { size: bounds.size(), ..total })
    }
}

/// The world transform of the longest path that all of some paths start with.
fn common_ancestor(paths: &[Occurrence<'_>]) -> Option<Transform> {
    let line = Vec::from_iter(paths.first()?.ancestry());
    let heights = HashMap::from_iter(line.iter().map(|path| path.id()).zip(0..));
    let joins = paths.iter().filter_map(|at| at.ancestry().find_map(|up| heights.get(&up.id())));
    let height: usize = *joins.max()?;
    Some(line[height].world())
}

/// What areas are multiplied by, if that is the same however they lie.
fn area_factor(linear: DMat3) -> Option<f64> {
    let metric = linear.transpose() * linear;
    let factor = (metric.x_axis.x + metric.y_axis.y + metric.z_axis.z) / 3.0;
    metric.abs_diff_eq(DMat3::IDENTITY * factor, 10.0 * SLACK * factor).then_some(factor)
}

impl Integrals {
    fn of(mesh: &Mesh, positions: &[Vec3], linear: DMat3) -> Self {
        let mut sums = Self::default();
        for triangle in mesh.indices().as_chunks::<3>().0.iter().take(mesh.triangle_count()) {
            let [a, b, c] = triangle.map(|vertex| linear * positions[vertex as usize].as_dvec3());
            let normal = (b - a).cross(c - a);
            sums.area += normal.length() / 2.0;
            sums.signed_volume += a.dot(normal) / 6.0;
        }
        sums
    }
}

impl Body<'_> {
    /// The smallest box that holds both `bounds` and the placed vertices.
    fn enclosed_by(&self, bounds: Aabb) -> Aabb {
        // It spares a look at every triangle of a flat face that lies on a side of the box.
        let slack = self.bounds().size().max_element() * SLACK;
        let least = |axis: usize, sign: f64, mut least: f64| {
            let costs = |boxes: &Boxes| {
                let placed = boxes.transformed(&self.placement);
                (if sign > 0.0 { placed.min[axis] } else { -placed.max[axis] }) + slack
            };
            self.shape.bvh.search(costs, &mut least, |element, least| {
                let heights = self.corners(element).map(|corner| sign * corner[axis]);
                *least = heights.into_iter().fold(*least, f64::min);
            });
            least
        };
        Aabb {
            min: [0, 1, 2].map(|axis| least(axis, 1.0, bounds.min[axis])).into(),
            max: [0, 1, 2].map(|axis| -least(axis, -1.0, -bounds.max[axis])).into(),
        }
    }
}
