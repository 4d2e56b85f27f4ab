//! Meshes made ready for searching: once for each mesh, and once for each pose of a deformed one.

use std::sync::{Arc, OnceLock, Weak};

use foldhash::HashMap;
use pleach_graph::{Occurrence, PathBlock, PathId, Revision, Surface, View};
use pleach_math::glam::DAffine3;
use pleach_math::{Aabb, DVec3, Transform, Vec3};
use pleach_mesh::Mesh;

use crate::bvh::Bvh;

/// Above this many elements, leaves hold several, which saves most of a BVH's memory.
const LARGE: usize = 4096;
/// How many meshes a change of the scene pays for looking at, to see whether they have gone.
const CHECKS_PER_CHANGE: usize = 256;

/// A BVH of a mesh's elements: its triangles, lines or points.
pub(crate) struct Shape {
    pub(crate) bvh: Bvh,
    posed: Option<Vec<Vec3>>,
    islands: OnceLock<Vec<u32>>,
}

/// A mesh in its current pose, placed in some space.
pub(crate) struct Body<'a> {
    pub(crate) mesh: &'a Mesh,
    pub(crate) shape: Arc<Shape>,
    pub(crate) placement: DAffine3,
}

#[derive(Default)]
pub(crate) struct Shapes {
    /// By the address of the scene's mesh, which the `Weak` keeps from being used again.
    at_rest: HashMap<usize, (Weak<Mesh>, Arc<Shape>)>,
    /// By path and part.
    posed: HashMap<(PathId, usize), Arc<Shape>>,
    /// The checks of `at_rest` that have been paid for and not yet taken.
    checks: usize,
    pub(crate) requests: usize,
}

impl Shapes {
    /// The shape of a part of an occurrence, whose mesh is `mesh`.
    #[inline]
    pub(crate) fn get(&mut self, at: Occurrence<'_>, part: usize, mesh: &Arc<Mesh>) -> Arc<Shape> {
        self.requests += 1;
        let (_, at_rest) = (self.at_rest.entry(Arc::as_ptr(mesh).addr()))
            .or_insert_with(|| (Arc::downgrade(mesh), Shape::new(mesh)));
        if !at.is_deformed() {
            return at_rest.clone();
        }
        let pose = || at_rest.in_pose(mesh, at.posed_positions(part).into_owned());
        self.posed.entry((at.id(), part)).or_insert_with(pose).clone()
    }

    /// Drops the shapes of meshes that have gone, and of poses that may have changed.
    pub(crate) fn prune(&mut self, view: View<'_>, seen: Revision) {
        self.checks += CHECKS_PER_CHANGE;
        if self.checks >= self.at_rest.len() {
            self.checks = 0;
            self.at_rest.retain(|_, (mesh, _)| mesh.strong_count() > 0);
        }
        self.posed.retain(|(path, _), _| {
            view.block(path.index() / PathBlock::LEN)
                .is_some_and(|block| !block.changed_since(seen))
        });
    }

    pub(crate) fn len(&self) -> usize {
        self.at_rest.len() + self.posed.len()
    }
}

impl Shape {
    pub(crate) fn new(mesh: &Mesh) -> Arc<Self> {
        let count = mesh.indices().len() / mesh.topology().corners();
        let bvh = Bvh::new(count, if count > LARGE { 4 } else { 1 }, |element| {
            vertices(mesh, element).map(|vertex| mesh.positions()[vertex]).into_iter().collect()
        });
        Arc::new(Self { bvh, posed: None, islands: OnceLock::new() })
    }

    fn in_pose(&self, mesh: &Mesh, positions: Vec<Vec3>) -> Arc<Self> {
        let mut bvh = self.bvh.clone();
        bvh.refit(|element| vertices(mesh, element).map(|at| positions[at]).into_iter().collect());
        Arc::new(Self { bvh, posed: Some(positions), islands: self.islands.clone() })
    }
}

