//! Levels of detail: a tree of clusters of a mesh's triangles, each with a known error.
//!
//! The leaves are the mesh's own triangles, cut up by place. A parent is its two children joined and
//! simplified to half, without moving the vertices that they share with any other cluster, so any cut
//! through the tree is a surface with no cracks. Above the cluster that covers the whole mesh, a
//! chain of single parents halves it again and again. A small mesh is only that chain.
//!
//! A cloud has the same tree, of points that are thinned. So have lines, whose strips are straightened.
//!
//! Every cluster indexes the mesh's own vertices, so levels cost only their indices.

mod attributes;
mod build;
mod cache;
mod partition;
mod shells;
mod simplify;
mod slices;
mod straighten;
mod thin;

use std::ops::Range;

pub(crate) use cache::LevelCache;
use pleach_math::Vec3;
pub use slices::continue_levels;

use crate::Mesh;

/// How much of a mesh's [`Levels`] is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LevelDepth {
    /// The tree and its leaves, which is all that an exact picture can use.
    Exact,
    /// The simplified clusters too, which take several times as long to make.
    Simplified,
}

/// A mesh's tree of clusters.
#[derive(Debug)]
pub struct Levels {
    depth: LevelDepth,
    indices: Vec<u32>,
    /// Children come before their parents.
    clusters: Vec<Cluster>,
    vertex_count: usize,
    is_solid: bool,
    longest_morph: f32,
}

/// Part of a mesh at one level of detail.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cluster {
    /// The middle of the box around it and all its descendants.
    pub center: Vec3,
    /// Half that box's size.
    pub half_size: Vec3,
    /// About how far it is from the mesh, in the mesh's units, with a share for changes in shading: the
    /// sum of the quadric errors that led to it. It is 0 for a leaf, never less than a child's, and
    /// infinite if the cluster was not simplified.
    pub error: f32,
    /// Its triangles or points, as a range of [`Levels::indices`].
    pub indices: Range<u32>,
    /// Those of all its leaves.
    pub exact: Range<u32>,
    /// Its range of [`Levels::clusters`].
    pub children: Range<u32>,
}

impl Levels {
    /// How much was made.
    pub fn depth(&self) -> LevelDepth {
        self.depth
    }

    /// The triangles of all the clusters, in an order that suits a GPU's vertex cache.
    pub fn indices(&self) -> &[u32] {
        &self.indices
    }

    /// Whether a mesh has every vertex that they can index, as their own does.
    pub fn fit(&self, mesh: &Mesh) -> bool {
        self.vertex_count <= mesh.positions().len()
    }

    /// All the clusters. The last is the root.
    pub fn clusters(&self) -> &[Cluster] {
        &self.clusters
    }

    /// The cluster that all the others are below.
    pub fn root(&self) -> &Cluster {
        &self.clusters[self.clusters.len() - 1]
    }

    /// The furthest that any one morph target moves a vertex. Clusters' boxes are those of the mesh at
    /// rest.
    pub fn longest_morph(&self) -> f32 {
        self.longest_morph
    }

    /// Whether the mesh is closed, and each of its shells is wound outward. The back of such a mesh
    /// cannot be seen from outside it.
    pub fn is_solid(&self) -> bool {
        self.is_solid
    }
}
