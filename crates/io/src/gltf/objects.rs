//! Declaring JSON objects that are both read and written.

/// Declares objects, whose members are their fields in camel case. One that is marked `?` may be
/// missing, and is left out when it has its default.
macro_rules! objects {
    ($($(#[$meta:meta])* struct $name:ident {
        $($(#[$field_meta:meta])* $field:ident $(? $($optional:literal)?)?: $kind:ty,)*
    })*) => {$(
        #[derive(PartialEq, serde::Deserialize, serde::Serialize)]
        #[serde(rename_all = "camelCase")]
        $(#[$meta])*
        pub(in crate::gltf) struct $name {$(
            $(#[$field_meta])*
            $(#[serde(default, skip_serializing_if = "crate::gltf::objects::is_default" $($optional)?)])?
            pub(in crate::gltf) $field: $kind,
        )*}
    )*};
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
