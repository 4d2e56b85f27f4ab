//! A mesh's vertices as a glTF primitive, brought within glTF's rules.

use pleach_math::{Vec2, Vec3, Vec4};
use pleach_mesh::{CustomAttribute, Mesh, Topology};

use super::{Binary, Role};
use crate::gltf::index::{Index, Whole};
use crate::gltf::schema::{Accessor, Attributes, Primitive, mode};

/// What a node's other parts and a material ask of a primitive.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Needs {
    pub uv_sets: usize,
    pub targets: usize,
    pub skinned: bool,
}

/// A primitive with no material yet, and how many joints it names. Attributes that are needed but
/// missing are made up.
pub(super) fn primitive(mesh: &Mesh, needs: Needs, binary: &mut Binary) -> (Primitive, usize) {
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
        present([
            ("NORMAL", turns(&target.normals, !mesh.normals().is_empty())),
            ("TANGENT", turns(&target.tangents, !tangents.is_empty())),
            ("POSITION", binary.floats(Role::Positions, &shifts)),
        ])
    };
    let targets = Vec::from_iter((0..needs.targets).map(target));
    let mut attributes = present([
        ("POSITION", binary.floats(Role::Positions, mesh.positions())),
        ("NORMAL", binary.floats(Role::Attribute, mesh.normals())),
        ("TANGENT", binary.floats(Role::Attribute, &tangents)),
        ("TEXCOORD_0", uvs),
        ("TEXCOORD_1", second_uvs),
        ("COLOR_0", binary.floats(Role::Attribute, &Vec::from_iter(colors))),
        ("JOINTS_0", binary.joints(&joints)),
        ("WEIGHTS_0", binary.floats(Role::Attribute, &weights)),
    ]);
    add_custom(mesh.custom_attributes(), &mut attributes, binary);
    let primitive = Primitive {
        attributes,
        indices: binary.indices(mesh.indices(), vertices),
        mode: match mesh.topology() {
            Topology::Points => Some(Whole(mode::POINTS)),
            Topology::Lines => Some(Whole(mode::LINES)),
            Topology::Triangles => None,
        },
        targets,
        ..Primitive::default()
    };
    (primitive, joints.as_flattened().iter().max().map_or(0, |&last| usize::from(last) + 1))
}

fn present<const N: usize>(attributes: [(&str, Option<Index<Accessor>>); N]) -> Attributes {
    attributes.into_iter().filter_map(|(name, accessor)| Some((name.into(), accessor?))).collect()
}

/// glTF numbers sets of UVs and colours with no gaps, and starts any other name with an underscore.
fn add_custom(custom: &[CustomAttribute], attributes: &mut Attributes, binary: &mut Binary) {
    let count = |prefix| attributes.keys().filter(|name| name.starts_with(prefix)).count();
    let mut uv_sets = count("TEXCOORD_")..;
    // A first set of colours would be drawn.
    let mut color_sets = (count("COLOR_") > 0).then_some(1..);
    for attribute in custom {
        let CustomAttribute { name, width, .. } = attribute;
        let numbered = match name.split_once('_').filter(|(_, set)| set.parse::<u32>().is_ok()) {
            Some((kind @ "TEXCOORD", _)) if *width == 2 => uv_sets.next().map(|set| (kind, set)),
            Some((kind @ "COLOR", _)) if *width > 2 => {
                color_sets.as_mut().and_then(Iterator::next).map(|set: usize| (kind, set))
            }
            _ => None,
        };
        let mut name = numbered.map_or_else(|| name.clone(), |(kind, set)| format!("{kind}_{set}"));
        while numbered.is_none() && (!name.starts_with('_') || attributes.contains_key(&name)) {
            name.insert(0, '_');
        }
        attributes.extend(binary.custom(attribute).map(|accessor| (name, accessor)));
    }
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
        let lane = (0..own).find(|&at| joints[at] == joint && weights[at] > 0.0).unwrap_or(own);
        joints[lane] = joint;
        weights[lane] += weight;
    }
    (joints, weights.min(Vec4::ONE))
}
