//! Shows a scene in a window, or writes pictures of it with no display.
//!
//! A `Viewer` calls your update function with the scene and a `Frame`, which has the clock, the
//! input, the camera and what the pointer is on. With the `inspector` feature, its window has the
//! inspector. [`CameraControls`] and [`Input`] need no window or GL.

// This `Viewer` takes the place of the plain one among the rest.
#[cfg(feature = "inspector")]
#[doc(inline)]
pub use pleach_inspector::{FramePanels, Inspector, OpenFiles, Viewer, egui};
#[doc(inline)]
pub use pleach_viewer::*;
