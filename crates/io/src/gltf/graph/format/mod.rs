//! Version 1 of the extension's JSON.
//!
//! These types are the format: their names are the file's, and saved files depend on every one.
//! Nothing here may be renamed, removed or given another meaning, and an addition needs a new
//! version. None is borrowed from another crate, so that no change there can reach a file.

/// Declares objects of the format. A field that is marked `?` is left out when it has its default.
macro_rules! records {
    ($($(#[$meta:meta])* struct $name:ident {
        $($(#[$doc:meta])* $field:ident $(? $($optional:literal)?)?: $kind:ty,)*
    })*) => {$(
        $(#[$meta])*
        #[derive(PartialEq, serde::Deserialize, serde::Serialize)]
        #[serde(rename_all = "camelCase", deny_unknown_fields)]
        pub(in crate::gltf) struct $name {$(
            $(#[$doc])*
            $(#[serde(default, skip_serializing_if = "is_default" $($optional)?)])?
            pub(in crate::gltf::graph) $field: $kind,
        )*}
    )*};
}

/// Declares alternatives, each written as its name or as an object with its name as the one member.
macro_rules! choices {
    ($($(#[$meta:meta])* enum $name:ident { $($variants:tt)* })*) => {$(
        $(#[$meta])*
        #[derive(PartialEq, serde::Deserialize, serde::Serialize)]
        #[serde(rename_all = "camelCase", rename_all_fields = "camelCase", deny_unknown_fields)]
        pub(in crate::gltf::graph) enum $name { $($variants)* }
    )*};
}

/// Declares sets of words that each stand for a variant of one of the library's enums.
macro_rules! words {
    ($($name:ident for $own:ty { $($word:literal = $variant:ident),* })*) => {$(
        #[derive(Clone, Copy, PartialEq, serde::Deserialize, serde::Serialize)]
        pub(in crate::gltf::graph) enum $name { $(#[serde(rename = $word)] $variant),* }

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

mod looks;
mod motion;
mod nodes;

pub(super) use looks::*;
pub(super) use motion::*;
pub(super) use nodes::*;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Linear red, green and blue, and alpha.
pub(super) type Rgba = [f32; 4];

/// A glTF accessor.
pub(super) type Accessor = usize;

/// A glTF buffer view that holds `f64`s.
pub(super) type Numbers = usize;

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
    }

    struct PathSettings {
        /// A place in the preorder of all the paths.
        path: usize,
        appearance: Appearance,
    }
}
