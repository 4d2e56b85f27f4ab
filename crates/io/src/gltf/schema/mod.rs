//! The JSON of a glTF file, as far as Pleach reads it. Names and defaults are the specification's.

mod data;
mod looks;
mod scene;

pub(super) use data::*;
pub(super) use looks::*;
pub(super) use scene::*;
use serde::Deserialize;

use super::index::{Index, Listed};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Document {
    pub asset: Asset,
    #[serde(default)]
    pub extensions_used: Vec<String>,
    #[serde(default)]
    pub extensions_required: Vec<String>,
    pub scene: Option<Index<Scene>>,
    #[serde(default)]
    pub scenes: Vec<Scene>,
    #[serde(default)]
    pub nodes: Vec<Node>,
    #[serde(default)]
    pub cameras: Vec<Camera>,
    #[serde(default)]
    pub skins: Vec<Skin>,
    #[serde(default)]
    pub animations: Vec<Animation>,
    #[serde(default)]
    pub meshes: Vec<Mesh>,
    #[serde(default)]
    pub materials: Vec<Material>,
    #[serde(default)]
    pub textures: Vec<Texture>,
    #[serde(default)]
    pub samplers: Vec<Sampler>,
    #[serde(default)]
    pub images: Vec<Image>,
    #[serde(default)]
    pub accessors: Vec<Accessor>,
    #[serde(default)]
    pub buffer_views: Vec<View>,
    #[serde(default)]
    pub buffers: Vec<Buffer>,
    #[serde(default)]
    pub extensions: DocumentExtensions,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct DocumentExtensions {
    #[serde(rename = "KHR_lights_punctual")]
    pub punctual: Lights,
    #[serde(rename = "PLEACH_graph")]
    pub graph: Option<Box<serde_json::value::RawValue>>,
}

/// What every version of glTF has.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Header {
    pub asset: Asset,
    #[serde(default)]
    pub extensions_required: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Asset {
    pub version: String,
    pub min_version: Option<String>,
}

macro_rules! listed {
    ($($item:ty: $name:literal in $($field:ident).+,)*) => {$(
        impl Listed for $item {
            const NAME: &str = $name;

            fn list(document: &Document) -> &[Self] {
                &document.$($field).+
            }
        }
    )*};
}

listed! {
    Accessor: "accessor" in accessors,
    Animation: "animation" in animations,
    Buffer: "buffer" in buffers,
    Camera: "camera" in cameras,
    Image: "image" in images,
    Light: "light" in extensions.punctual.lights,
    Material: "material" in materials,
    Mesh: "mesh" in meshes,
    Node: "node" in nodes,
    Sampler: "sampler" in samplers,
    Scene: "scene" in scenes,
    Skin: "skin" in skins,
    Texture: "texture" in textures,
    View: "buffer view" in buffer_views,
}
