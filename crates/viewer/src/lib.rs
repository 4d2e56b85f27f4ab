//! Shows a Pleach scene in a window, or writes pictures of it with no display.
//!
//! A [`Viewer`] calls your update function with the scene and a [`Frame`], which has the clock, the
//! input, the camera and what the pointer is on. Clips, behaviours and particles run by themselves.
//!
//! An [`Overlay`], such as the inspector, can lay its own interface round the picture. A
//! [`Viewport`] is the viewer without its window, for a host that has one.
//!
//! [`CameraControls`] and [`Input`] know nothing of windows or GL, so a host with a window of its
//! own can use them too. With the `window` feature off, they are all that is built.
//!
//! ```no_run
//! # #[cfg(feature = "window")] {
//! use pleach_graph::{Node, Scene};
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
//! # }
//! # Ok::<(), pleach_graph::Failure>(())
//! ```

#[cfg(feature = "egui")]
mod app_ui;
mod bindings;
mod controls;
mod input;

#[cfg(feature = "window")]
mod clock;
#[cfg(feature = "window")]
mod error;
#[cfg(feature = "window")]
mod frame;
#[cfg(feature = "window")]
mod inset;
#[cfg(feature = "window")]
mod lighting;
#[cfg(all(feature = "window", not(target_family = "wasm")))]
mod offscreen;
#[cfg(feature = "window")]
mod open;
#[cfg(feature = "window")]
mod options;
#[cfg(feature = "window")]
mod overlay;
#[cfg(feature = "window")]
mod remote;
#[cfg(feature = "window")]
mod stats;
#[cfg(feature = "window")]
mod viewer;
#[cfg(feature = "window")]
mod viewport;
#[cfg(all(feature = "window", target_family = "wasm"))]
pub mod web;
#[cfg(feature = "window")]
mod window;

#[cfg(feature = "egui")]
pub use self::app_ui::AppUi;
pub use self::bindings::{Action, BINDINGS, Binding, Trigger};
pub use self::controls::{CameraControls, StandardView};
pub use self::input::{Button, Click, Drag, Event, Input, Key};
#[cfg(all(feature = "window", not(target_family = "wasm")))]
pub use self::offscreen::{Capture, Captured, Film};
#[cfg(feature = "window")]
pub use self::{
    clock::Clock,
    error::ViewerError,
    frame::Frame,
    inset::Inset,
    lighting::LightingOptions,
    open::FileOverlay,
    options::{Options, OutputOptions},
    overlay::Overlay,
    remote::Remote,
    stats::ViewerStats,
    viewer::{Viewer, ViewerWith},
    viewport::{Step, Update, Viewport},
};
