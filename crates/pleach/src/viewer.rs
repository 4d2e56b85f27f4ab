//! Shows a scene in a window, or writes pictures of it with no display.
//!
//! A `Viewer` calls your update function with the scene and a `Frame`, which has the clock, the
//! input, the camera and what the pointer is on. With the `inspector` feature, its window has the
//! inspector. [`CameraControls`] and [`Input`] need no window or GL.
//!
//! ```no_run
//! # #[cfg(feature = "inspector")] {
//! use pleach::viewer::Viewer;
//!
//! let viewer = Viewer::open_with(["chair.stl"], |_| pleach::io::Loader::new().unit(0.001))?;
//! let warnings = viewer.report().count();
//! viewer.run(|_, frame| {
//!     frame.panel("Chair", |ui| ui.label(format!("{warnings} warnings")));
//!     if frame.menu_item("Done") {
//!         frame.exit();
//!     }
//!     Ok(())
//! })?;
//! # }
//! # pleach::Result::<()>::Ok(())
//! ```

// This `Viewer` takes the place of the plain one among the rest.
#[cfg(feature = "inspector")]
#[doc(inline)]
pub use pleach_inspector::{Inspector, Viewer, egui};
#[doc(inline)]
pub use pleach_viewer::*;
