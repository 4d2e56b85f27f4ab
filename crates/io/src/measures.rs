//! Exact totals of a subgraph, to print or to compare with another program's.

use foldhash::HashMap;
use pleach_graph::Occurrence;
use pleach_math::{Aabb, DVec3};
use pleach_mesh::{Mesh, Topology};
use pleach_motion::Rig;

/// What is at and below a path, as it is posed now.
///
/// Unlike [`Occurrence::bounds`], which joins boxes, this goes through every vertex of every path.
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
        let (mut triangles, mut bounds, mut sum) = (0, Aabb::EMPTY, DVec3::ZERO);
        #[expect(clippy::mutable_key_type, reason = "a mesh only caches its hash")]
        let mut uses = HashMap::default();
        for at in top.subtree().filter(|at| at.is_tangible()) {
            let world = at.posed_world();
            for (index, part) in at.node().content().parts().iter().enumerate() {
                let is_surface = part.mesh.topology() == Topology::Triangles;
                triangles += part.mesh.triangle_count() as u64;
                let uses = uses.entry(&part.mesh).or_insert_with(|| count_uses(&part.mesh));
                let positions = at.posed_positions(index);
                for (&position, &corners) in
                    positions.iter().zip(&*uses).filter(|&(_, &uses)| uses > 0)
                {
                    let point = world.point(position);
                    bounds = bounds.union(Aabb { min: point, max: point });
                    sum += point * f64::from(if is_surface { corners } else { 0 });
                }
            }
        }
        let rigs = top.node().subgraph().filter_map(|node| node.attachment::<Rig>());
        Self {
            nodes: top.node().subgraph().count(),
            paths: top.subtree().count(),
            animations: rigs.map(|rig| rig.clips().len()).sum(),
            triangles,
            bounds,
            centroid: (triangles > 0).then(|| sum / (3 * triangles) as f64),
        }
    }
}

/// How many of a mesh's indices name each vertex.
fn count_uses(mesh: &Mesh) -> Vec<u32> {
    let mut uses = vec![0; mesh.positions().len()];
    mesh.indices().iter().for_each(|&index| uses[index as usize] += 1);
    uses
}
