//! The GL objects that a renderer keeps from frame to frame.

mod buffers;
mod canvas;
mod edges;
mod facets;
mod geometry;
mod meshes;
mod mipmaps;
mod owned;
mod shadows;
mod sheet;
mod tables;
mod textures;
mod units;
mod views;

pub(crate) use buffers::Buffers;
#[cfg(feature = "headless")]
pub(crate) use canvas::color_target;
pub(crate) use canvas::{Canvas, CanvasFormat, Painting, blit};
pub(crate) use geometry::{Attribute, Geometry};
pub(crate) use meshes::{Form, MeshTraits, Meshes};
pub(crate) use owned::Owned;
pub(crate) use shadows::Shadows;
pub(crate) use sheet::Sheet;
pub(crate) use tables::TABLE_WIDTH;
pub(crate) use textures::Textures;
pub(crate) use units::Unit;
pub(crate) use views::Views;
