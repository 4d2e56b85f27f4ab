//! The GL objects that a renderer keeps from frame to frame.

mod data_textures;
mod edges;
mod facets;
mod framebuffer;
mod geometry;
mod list_buffers;
mod mesh_pool;
mod meshes;
mod mipmaps;
mod owned;
mod packed;
mod patterns;
mod scene_target;
mod shadow_maps;
mod sliced_pictures;
mod strokes;
mod textures;
mod units;
mod views;

pub(crate) use data_textures::DATA_TEXTURE_WIDTH;
pub(crate) use edges::FLAT;
pub(crate) use framebuffer::{Attachment, Format, Framebuffer};
pub(crate) use geometry::{Attribute, Geometry};
pub(crate) use list_buffers::ListBuffers;
pub(crate) use mesh_pool::{MeshPool, Slot};
pub(crate) use meshes::{GeometryKind, MeshTraits, Meshes};
pub(crate) use owned::Owned;
pub(crate) use packed::VertexLayout;
pub(crate) use patterns::{MOST_STROKES, Pattern, Patterns};
pub(crate) use scene_target::{SceneFormat, SceneTarget};
pub(crate) use shadow_maps::ShadowMaps;
pub(crate) use sliced_pictures::SlicedPictures;
pub(crate) use textures::Textures;
pub(crate) use units::Unit;
pub(crate) use views::Views;
