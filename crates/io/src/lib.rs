//! Files for Pleach: models as subgraphs, and images as textures.
//!
//! [`Load::load`] reads any [`Format`] into a [`Model`], whose hook can be attached any number of
//! times; a [`Loader`] does the same with options. A file is never trusted: a bad one gives an
//! [`Error`] and leaves the scene as it was, and none gets past the [`limits`].
//!
//! [`Save::save`] writes a scene as glTF, and [`Load::open`] brings it back as the same graph.
//!
//! ```no_run
//! use pleach_graph::{Node, Scene, Texture};
//! use pleach_io::{FromImageFile, Load};
//! use pleach_mesh::Plane;
//!
//! let mut scene = Scene::new();
//! let chair = scene.load("chair.glb")?;
//! let room = Node::new()
//!     .child(Node::mesh(Plane::default()).texture(Texture::open("oak.jpg")?))
//!     .child(Node::translation([-1.0, 0.0, 0.0]).child(&chair.hook))
//!     .child(Node::translation([1.0, 0.0, 0.0]).child(&chair.hook));
//! scene.add(scene.root(), room)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod collada;
mod corners;
mod error;
mod extras;
mod flat;
mod format;
mod gltf;
mod highlight;
mod images;
mod job;
mod ktx2;
mod las;
pub mod limits;
mod loader;
mod losses;
mod measures;
mod model;
mod obj;
mod origin;
mod panorama;
mod pcd;
mod ply;
mod posing;
mod records;
mod references;
mod save;
mod step;
mod stl;
mod text;
mod three_mf;
mod trajectory;
mod urdf;
mod variants;
mod winding;
mod words;
mod xacro;
mod xml;

pub use error::{Cause, Error, Result};
pub use extras::Extras;
pub use format::Format;
pub use images::{FromImageFile, IMAGE_EXTENSIONS};
pub use loader::{Load, Loader};
pub use measures::Measures;
pub use model::{Model, Opened, Warning};
pub use panorama::PANORAMA_EXTENSIONS;
pub use pleach_graph::OneLine;
pub use pleach_text::{Backing, Label};
pub use save::{Container, PendingSave, Save};
pub use serde_json;
pub use trajectory::Trajectory;
pub use variants::Variants;
