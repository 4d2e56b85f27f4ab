//! Where glTF keeps each of a material's properties.

/// The keys that lead from a glTF material to one of its properties.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GltfProperty {
    /// The objects on the way, outermost first: none for a property of the material itself.
    pub parents: &'static [&'static str],
    /// The property's own key.
    pub name: &'static str,
}

pub(super) const MATERIAL: &[&str] = &[];
pub(super) const METALLIC_ROUGHNESS: &[&str] = &["pbrMetallicRoughness"];
pub(super) const SPECULAR: &[&str] = &["extensions", "KHR_materials_specular"];
pub(super) const IOR: &[&str] = &["extensions", "KHR_materials_ior"];
pub(super) const TRANSMISSION: &[&str] = &["extensions", "KHR_materials_transmission"];
pub(super) const VOLUME: &[&str] = &["extensions", "KHR_materials_volume"];
pub(super) const DISPERSION: &[&str] = &["extensions", "KHR_materials_dispersion"];
pub(super) const CLEARCOAT: &[&str] = &["extensions", "KHR_materials_clearcoat"];
pub(super) const SHEEN: &[&str] = &["extensions", "KHR_materials_sheen"];
pub(super) const IRIDESCENCE: &[&str] = &["extensions", "KHR_materials_iridescence"];
pub(super) const ANISOTROPY: &[&str] = &["extensions", "KHR_materials_anisotropy"];

impl GltfProperty {
    pub(super) const fn new(parents: &'static [&'static str], name: &'static str) -> Self {
        Self { parents, name }
    }

    /// The extension that defines the property, unless glTF itself does.
    pub const fn extension(&self) -> Option<&'static str> {
        match self.parents {
            [first, extension, ..] if matches!(first.as_bytes(), b"extensions") => Some(extension),
            _ => None,
        }
    }
}
