//! The GL objects that a renderer keeps from frame to frame.

mod canvas;
mod edges;
mod facets;
mod geometry;
mod meshes;
mod owned;
mod textures;
mod views;

#[cfg(feature = "headless")]
pub(crate) use canvas::color_target;
pub(crate) use canvas::{Canvas, CanvasFormat, Painting, blit};
pub(crate) use geometry::{Attribute, Geometry};
pub(crate) use meshes::{Form, MeshTraits, Meshes};
pub(crate) use owned::Owned;
pub(crate) use textures::Textures;
pub(crate) use views::Views;
