//! The JSON of a glTF file, as far as Pleach reads and writes it. Names and defaults are the
//! specification's. What is only written is not read, so that a fault in it refuses no file.

mod data;
mod materials;
mod scene;

pub(super) use data::*;
pub(super) use materials::*;
pub(super) use scene::*;

use super::index::{Index, Listed};
use crate::extras::Json;

objects! {
    #[derive(Default)]
    struct Document {
        asset: Asset,
        extensions_used?: Vec<String>,
        extensions_required?: Vec<String>,
        scene?: Option<Index<Scene>>,
        scenes?: Vec<Scene>,
        nodes?: Vec<Node>,
        cameras?: Vec<Camera>,
        skins?: Vec<Skin>,
        animations?: Vec<Animation>,
        meshes?: Vec<Mesh>,
        materials?: Vec<Material>,
        textures?: Vec<Texture>,
        samplers?: Vec<Sampler>,
        images?: Vec<Image>,
        accessors?: Vec<Accessor>,
        buffer_views?: Vec<View>,
        extensions?: DocumentExtensions,
        extras?: Option<Json>,
        buffers?: Vec<Buffer>,
    }

    #[derive(Default)]
    struct DocumentExtensions {
        #[serde(rename = "KHR_lights_punctual")]
        punctual?: Lights,
        #[serde(rename = "KHR_materials_variants")]
        materials?: Variants,
        #[serde(rename = "PLEACH_graph")]
        graph?: Option<Json>,
    }

    /// What every version of glTF has.
    struct Header {
        asset: Asset,
        extensions_required?: Vec<String>,
    }

    #[derive(Default)]
    struct Asset {
        version: String,
        min_version?: Option<String>,
        #[serde(skip_deserializing)]
        generator?: String,
        copyright?: Option<String>,
        extras?: Option<Json>,
    }
}

macro_rules! listed {
    ($($item:ty: $name:literal in $($field:ident).+,)*) => {$(
        impl Listed for $item {
            const NAME: &str = $name;

            fn list(document: &Document) -> &[Self] {
                &document.$($field).+
            }

            fn list_mut(document: &mut Document) -> &mut Vec<Self> {
                &mut document.$($field).+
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
    Variant: "variant" in extensions.materials.variants,
    View: "buffer view" in buffer_views,
}
