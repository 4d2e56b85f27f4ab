//! Files for Pleach: images as textures, and text as labels.
//!
//! ```no_run
//! use pleach_graph::{Node, Scene, Texture};
//! use pleach_io::{FromImageFile, Label};
//! use pleach_mesh::Sphere;
//!
//! let earth = Node::mesh(Sphere::default())
//!     .texture(Texture::open("earth.jpg")?)
//!     .child(Node::translation([0.0, 0.6, 0.0]).child(Label::new("Earth")));
//! let mut scene = Scene::new();
//! scene.add(scene.root(), earth)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod images;
mod label;
pub mod limits;

pub use error::{Cause, Error, Result};
pub use images::FromImageFile;
pub use label::{Backing, Label};
