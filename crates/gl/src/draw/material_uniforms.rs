//! The uniforms that differ between draws, laid out as the GLSL declares them.

use std::array;

use pleach_draw::{DrawList, MAX_SECTIONS, MaterialFactor, MaterialMap, Physical, UvSet};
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
    program.environment.set(device, || environment_rows(list, Mat3::IDENTITY));
    if let Some(physical) = draw.batch.material.as_physical() {
        program.factors.set(device, || factors(physical));
        program.glass.set(device, || [glass(draw, list)]);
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
        // GLSL ES need not have infinities.
        Vec4::from(vector).min(Vec4::splat(1e37))
    })
}

/// `pl_glass` in `backdrop.glsl`.
fn glass(draw: &Draw, list: &DrawList) -> Vec4 {
    // A sky may be far brighter than white. A white background is not: a light of 1 is mapped to 0.88.
    let shows_sky = list.panorama.as_ref().is_some_and(|panorama| panorama.is_background);
    let ceiling = if shows_sky { 0.99 } else { 0.88 };
    let capped = list.instances.get(draw.batch.instances.start).filter(|_| draw.layer.is_square());
    let lengths = capped.map_or([0.0; 3], |solid| solid.rows.map(|row| row.truncate().length()));
    Vec4::new(ceiling, lengths.iter().sum::<f32>() / 3.0, 0.0, 0.0)
}

/// `pl_environment` in `environment.glsl`, for directions that `to_world` turns into the world's.
pub(crate) fn environment_rows(list: &DrawList, to_world: Mat3) -> [Vec4; 3] {
    let upright = Quat::from_rotation_arc(list.environment.up.into(), Vec3::Y);
    let (turn, intensity) = list.panorama.as_ref().map_or((Quat::IDENTITY, 1.0), |panorama| {
        (Quat::from_rotation_y(-panorama.rotation.radians() as f32), panorama.intensity)
    });
    let matrix = Mat3::from_quat(turn * upright) * to_world;
    let color = (list.environment.color.rgb() * intensity).min(Vec3::splat(1e30));
    [0, 1, 2].map(|axis| matrix.row(axis).extend(color[axis]))
}
