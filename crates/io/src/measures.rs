//! Exact totals of a subgraph, to print or to compare with another program's.

use std::sync::Arc;

use foldhash::HashMap;
use pleach_graph::Occurrence;
use pleach_math::glam::DVec4;
use pleach_math::{Aabb, DVec3, Transform, Vec3};
use pleach_mesh::Mesh;
use pleach_motion::Rig;

/// What is at and below a path, as it is posed now.
///
/// Unlike [`Occurrence::bounds`], which joins boxes, this fits the vertices themselves.
/// Triangles, bounds and centroid count only what is [tangible](Occurrence::is_tangible).
///
/// ```
/// use pleach_graph::{Node, Scene};
/// use pleach_io::Measures;
/// use pleach_mesh::Cube;
///
/// let mut scene = Scene::new();
/// let cube = scene.insert(Node::mesh(Cube::default()))?;
/// let pair = Node::new().child(&cube).child(Node::translation([4.0, 0.0, 0.0]).child(&cube));
/// let pair = scene.add(scene.root(), pair)?;
/// let measures = Measures::of(scene.update().occurrence(pair)?);
/// assert_eq!((measures.nodes, measures.paths, measures.triangles), (3, 4, 24));
/// assert_eq!((measures.bounds.max.x, measures.centroid.map(|at| at.x)), (5.0, Some(2.0)));
/// # Ok::<(), pleach_graph::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Measures {
    /// The different nodes, the path's own included.
    pub nodes: usize,
    /// The paths, this one included.
    pub paths: usize,
    /// The clips of the rigs among those nodes.
    pub animations: usize,
    /// The triangles, counted again for each path that draws them.
    pub triangles: u64,
    /// The world box around the vertices of triangles, lines and points.
    pub bounds: Aabb,
    /// The mean of all the triangles' corners in the world, if there are any.
    pub centroid: Option<DVec3>,
}

impl Measures {
    /// Measures a path and all below it.
    pub fn of(top: Occurrence<'_>) -> Self {
        let mut triangles = 0;
        let mut bounds = Aabb::EMPTY;
        let mut sum = DVec3::ZERO;
        let mut shapes = HashMap::default();
        let parts = || {
            let paths = top.subtree().filter(|at| at.is_tangible());
            paths.flat_map(|at| placed_meshes(at).map(move |placed| (at, placed)))
        };
        for (at, (part, mesh, world)) in parts() {
            let shape = shapes.entry(Arc::as_ptr(mesh)).or_insert_with(|| Shape::new(mesh));
            let count = mesh.triangle_count() as u64;
            let positions =
                if at.is_deformed() { at.posed_positions(part) } else { mesh.positions().into() };
            let middle = if at.is_deformed() { shape.middle_of(&positions) } else { shape.middle };
            triangles += count;
            sum += world.point(middle) * count as f64;
            // One vertex of each part gives a box that most of the others are wholly inside.
            let most = if at.is_deformed() { usize::MAX } else { 1 };
            bounds = bounds.union(shape.box_of(&positions, world, most));
        }
        for (_, (_, mesh, world)) in parts().filter(|(at, _)| !at.is_deformed()) {
            let loose = mesh.bounds().corners().into_iter().map(|corner| world.point(corner));
            if bounds.union(loose.collect()) != bounds {
                let shape = &shapes[&Arc::as_ptr(mesh)];
                bounds = bounds.union(shape.box_of(mesh.positions(), world, usize::MAX));
            }
        }
        let rigs = top.node().subgraph().filter_map(|node| node.attachment::<Rig>());
        Self {
            nodes: top.node().subgraph().count(),
            paths: top.subtree().count(),
            animations: rigs.map(|rig| rig.clips().len()).sum(),
            triangles,
            bounds,
            centroid: (triangles > 0).then(|| sum / triangles as f64),
        }
    }
}

/// Each part or instance of a path: its part's number, its mesh, and what takes that to the world.
fn placed_meshes(at: Occurrence<'_>) -> impl Iterator<Item = (usize, &Arc<Mesh>, Transform)> {
    let parts = at.meshes().enumerate().map(move |(part, mesh)| (part, mesh, at.posed_world()));
    parts.chain(at.instances().into_iter().flat_map(move |(instances, mesh)| {
        instances.transforms().map(move |(_, own)| (0, mesh, at.world() * own))
    }))
}

/// What all the paths that draw a mesh have in common.
struct Shape {
    /// Each vertex that is used, and by how many indices.
    uses: Vec<(usize, u32)>,
    /// The mean of the corners, at rest.
    middle: DVec3,
}

impl Shape {
    fn new(mesh: &Mesh) -> Self {
        let mut uses = vec![0; mesh.positions().len()];
        mesh.indices().iter().for_each(|&index| uses[index as usize] += 1);
        let uses = uses.into_iter().enumerate().filter(|&(_, uses)| uses > 0).collect();
        let shape = Self { uses, middle: DVec3::ZERO };
        Self { middle: shape.middle_of(mesh.positions()), ..shape }
    }

    fn middle_of(&self, positions: &[Vec3]) -> DVec3 {
        let corners = self.uses.iter().map(|&(at, uses)| (positions[at].as_dvec3(), uses));
        let sum: DVec4 = corners.map(|(at, uses)| at.extend(1.0) * f64::from(uses)).sum();
        sum.truncate() / sum.w.max(1.0)
    }

    /// The world box around the first `most` of the vertices that are used.
    fn box_of(&self, positions: &[Vec3], world: Transform, most: usize) -> Aabb {
        self.uses.iter().take(most).map(|&(at, _)| world.point(positions[at])).collect()
    }
}
