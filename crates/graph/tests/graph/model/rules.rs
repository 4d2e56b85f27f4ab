//! The rules of transforms and inheritance, stated as directly as they can be.

use pleach_graph::{Appearance, Fill, JointKind, Local, Material, Part, Texture};
use pleach_math::{Color, DMat4, Trs};

pub(super) fn matrix(local: &Local) -> DMat4 {
    let shift = DMat4::from_translation;
    let turn_and_scale =
        |trs: &Trs| DMat4::from_quat(trs.rotation.as_dquat()) * DMat4::from_scale(trs.scale.into());
    match local {
        Local::Trs(trs) => shift(trs.translation) * turn_and_scale(trs),
        Local::Pivoted { trs, pivot } => {
            shift(trs.translation + pivot) * turn_and_scale(trs) * shift(-*pivot)
        }
        Local::Translation(offset) => shift(*offset),
        Local::Rotation { angle, axis } => {
            DMat4::from_axis_angle(axis.normalize(), angle.radians())
        }
        Local::Scale(scale) => DMat4::from_scale(scale.as_dvec3()),
        Local::Matrix(transform) => transform.to_matrix(),
        Local::Joint(joint) => {
            let limits = joint.limits.clone().unwrap_or(f64::MIN..=f64::MAX);
            let value = joint.value.clamp(*limits.start(), *limits.end());
            matrix(&Local::Trs(joint.rest))
                * match joint.kind {
                    JointKind::Hinge => DMat4::from_axis_angle(joint.axis.normalize(), value),
                    JointKind::Slider => shift(joint.axis.normalize() * value),
                }
        }
    }
}

/// What one node of a path says, and what the path that ends there says.
pub(super) struct Level<'a> {
    pub(super) node: &'a Appearance,
    pub(super) path: &'a Appearance,
}

#[derive(Debug, PartialEq)]
pub(super) struct Paint {
    pub(super) color: Color,
    pub(super) material: Material,
    pub(super) texture: Option<Texture>,
    pub(super) opacity: f32,
    pub(super) fill: Fill,
}

struct Voice<'a> {
    says: &'a Appearance,
    /// Greater further from the root. A path speaks after its node, and a part last.
    depth: usize,
    insists: bool,
}

/// Everything that has a say, from strongest to weakest.
fn voices<'a>(levels: &[Level<'a>], part: &'a Appearance) -> Vec<Voice<'a>> {
    let path = |i: usize| Voice { says: levels[i].path, depth: 2 * i + 1, insists: true };
    let node =
        |i: usize| Voice { says: levels[i].node, depth: 2 * i, insists: levels[i].node.overrides };
    let last = levels.len() - 1;
    let paths = (0..=last).rev().map(path);
    let overrides = (0..=last).map(node).filter(|voice| voice.insists);
    let part = Voice { says: part, depth: usize::MAX, insists: false };
    let ancestors = (0..last).rev().map(node);
    paths.chain(overrides).chain([node(last), part]).chain(ancestors).collect()
}

pub(super) fn paint(levels: &[Level<'_>], part: Option<&Part>, weight: f32) -> Paint {
    let part = Appearance {
        material: part.and_then(|part| part.material.clone()),
        ..Appearance::default()
    };
    let voices = voices(levels, &part);
    let says = || voices.iter().map(|voice| voice.says);
    let by_material = says().position(|says| says.material.is_some()).unwrap_or(usize::MAX);
    let by_texture = says().position(|says| says.texture.is_some()).unwrap_or(usize::MAX);
    let material = says().find_map(|says| says.material.as_deref().cloned()).unwrap_or_default();

    let texture = says().find_map(|says| says.texture.as_deref().cloned());
    let texture = match &material.texture {
        Some(own) if by_material < by_texture => Some(own.clone()),
        _ => texture,
    };

    // A texture replaces the weaker colours above it.
    let is_replaced =
        |rank: usize| rank > by_texture && voices[rank].depth < voices[by_texture].depth;
    let color = voices.iter().enumerate().find_map(|(rank, voice)| {
        let color = voice.says.color.or((rank == by_material).then_some(material.diffuse))?;
        let silences_the_rest = voice.insists || rank == by_material;
        if is_replaced(rank) { silences_the_rest.then_some(Color::WHITE) } else { Some(color) }
    });
    Paint {
        color: color.unwrap_or(if texture.is_some() { Color::WHITE } else { Color::LIGHT_GREY }),
        material,
        texture,
        opacity: says().find_map(|says| says.opacity).unwrap_or(1.0) * weight,
        fill: says().find_map(|says| says.fill).unwrap_or_default(),
    }
}

pub(super) fn is_shown(levels: &[Level<'_>]) -> bool {
    let by_path = levels.iter().rev().find_map(|level| level.path.visible);
    by_path.unwrap_or(levels.iter().all(|level| level.node.visible != Some(false)))
}
