//! Meshes. A glTF mesh is a list of primitives with their materials, so a mesh that is shown in many
//! ways makes many, which all share its accessors.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashMap;
use pleach_graph::{Occurrence, Surface};
use pleach_mesh::Mesh;

use super::document::{Document, short};
use super::materials::{Traits, uv_sets};
use super::primitives::{Needs, primitive};
use super::variants::{VariantNames, other_surfaces};
use crate::Variants;
use crate::gltf::index::Index;
use crate::gltf::schema::{self, Mapping, Primitive};

type MaterialIndex = Index<schema::Material>;

/// A glTF mesh, and what the nodes that show it must supply.
#[derive(Clone, Copy)]
pub(super) struct Shown {
    pub index: Index<schema::Mesh>,
    pub targets: usize,
    /// Zero if it is not skinned.
    pub joints: usize,
}

/// A scene stores equal meshes, materials and textures once, so their addresses tell them apart.
type Address = usize;

fn address<T>(value: &T) -> Address {
    std::ptr::from_ref(value).addr()
}

/// All that decides a glTF mesh.
#[derive(PartialEq, Eq, Hash)]
struct MeshKey {
    parts: Vec<PartKey>,
    skinned: bool,
    /// The name that its node knows it by, if that is not its first part's.
    alias: Option<String>,
}

#[derive(PartialEq, Eq, Hash)]
struct PartKey {
    mesh: Address,
    material: MaterialIndex,
    /// By the variants' positions.
    variants: BTreeMap<usize, MaterialIndex>,
    uv_sets: usize,
}

#[derive(Default)]
pub(super) struct Meshes {
    variant_names: VariantNames,
    traits: HashMap<Address, Traits>,
    materials: HashMap<(Address, Option<Address>, [u32; 5], Traits), MaterialIndex>,
    /// Primitives with no material yet, and how many joints they name.
    primitives: HashMap<(Address, Needs), (Primitive, usize)>,
    shown: HashMap<MeshKey, Shown>,
}

impl Meshes {
    /// The mesh that shows a path's parts or one of its instances, unless they are all empty.
    pub(super) fn add(
        &mut self,
        at: Occurrence<'_>,
        alias: Option<String>,
        document: &mut Document,
    ) -> Option<Shown> {
        let parts = || {
            let all = at.meshes().map(Arc::as_ref).zip(at.parts().map(|(_, surface)| surface));
            let of_instances = at.instances().map(|(_, mesh)| (&**mesh, at.surface()));
            all.chain(of_instances).enumerate().filter(|(_, (mesh, _))| !mesh.indices().is_empty())
        };
        let meshes = || parts().map(|(_, (mesh, _))| mesh);
        let first = meshes().next()?;
        let skinned = at.node().skin().is_some() && at.meshes().any(|it| !it.joints().is_empty());
        let shaded = |(part, (mesh, surface))| self.part_key(at, part, mesh, surface, document);
        let key = MeshKey { parts: parts().map(shaded).collect(), skinned, alias };
        if let Some(&known) = self.shown.get(&key) {
            return Some(known);
        }

        let name = key.alias.as_deref().or(first.name()).map(|name| short(name).into());
        let mut json = schema::Mesh { name, ..schema::Mesh::default() };
        let targets = meshes().map(|mesh| mesh.morph_targets().len()).max()?;
        let mut joints = 0;
        for (mesh, part) in meshes().zip(&key.parts) {
            let needs = Needs { uv_sets: part.uv_sets, targets, skinned };
            let make = || primitive(mesh, needs, &mut document.binary);
            let (bare, named) = self.primitives.entry((part.mesh, needs)).or_insert_with(make);
            let mut metadata = document.notes.open(mesh.metadata());
            let extras = metadata.take("primitive").extras;
            let mut primitive = Primitive { material: Some(part.material), extras, ..bare.clone() };
            let mapping = |(&variant, &material): (&usize, _)| Mapping {
                material,
                variants: vec![variant.into()],
            };
            primitive.extensions.variants.mappings = part.variants.iter().map(mapping).collect();
            json.primitives.push(primitive);
            json.extras = json.extras.or(metadata.take("mesh").extras);
            joints = joints.max(*named);
        }
        let index = document.add(json);
        Some(*self.shown.entry(key).or_insert(Shown { index, targets, joints }))
    }

    fn part_key(
        &mut self,
        at: Occurrence<'_>,
        part: usize,
        mesh: &Mesh,
        surface: Surface,
        document: &mut Document,
    ) -> PartKey {
        let material = self.material(mesh, &surface, document);
        let variants = BTreeMap::new();
        let mut key =
            PartKey { mesh: address(mesh), material, variants, uv_sets: uv_sets(&surface) };
        let Some(variants) = at.node().attachment::<Variants>() else { return key };
        for (variant, surface) in other_surfaces(at, variants, part, surface) {
            let position = self.variant_names.position(variants, variant, document);
            key.variants.insert(position, self.material(mesh, &surface, document));
            key.uv_sets = key.uv_sets.max(uv_sets(&surface));
        }
        key
    }

    fn material(
        &mut self,
        mesh: &Mesh,
        surface: &Surface,
        document: &mut Document,
    ) -> MaterialIndex {
        let traits = *self.traits.entry(address(mesh)).or_insert_with(|| Traits {
            two_sided: mesh.is_two_sided(),
            translucent: mesh.colors().iter().any(|color| color.a < 1.0),
            has_tangents: !mesh.tangents().is_empty() && !mesh.normals().is_empty(),
        });
        let Surface { color, material, texture, opacity, .. } = *surface;
        let numbers = [color.r, color.g, color.b, color.a, opacity].map(f32::to_bits);
        let key = (address(&**material), texture.map(address), numbers, traits);
        *self.materials.entry(key).or_insert_with(|| document.add_material(surface, traits))
    }
}
