//! Picking, collisions and measuring: what a ray or a pixel hits, what touches what, how far apart
//! things are, and how large.
//!
//! Every query is a method of [`Queries`], a cache that the caller owns, and takes the scene's
//! current [`View`](pleach_graph::View). What is seen is what is hit: queries follow the current
//! pose, and skip hidden nodes and inactive branches.
//!
//! ```
//! use pleach_graph::{Node, Scene};
//! use pleach_math::{DVec3, Ray};
//! use pleach_mesh::Cube;
//! use pleach_query::Queries;
//!
//! let mut scene = Scene::new();
//! let crate_at = |x: f64| Node::mesh(Cube::new(1.0)).translate([x, 0.0, 0.0]);
//! let near = scene.add(scene.root(), crate_at(2.0))?;
//! let far = scene.add(scene.root(), crate_at(5.0))?;
//!
//! let mut queries = Queries::new();
//! let view = scene.update();
//! let hit = queries.pick(view, Ray::new(DVec3::ZERO, DVec3::X).unwrap()).unwrap();
//! assert_eq!((hit.path, hit.distance), (view.path(near)?.id(), 1.5));
//! assert!(!queries.touches(view, near, far)?);
//! assert_eq!(queries.separation(view, near, far)?.unwrap().distance, 2.0);
//! # Ok::<(), pleach_graph::Error>(())
//! ```

mod bvh;
mod collide;
mod crossing;
mod dimensions;
mod index;
mod pick;
mod queries;
mod shape;

pub use collide::Separation;
pub use dimensions::Dimensions;
pub use pick::{Coverage, Element, Feature, Hit, Pick, Snap};
pub use queries::{Queries, QueryStats};
