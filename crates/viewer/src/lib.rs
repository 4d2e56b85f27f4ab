//! Shows a Pleach scene in a window, or writes pictures of it with no display.
//!
//! A [`Viewer`] calls your update function with the scene and a [`Frame`], which has the clock, the
//! input, the camera and what the pointer is on. Clips, behaviours and particles run by themselves.
//! [`CameraControls`] and [`Input`] know nothing of windows or GL, so a host
//! with a window of its own can use them too.
//!
//! ```no_run
//! use pleach_graph::{Failure, Node, Scene};
//! use pleach_math::{Vec3, deg};
//! use pleach_mesh::Cube;
//! use pleach_viewer::Viewer;
//!
//! let mut scene = Scene::new();
//! let cube = scene.add(scene.root(), Node::mesh(Cube::default()))?;
//! Viewer::new(scene).title("Cube").run(|scene, frame| {
//!     scene.edit(cube)?.set_rotation(deg(45.0 * frame.seconds()), Vec3::Y)?;
//!     Ok(())
//! })?;
//! # Ok::<(), Failure>(())
//! ```

mod bindings;
mod clock;
mod controls;
mod error;
mod frame;
mod input;
mod inset;
#[cfg(feature = "inspector")]
mod inspector;
mod offscreen;
mod options;
mod remote;
mod stage;
mod stats;
mod viewer;
mod window;

pub use bindings::{Action, BINDINGS, Binding, Trigger};
pub use clock::Clock;
pub use controls::{CameraControls, StandardView};
#[cfg(feature = "inspector")]
pub use egui;
pub use error::ViewerError;
pub use frame::Frame;
pub use input::{Button, Click, Drag, Event, Input, Key};
pub use inset::Inset;
#[cfg(feature = "inspector")]
pub use inspector::Inspector;
pub use options::Options;
pub use remote::Remote;
pub use stats::ViewerStats;
pub use viewer::Viewer;
#[cfg(not(feature = "inspector"))]
use window::Inspector;
