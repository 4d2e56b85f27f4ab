//! Meshes. A glTF mesh is a list of primitives with their materials, so a mesh that is shown in many
//! ways makes many, which all share its accessors.

use std::sync::Arc;

use foldhash::HashMap;
use pleach_graph::{Occurrence, Surface};
use pleach_math::{Vec2, Vec3, Vec4};
use pleach_mesh::{Mesh, Topology};
use serde_json::{Value, json};

use super::document::{Document, short};
use super::materials::{Traits, uv_sets};
use super::{Binary, Role};

/// A glTF mesh, and what the nodes that show it must supply.
#[derive(Clone, Copy)]
pub(super) struct Shown {
    pub index: usize,
    pub targets: usize,
    /// Zero if it is not skinned.
    pub joints: usize,
}

/// What a node's other parts and a material ask of a primitive.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Needs {
    uv_sets: usize,
    targets: usize,
    skinned: bool,
}

/// A scene stores equal meshes, materials and textures once, so their addresses tell them apart.
type Address = usize;

fn address<T>(value: &T) -> Address {
    std::ptr::from_ref(value).addr()
}

#[derive(Default)]
pub(super) struct Meshes {
    traits: HashMap<Address, Traits>,
    materials: HashMap<(Address, Option<Address>, [u32; 5], Traits), usize>,
    /// Primitives with no material yet, and how many joints they name.
    primitives: HashMap<(Address, Needs), (Value, usize)>,
    /// By each part's mesh and material, and by whether they are skinned.
    shown: HashMap<(Vec<(Address, usize)>, bool), Shown>,
}

impl Meshes {
    /// The mesh that shows a path's parts, unless they are all empty.
    pub(super) fn add(&mut self, at: Occurrence<'_>, document: &mut Document) -> Option<Shown> {
        let parts = || {
            let all = at.meshes().map(Arc::as_ref).zip(at.parts().map(|(_, surface)| surface));
            all.filter(|(mesh, _)| !mesh.indices().is_empty())
        };
        let name = parts().next()?.0.name().map(short);
        let skinned = at.node().skin().is_some() && at.meshes().any(|it| !it.joints().is_empty());
        let looks =
            parts().map(|(mesh, look)| (address(mesh), self.material(mesh, &look, document)));
        let key = (Vec::from_iter(looks), skinned);
        if let Some(&known) = self.shown.get(&key) {
            return Some(known);
        }

        let targets = parts().map(|(mesh, _)| mesh.morph_targets().len()).max()?;
        let (mut primitives, mut joints) = (Vec::new(), 0);
        for ((mesh, surface), &(address, material)) in parts().zip(&key.0) {
            let needs = Needs { uv_sets: uv_sets(&surface), targets, skinned };
            let make = || primitive(mesh, needs, &mut document.binary);
            let (bare, named) = self.primitives.entry((address, needs)).or_insert_with(make);
            let mut primitive = bare.clone();
            primitive["material"] = material.into();
            primitives.push(primitive);
            joints = joints.max(*named);
        }
        let index = document.meshes.add(json!({ "name": name, "primitives": primitives }));
        Some(*self.shown.entry(key).or_insert(Shown { index, targets, joints }))
    }

    fn material(&mut self, mesh: &Mesh, surface: &Surface, document: &mut Document) -> usize {
        let traits = *self.traits.entry(address(mesh)).or_insert_with(|| Traits {
            two_sided: mesh.is_two_sided(),
            translucent: mesh.colors().iter().any(|color| color.a < 1.0),
        });
        let Surface { color, material, texture, opacity, .. } = *surface;
        let numbers = [color.r, color.g, color.b, color.a, opacity].map(f32::to_bits);
        let key = (address(&**material), texture.map(address), numbers, traits);
        *self.materials.entry(key).or_insert_with(|| document.add_material(surface, traits))
    }
}

/// Brings each attribute within glTF's rules, and makes up those that are needed but missing.
fn primitive(mesh: &Mesh, needs: Needs, binary: &mut Binary) -> (Value, usize) {
    let vertices = mesh.positions().len();
    let mut uvs = |own: &[Vec2], is_needed: bool| match own {
        [] if is_needed => binary.floats(Role::Attribute, &vec![Vec2::ZERO; vertices]),
        own => binary.floats(Role::Attribute, own),
    };
    let second_uvs = uvs(mesh.second_uvs(), needs.uv_sets > 1);
    let uvs = uvs(mesh.uvs(), needs.uv_sets > 0 || second_uvs.is_some());
    let colors = mesh.colors().iter().map(|&it| it.rgb().extend(it.a).clamp(Vec4::ZERO, Vec4::ONE));
    let tangents = Vec::from_iter(mesh.tangents().iter().zip(mesh.normals()).map(unit_tangent));
    let influences = mesh.influences().take(if needs.skinned { vertices } else { 0 });
    let (joints, weights): (Vec<_>, Vec<_>) = influences.map(distinct).unzip();

    let target = |index: usize| {
        let target = mesh.morph_targets().get(index).cloned().unwrap_or_default();
        let mut shifts = target.positions;
        shifts.resize(vertices, Vec3::ZERO);
        let mut turns = |shifts: &[Vec3], has_base: bool| {
            binary.floats(Role::Attribute, if has_base { shifts } else { &[] })
        };
        json!({
            "NORMAL": turns(&target.normals, !mesh.normals().is_empty()),
            "TANGENT": turns(&target.tangents, !tangents.is_empty()),
            "POSITION": binary.floats(Role::Positions, &shifts),
        })
    };
    let targets = Vec::from_iter((0..needs.targets).map(target));
    let primitive = json!({
        "attributes": {
            "POSITION": binary.floats(Role::Positions, mesh.positions()),
            "NORMAL": binary.floats(Role::Attribute, mesh.normals()),
            "TANGENT": binary.floats(Role::Attribute, &tangents),
            "TEXCOORD_0": uvs,
            "TEXCOORD_1": second_uvs,
            "COLOR_0": binary.floats(Role::Attribute, &Vec::from_iter(colors)),
            "JOINTS_0": binary.joints(&joints),
            "WEIGHTS_0": binary.floats(Role::Attribute, &weights),
        },
        "indices": binary.indices(mesh.indices(), vertices),
        "mode": match mesh.topology() {
            Topology::Points => Some(0),
            Topology::Lines => Some(1),
            Topology::Triangles => None,
        },
        "targets": targets,
    });
    (primitive, joints.as_flattened().iter().max().map_or(0, |&last| usize::from(last) + 1))
}

/// One that is already fit is left alone, so that it is stored once.
fn unit_tangent((tangent, normal): (&Vec4, &Vec3)) -> Vec4 {
    let mut direction = tangent.truncate();
    if !direction.is_normalized() {
        direction = direction.try_normalize().unwrap_or_else(|| normal.any_orthonormal_vector());
    }
    direction.extend(if tangent.w < 0.0 { -1.0 } else { 1.0 })
}

/// glTF lets a vertex name a joint only once, and wants joint 0 where there is no weight.
fn distinct(influences: [(u16, f32); 4]) -> ([u16; 4], Vec4) {
    let (mut joints, mut weights) = ([0; 4], Vec4::ZERO);
    for (own, (joint, weight)) in influences.into_iter().enumerate().filter(|it| it.1.1 > 0.0) {
        let place = (0..own).find(|&at| joints[at] == joint && weights[at] > 0.0).unwrap_or(own);
        joints[place] = joint;
        weights[place] += weight;
    }
    (joints, weights.min(Vec4::ONE))
}
