//! What a box or a sphere touches. The box is a solid cube, and the sphere a point with a reach.

use std::sync::{Arc, LazyLock};

use pleach_graph::{Occurrence, PathId, View};
use pleach_math::glam::DAffine3;
use pleach_math::{Aabb, DMat3, DVec3, IntoVector, Vec3};
use pleach_mesh::{Cube, IntoMesh, Mesh, MeshBuilder};

use super::bodies::{Part, Reach, closest_points, point_inside};
use super::broad_phase::{composite, parts};
use crate::Queries;
use crate::bvh::{Boxes, SLACK, padded};
use crate::crossing::Solid;
use crate::shape::{Body, Shape};

type Probe = LazyLock<(Mesh, Arc<Shape>)>;

static CUBE: Probe = LazyLock::new(|| probe(Cube::new(1.0)));
static POINT: Probe = LazyLock::new(|| probe(MeshBuilder::points([Vec3::ZERO])));

fn probe(mesh: impl IntoMesh) -> (Mesh, Arc<Shape>) {
    let mesh = mesh.into_mesh().expect("a unit cube and a point are valid meshes");
    let shape = Shape::new(&mesh);
    (mesh, shape)
}

impl Queries {
    /// The paths whose own meshes touch a solid box in world space, in order of id.
    pub fn touching_box(&mut self, view: View<'_>, bounds: Aabb) -> Vec<PathId> {
        self.touching(view, &CUBE, bounds, 0.0)
    }

    /// The paths whose own meshes touch a solid sphere in world space, in order of id.
    pub fn touching_sphere<Via>(
        &mut self,
        view: View<'_>,
        center: impl IntoVector<Via>,
        radius: f64,
    ) -> Vec<PathId> {
        self.touching(view, &POINT, Aabb::around(center.into_vector(), DVec3::ZERO), radius)
    }

    /// The paths within `radius` of a probe that fills `region`.
    fn touching(
        &mut self,
        view: View<'_>,
        probe: &Probe,
        region: Aabb,
        radius: f64,
    ) -> Vec<PathId> {
        self.catch_up(view);
        let mut paths = Vec::new();
        if !(region.min.cmple(region.max).all() && radius >= 0.0) {
            return paths;
        }
        let mut touches = |at: Occurrence<'_>| {
            let bounds = padded(at.content_bounds())?;
            // Only the part of the region that is nearest the mesh matters, and that is finite.
            let [min, max] = [bounds.min, bounds.max].map(|at| at.clamp(region.min, region.max));
            let furthest = (min - bounds.min).max(bounds.max - max).max(DVec3::ZERO);
            if furthest.length() <= radius {
                let mut meshes = at.meshes().chain(at.instances().map(|(_, mesh)| mesh));
                return meshes.any(|mesh| !mesh.indices().is_empty()).then_some(());
            }
            let size = max - min;
            let placement = DAffine3::from_mat3_translation(DMat3::from_diagonal(size), size / 2.0);
            let body = Body { mesh: &probe.0, shape: probe.1.clone(), placement };
            let probe = Part { body, is_composite: false };
            let slack = (size.max_element() + radius).min(bounds.size().max_element()) * SLACK;
            let reach = Reach::any_within(radius + slack);
            let is_touched = |part| closest_points([&probe, &part], reach).is_some();
            if parts(&mut self.shapes, at, min).any(is_touched) {
                return Some(());
            }
            point_inside(Solid(&composite(&mut self.shapes, at, min)), &probe.body).map(drop)
        };
        let costs = |boxes: &Boxes| boxes.gaps(&region);
        self.index.search(view, None, costs, &mut { radius }, |at, _| {
            if at.is_tangible() && touches(at).is_some() {
                paths.push(at.id());
            }
        });
        paths.sort_unstable();
        paths
    }
}
