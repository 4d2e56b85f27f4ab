//! Panels that show a Pleach scene's graph and edit it.
//!
//! A [`Viewer`] is a window that has them. An [`Inspector`] lays them out in an egui application of
//! your own.
//!
//! ```no_run
//! use pleach_inspector::Viewer;
//!
//! Viewer::open(["chair.glb"])?.run(|scene, frame| {
//!     frame.panel("Chair", |ui| ui.label(format!("{} paths", scene.counts().paths)));
//!     Ok(())
//! })?;
//! # Ok::<(), pleach_graph::Failure>(())
//! ```
//!
//! Inside, the panels only read the scene. They leave requests, which are applied after them.

mod cache;
mod clipboard;
mod commands;
mod context;
mod editor;
mod files;
mod gizmo;
mod graph_view;
mod guides;
mod host;
mod inspector;
mod lighting;
mod marker;
mod menu;
mod open;
mod projector;
mod properties;
mod readout;
mod requests;
mod route;
mod selection;
mod step;
mod text;
mod timeline;
mod tools;
mod tree;
mod variants;
mod widgets;
mod window;

pub use egui;

pub use self::inspector::Inspector;
pub use self::window::{InspectorOverlay, Viewer};
