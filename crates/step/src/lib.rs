//! STEP (ISO 10303: AP203, AP214 and AP242) as meshes and a tree of products.
//!
//! [`read`] gives an [`Assembly`], in which each product comes once however often it is used. Faces
//! share the points of their edges, so a solid is watertight. This crate knows nothing of
//! scenes or of other files: `pleach-io` makes a subgraph of what it gives.
//!
//! ```no_run
//! let bytes = std::fs::read("gearbox.step")?;
//! let assembly = pleach_step::read(&bytes, pleach_step::Options::default(), |_| {})?;
//! for product in &assembly.products {
//!     let parts = product.bodies.iter().flat_map(|body| &body.parts);
//!     let triangles: usize = parts.map(|part| part.mesh.triangle_count()).sum();
//!     println!("{}: {triangles} triangles", product.name);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assembly;
mod body;
mod error;
mod exchange;
mod face;
mod geometry;
mod options;
mod product;

pub use assembly::{Assembly, Body, Component, Omission, Part, Product};
pub use error::Error;
pub use options::Options;
pub use product::read;
