//! What a scene and a renderer have in common: materials, textures, lights and the [`DrawList`].
//! It is all plain data, and knows nothing of nodes, GL or files.
//!
//! ```
//! use pleach_draw::{MapKind, Material, MaterialMap, Pixels};
//! use pleach_math::Color;
//!
//! let mut steel = Material::physical(Color::LIGHT_GREY, 1.0, 0.3);
//! let flat = Pixels::new(1, 1, [128, 128, 255, 255])?;
//! assert!(MapKind::Normal.map().set(&mut steel, Some(flat.into())));
//!
//! let used = MaterialMap::ALL.iter().filter(|map| map.get(&steel).is_some());
//! assert!(used.map(|map| map.name).eq(["normal"]));
//! # Ok::<(), pleach_draw::ImageError>(())
//! ```

mod color_map;
mod detail;
mod fill;
mod hash;
mod image;
mod light;
mod lighting;
mod list;
mod material;
mod occlusion;
mod outline;
mod overlay;
mod panorama;
mod path;
mod revision;
mod style;
mod text;
mod texture;

pub use color_map::{ColorMap, Palette};
pub use detail::{Detail, DetailOptions, DetailSelector};
pub use fill::Fill;
pub use hash::hash_floats;
pub use image::{Image, ImageError, Pixels, WeakImage};
pub use light::{Light, LightKind};
pub use lighting::{Exposure, Lighting};
pub use list::{
    Batch, DrawList, DrawState, Environment, IN_PLANE, Instance, InstancePose, LightLimits,
    MAX_LIGHTS, MAX_SECTIONS, MAX_SHADOW_LIGHTS, MAX_SHADOW_PASSES, Morph, PlacedLight, ShadowPass,
};
pub use material::{
    AlphaMode, ColorSpace, GltfProperty, MapKind, Material, MaterialFactor, MaterialMap, Physical,
    Shader, Shading,
};
pub use overlay::{MAX_OUTLINE_WIDTH, Overlay, OverlayKind};
pub use panorama::{Panorama, PanoramaLevel, WeakPanorama};
pub use path::PathId;
pub use revision::next_revision;
pub use style::{CapStyle, Dashes, EdgeStyle, Style};
pub use text::{OneLine, Quoted};
pub use texture::{Filter, Sampler, Texture, UvSet, Wrap};
