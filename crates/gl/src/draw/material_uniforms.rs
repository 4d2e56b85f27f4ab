//! The uniforms that differ between draws, laid out as the GLSL declares them.

use std::array;

use pleach_draw::{
    DrawList, Environment, MAX_SECTIONS, MaterialFactor, MaterialMap, Physical, UvSet,
};
use pleach_math::{Color, Mat3, Quat, Vec3, Vec4};

use super::layer::{Draw, Layer, StencilOp};
use super::pipeline::Pipeline;
use crate::device::Device;
use crate::shaders::Program;

/// Sets those that `program` has. It must be in use.
pub(super) fn set(
    device: &Device,
    program: &mut Program,
    draw: &Draw,
    pipeline: &Pipeline,
    list: &DrawList,
) {
    program.material.set(device, || material(draw, pipeline, list));
    program.map_transforms.set(device, || map_transforms(draw));
    program.style.set(device, || draw.style_uniforms(list));
    program.color_map.set(device, || draw.color_map_uniforms());
    program.sections.set(device, || sections(draw, list));
    if let Some(physical) = draw.physical() {
        program.factors.set(device, || factors(physical));
        program.environment.set(device, || environment(&list.environment));
    }
    if let Some(shader) = draw.shader() {
        program.set_user_uniforms(device, shader);
    }
}

/// `pl_material` in `common.glsl`.
fn material(draw: &Draw, pipeline: &Pipeline, list: &DrawList) -> [Vec4; 4] {
    let material = &*draw.batch.material;
    let is_inked = draw.ink().is_some();
    let emissive = if is_inked { Color::BLACK } else { material.emissive };
    let own_or_share = |own: Option<Color>, share: f32| match own {
        Some(own) if !draw.batch.state.recolored && !is_inked => own.rgb().extend(0.0),
        _ => Vec4::W * share,
    };
    let cutoff = draw.alpha_cutoff().unwrap_or(0.0);
    let handedness = if pipeline.mirrored { -1.0 } else { 1.0 };
    [
        own_or_share(material.ambient, 1.0),
        own_or_share(material.specular, 0.25),
        emissive.rgb().extend(material.shininess),
        Vec4::new(cutoff, draw.line_width(list), handedness, pipeline.slope_bias),
    ]
}

/// `pl_map_transforms` in `maps.glsl`.
fn map_transforms(draw: &Draw) -> [Vec4; 2 * MaterialMap::ALL.len()] {
    let mut rows = [Vec4::ZERO; _];
    for (map, texture) in draw.maps() {
        let matrix = Mat3::from(texture.uv_transform);
        let uv_set = f32::from(texture.uv_set == UvSet::Second);
        rows[2 * map.kind as usize] = matrix.row(0).extend(uv_set);
        rows[2 * map.kind as usize + 1] = matrix.row(1).extend(uv_set);
    }
    rows
}

/// The planes that cut this layer. The rest of the array keeps everything.
fn sections(draw: &Draw, list: &DrawList) -> [Vec4; MAX_SECTIONS] {
    let planes = &list.sections[draw.batch.sections.clone()];
    let cuts = |index| match draw.layer {
        Layer::CapStencil { op: StencilOp::Claim, .. } => false,
        Layer::CapStencil { plane, .. } => index == plane,
        Layer::Cap { plane, .. } | Layer::CapOutline { plane } => index != plane,
        _ => true,
    };
    array::from_fn(|i| planes.get(i).copied().filter(|_| cuts(i)).unwrap_or(Vec4::W))
}

fn factors(physical: &Physical) -> [Vec4; MaterialFactor::ALL.len()] {
    array::from_fn(|index| {
        let components = MaterialFactor::ALL[index].get(physical);
        let mut vector = [0.0; 4];
        vector[..components.len()].copy_from_slice(components);
        vector.into()
    })
}

/// `pl_environment` in `physical.glsl`.
fn environment(environment: &Environment) -> [Vec4; 3] {
    let to_studio = Mat3::from_quat(Quat::from_rotation_arc(environment.up.into(), Vec3::Y));
    [0, 1, 2].map(|axis| to_studio.row(axis).extend(environment.color.rgb()[axis]))
}