impl Body<'_> {
    /// Where a vertex is in the mesh's own space.
    #[inline(always)]
    pub(crate) fn position(&self, vertex: usize) -> DVec3 {
        self.shape.posed.as_deref().unwrap_or(self.mesh.positions())[vertex].as_dvec3()
    }

    /// Where an element's [`vertices`] are once they are placed.
    #[inline(always)]
    pub(crate) fn corners(&self, element: u32) -> [DVec3; 3] {
        let place = |vertex| self.placement.transform_point3(self.position(vertex));
        let [a, b, c] = vertices(self.mesh, element);
        [place(a), place(b), place(c)]
    }

    /// A box around it once it is placed.
    pub(crate) fn bounds(&self) -> Aabb {
        self.shape.bvh.bounds(&self.placement)
    }

    /// A placed point of each connected piece of the mesh.
    pub(crate) fn islands(&self) -> impl ExactSizeIterator<Item = DVec3> {
        let vertices = self.shape.islands.get_or_init(|| islands(self.mesh)).iter();
        vertices.map(|&vertex| self.placement.transform_point3(self.position(vertex as usize)))
    }
}

/// An element's vertices. A line or a point repeats its last, and so is a triangle with no area.
#[inline(always)]
pub(crate) fn vertices(mesh: &Mesh, element: u32) -> [usize; 3] {
    let corners = mesh.topology().corners();
    let indices = &mesh.indices()[element as usize * corners..][..corners];
    [indices[0] as usize, indices[corners / 2] as usize, indices[corners - 1] as usize]
}

/// One of the meshes that a path draws.
pub(crate) struct Piece<'a> {
    pub(crate) part: usize,
    pub(crate) mesh: &'a Arc<Mesh>,
    pub(crate) surface: Surface<'a>,
    pub(crate) placement: DAffine3,
}

/// A path's meshes or instances, given where its node is placed.
pub(crate) fn pieces(at: Occurrence<'_>, placement: DAffine3) -> impl Iterator<Item = Piece<'_>> {
    let parts = at.meshes().zip(at.parts()).enumerate();
    let parts =
        parts.map(move |(part, (mesh, (_, surface)))| Piece { part, mesh, surface, placement });
    let instances = at.instances().into_iter().flat_map(move |(all, mesh)| {
        let surface = at.surface();
        let placements =
            all.transforms().map(move |(_, own)| placement * seen_from(DVec3::ZERO, &own));
        placements.map(move |placement| Piece { part: 0, mesh, surface, placement })
    });
    parts.chain(instances)
}

/// A world transform with the world's origin moved to `origin`, where the digits are wanted.
#[inline(always)]
pub(crate) fn seen_from(origin: DVec3, world: &Transform) -> DAffine3 {
    DAffine3::from_mat3_translation(world.linear.as_dmat3(), world.translation - origin)
}

/// One vertex of each connected piece of a mesh, by union-find.
fn islands(mesh: &Mesh) -> Vec<u32> {
    fn find_root(parents: &mut [u32], mut vertex: u32) -> u32 {
        while parents[vertex as usize] != vertex {
            parents[vertex as usize] = parents[parents[vertex as usize] as usize];
            vertex = parents[vertex as usize];
        }
        vertex
    }

    let mut parents = mesh.welded();
    let elements = mesh.indices().chunks_exact(mesh.topology().corners());
    for edge in elements.clone().flat_map(|element| element.windows(2)) {
        let [a, b] = [edge[0], edge[1]].map(|vertex| find_root(&mut parents, vertex));
        parents[a.max(b) as usize] = a.min(b);
    }
    let mut is_listed = vec![false; parents.len()];
    let firsts = elements.map(|element| element[0]);
    firsts
        .filter(|&vertex| {
            !std::mem::replace(&mut is_listed[find_root(&mut parents, vertex) as usize], true)
        })
        .collect()
}
