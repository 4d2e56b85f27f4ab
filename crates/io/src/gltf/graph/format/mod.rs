//! The extension's JSON.
//!
//! These types are the format: their names are the file's, and saved files depend on every one.
//! Nothing here may be renamed, removed or given another meaning, and an addition needs a new
//! version and a line in [`Graph::lowest_version`]. None is borrowed from another crate, so that no change there can reach a file.

/// Declares objects of the format, in which an unknown member is an error.
macro_rules! records {
    ($($(#[$meta:meta])* struct $name:ident $fields:tt)*) => {
        objects! { $($(#[$meta])* #[serde(deny_unknown_fields)] struct $name $fields)* }
    };
}

/// Declares alternatives, each written as its name or as an object with its name as the one member.
macro_rules! choices {
    ($($(#[$meta:meta])* enum $name:ident { $($variants:tt)* })*) => {$(
        #[derive(PartialEq, serde::Deserialize, serde::Serialize)]
        $(#[$meta])*
        #[serde(rename_all = "camelCase", rename_all_fields = "camelCase", deny_unknown_fields)]
        pub(in crate::gltf) enum $name { $($variants)* }
    )*};
}

/// Declares sets of words that each stand for a variant of one of the library's enums.
macro_rules! words {
    ($($name:ident for $own:ty { $($word:literal = $variant:ident),* })*) => {$(
        #[derive(Clone, Copy, PartialEq, serde::Deserialize, serde::Serialize)]
        pub(in crate::gltf) enum $name { $(#[serde(rename = $word)] $variant),* }

        impl From<$own> for $name {
            fn from(own: $own) -> Self {
                match own { $(<$own>::$variant => Self::$variant),* }
            }
        }

        impl From<$name> for $own {
            fn from(word: $name) -> Self {
                match word { $($name::$variant => Self::$variant),* }
            }
        }
    )*};
}

mod appearance;
mod motion;
mod nodes;

pub(super) use appearance::*;
pub(super) use motion::*;
pub(super) use nodes::*;

use crate::gltf::index::Index;
use crate::gltf::schema;

/// The latest version. Every earlier one must still be read.
pub(super) const VERSION: u64 = 2;

/// Linear red, green and blue, and alpha.
pub(super) type Rgba = [f32; 4];

/// A glTF accessor.
pub(super) type Accessor = Index<schema::Accessor>;

/// A glTF buffer view that holds `f64`s.
pub(super) type Numbers = Index<schema::View>;

/// A glTF buffer view that holds `f32`s.
pub(super) type Floats = Index<schema::View>;

/// One of the graph's `texts`.
pub(super) type Text = usize;

words! {
    Axis for pleach_math::Axis { "x" = X, "y" = Y, "z" = Z }
}

records! {
    struct Graph {
        up: Axis,
        /// The first is the root.
        nodes: Vec<Node>,
        paths?: Vec<PathSettings>,
        meshes?: Vec<Mesh>,
        materials?: Vec<Material>,
        skins?: Vec<Skin>,
        clips?: Vec<Clip>,
        /// Extras and metadata, each once.
        texts?: Vec<String>,
    }

    struct PathSettings {
        /// A place in the preorder of all the paths.
        path: usize,
        appearance: Appearance,
    }
}

impl Graph {
    /// The first version that has all that this graph uses, so that more releases can open it.
    pub(super) fn lowest_version(&self) -> u64 {
        let needs_2 = !self.texts.is_empty()
            || self.nodes.iter().any(|node| node.aspect.is_some())
            || self.nodes.iter().any(|node| {
                matches!(
                    node.behaviour.as_deref(),
                    Some(Behaviour::Mimic { .. } | Behaviour::Trail { .. })
                )
            })
            || self.nodes.iter().any(|node| {
                matches!(node.content, Some(Content::Instances(_) | Content::OffAxis { .. }))
            })
            || self.nodes.iter().flat_map(|node| &node.appearance).any(|own| own.has_style())
            || self.paths.iter().any(|path| path.appearance.has_style())
            || self.nodes.iter().any(|node| matches!(node.control, Some(Control::OnScreen(_))))
            || self.meshes.iter().any(|mesh| !mesh.attributes.is_empty());
        let members = self.materials.iter().flat_map(Material::physical_members);
        members.filter_map(|name| first_version_with(name)).fold(1 + u64::from(needs_2), u64::max)
    }
}
