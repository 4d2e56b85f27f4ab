//! Meshes: the standard primitives, and triangles, lines or points from your own vertices.
//!
//! A primitive or a [`MeshBuilder`] is a description. [`IntoMesh::into_mesh`] checks it and makes
//! a [`Mesh`], which never changes and is cheap to share. This crate knows nothing of scenes or GL.
//!
//! ```
//! use pleach_math::Axis;
//! use pleach_mesh::{Cylinder, IntoMesh, MeshBuilder};
//!
//! let column = Cylinder::new(1.0, 2.0).slices(8).axis(Axis::Y).into_mesh()?;
//! assert!(column.is_closed());
//!
//! let sail = MeshBuilder::triangles([[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 2.0, 0.0]]);
//! assert_eq!(sail.into_mesh()?.normals()[0].z, 1.0);
//! # Ok::<(), pleach_mesh::MeshError>(())
//! ```

mod builder;
mod composite;
mod error;
mod gaps;
#[cfg(feature = "levels")]
mod levels;
mod mesh;
mod normals;
mod primitives;
mod repair;
mod triangulate;
mod vertices;
mod weld;

pub use builder::MeshBuilder;
pub use composite::composite_parts;
pub use error::MeshError;
#[cfg(feature = "levels")]
pub use levels::{Cluster, LevelDepth, Levels, continue_levels};
pub use mesh::{IntoMesh, Mesh, Topology};
pub use primitives::{
    Arrow, Capsule, Cone, Cube, Cylinder, Disc, HeightField, MAX_PRIMITIVE_VERTICES, Pipe, Plane,
    Polygon, Sphere, Torus, Tube,
};
pub use repair::Repairs;
pub use triangulate::triangulate;
pub use vertices::{CustomAttribute, MorphTarget};
