//! Which shader variant a draw takes: a table of features, and when each is on.

use pleach_draw::{AlphaMode, DrawList, LightLimits, MapKind, Physical, Shading, UvSet};
use pleach_math::Color;

use super::layer::{Draw, Layer};
use super::{MAX_PLAIN_LIGHTS, PassSetup};
use crate::resources::GeometryKind;
use crate::shaders::{Features, MapSet, Variant};

pub(super) fn variant(draw: &Draw, pass: &PassSetup, list: &DrawList) -> Variant {
    let maps = MapSet::new(draw.maps());
    // The studio or a panorama takes the place of the headlight.
    let has_panorama = list.panorama.is_some() && draw.is_lit();
    let ignores_lights =
        list.environment.is_sole_light && (has_panorama || draw.physical().is_some());
    let has_lights = (draw.is_lit() || draw.is_custom()) && !ignores_lights;
    let lights = if has_lights { pass.lights } else { LightLimits::default() };
    let is_vertex_lit = !has_panorama && is_vertex_lit(draw, lights);
    Variant {
        features: of_pass(draw, pass)
            | geometry(draw, maps)
            | style(draw, list)
            | shading(draw, maps, is_vertex_lit)
            | draw.physical().map_or(Features::empty(), |own| extensions(own, maps, pass))
            | lighting(lights, has_panorama, list)
            | output(draw, maps, is_vertex_lit, pass),
        maps,
        // The built-in formulas go by the grid, whatever the count.
        lights: if has_grid(lights) && !draw.is_custom() { 0 } else { lights.count as u16 },
        influences: if draw.is_posed() { draw.mesh.influences } else { 0 },
    }
}

/// A draw that only marks the stencil must keep all its fragments, and has none to put in order.
fn of_pass(draw: &Draw, pass: &PassSetup) -> Features {
    match draw.layer {
        Layer::CapStencil { .. } => pass.features & (Features::WRITES_DEPTH | Features::ID_BUFFER),
        _ => pass.features,
    }
}

fn geometry(draw: &Draw, maps: MapSet) -> Features {
    let Draw { batch, mesh, .. } = draw;
    let kind = draw.geometry_kind();
    let reads_uvs = !maps.is_empty() || draw.shader().is_some() || draw.is_anisotropic();
    let reads_tangents = maps.contains(MapKind::Normal)
        || maps.contains(MapKind::ClearcoatNormal)
        || draw.is_anisotropic();
    let has_alpha = batch.state.blended || draw.alpha_cutoff().is_some();
    let has_colors = mesh.colors && (!batch.state.highlighted || has_alpha) && draw.ink().is_none();
    let is_patterned = has_colors || maps.contains(MapKind::BaseColor);
    let reads_second_uvs = || draw.maps().any(|(_, texture)| texture.uv_set == UvSet::Second);
    select([
        (Features::STROKES, kind == GeometryKind::Strokes),
        (Features::PULLED, kind == GeometryKind::Strokes || draw.is_mixed()),
        (Features::MIXED, draw.is_mixed()),
        (Features::POINTS, kind == GeometryKind::Points),
        (Features::NORMALS, mesh.normals),
        (Features::UVS, mesh.uvs && reads_uvs),
        (Features::SECOND_UVS, mesh.second_uvs && reads_second_uvs()),
        (Features::TANGENTS, mesh.tangents && reads_tangents),
        (Features::VERTEX_COLORS, has_colors),
        (Features::COLOR_MAPPED, draw.scalar_index().is_some()),
        (Features::HIGHLIGHTED, batch.state.highlighted && is_patterned),
        (Features::POSED, draw.is_posed()),
        (Features::MORPHED, draw.is_posed() && mesh.morphs),
        (Features::DISPLACED, batch.is_displaced()),
        (Features::SECTIONS, !batch.sections.is_empty()),
    ])
}

fn style(draw: &Draw, list: &DrawList) -> Features {
    select([
        (Features::INKED, draw.ink().is_some()),
        (Features::LIFTED, draw.lift(list) > 0.0),
        (Features::DASHED, draw.is_dashed()),
        (Features::SILHOUETTES, draw.layer == Layer::Silhouettes),
        (Features::CAP_OUTLINE, matches!(draw.layer, Layer::CapOutline { .. })),
        (Features::CAP_LINES, draw.has_cap_lines()),
    ])
}

fn shading(draw: &Draw, maps: MapSet, is_vertex_lit: bool) -> Features {
    let Draw { batch, mesh, .. } = draw;
    let reads_normals = draw.is_lit() || draw.is_custom();
    let packs_occlusion = maps.contains(MapKind::Occlusion)
        && draw.map(MapKind::Occlusion) == draw.map(MapKind::MetallicRoughness);
    select([
        (Features::CUSTOM, draw.is_custom()),
        (Features::LIT, draw.is_lit()),
        (Features::BLINN_PHONG, draw.is_lit() && batch.material.shading == Shading::BlinnPhong),
        (Features::PHYSICAL, draw.physical().is_some()),
        (Features::PACKED_OCCLUSION, packs_occlusion),
        (Features::FLAT_NORMALS, draw.is_lit() && draw.is_faceted()),
        (Features::DERIVED_NORMALS, reads_normals && draw.is_posed() && mesh.loses_normals),
        (Features::VERTEX_LIT, is_vertex_lit),
        (Features::TWO_SIDED, reads_normals && draw.is_faces() && draw.is_two_sided()),
    ])
}

fn extensions(physical: &Physical, maps: MapSet, pass: &PassSetup) -> Features {
    let has_volume = pass.has_backdrop && physical.has_volume();
    select([
        (Features::SPECULAR, has_specular(physical, maps)),
        (Features::IOR, physical.ior != 1.5),
        (Features::CLEARCOAT, physical.has_clearcoat()),
        (Features::SHEEN, physical.has_sheen()),
        (Features::IRIDESCENCE, physical.has_iridescence()),
        (Features::ANISOTROPY, physical.has_anisotropy()),
        (Features::TRANSMISSION, pass.has_backdrop && physical.has_transmission()),
        (Features::VOLUME, has_volume),
        (Features::DISPERSION, has_volume && physical.dispersion > 0.0),
    ])
}

fn has_grid(lights: LightLimits) -> bool {
    lights.count > MAX_PLAIN_LIGHTS
}

fn lighting(lights: LightLimits, has_panorama: bool, list: &DrawList) -> Features {
    select([
        (Features::LOCAL_LIGHTS, lights.has_local),
        (Features::CULLED_LIGHTS, lights.varies),
        (Features::SHADOWS, lights.has_shadows),
        (Features::SOFT_SHADOWS, lights.has_shadows && list.lighting.has_soft_shadows()),
        (Features::LIGHT_GRID, has_grid(lights)),
        (Features::PANORAMA, has_panorama),
    ])
}

fn output(draw: &Draw, maps: MapSet, is_vertex_lit: bool, pass: &PassSetup) -> Features {
    let alpha_counts = match draw.batch.material.alpha {
        AlphaMode::Auto | AlphaMode::Blend | AlphaMode::Add => true,
        AlphaMode::Opaque | AlphaMode::Cutout(_) => false,
    };
    // Blending needs linear light, so GL has to encode what comes of it.
    let encodes = pass.encodes_srgb && !draw.is_blended();
    let vertices_know_color = !draw.has_cap_lines() && maps.is_empty() && is_vertex_lit;
    select([
        (Features::CUTOUT, draw.alpha_cutoff().is_some()),
        (Features::GLASS_CASTER, draw.is_glass_caster()),
        (Features::BLENDED, draw.is_blended()),
        (Features::SURFACE_ALPHA, draw.is_blended() && alpha_counts),
        (Features::ADDED, draw.is_blended() && draw.batch.material.alpha == AlphaMode::Add),
        (Features::SHADER_SRGB, encodes),
        (Features::VERTEX_SRGB, encodes && vertices_know_color && draw.has_large_triangles),
        (Features::OPAQUE_DEPTH, pass.has_opaque_depth && draw.is_custom()),
    ])
}

fn has_specular(physical: &Physical, maps: MapSet) -> bool {
    physical.specular != 1.0
        || physical.specular_color != Color::WHITE
        || maps.contains(MapKind::Specular)
        || maps.contains(MapKind::SpecularColor)
}

/// Whether light is the same all over each face, so that working it out once gives the same picture.
fn is_vertex_lit(draw: &Draw, lights: LightLimits) -> bool {
    draw.batch.material.shading == Shading::Lambert
        && draw.is_lit()
        && draw.is_faceted()
        && !(draw.is_two_sided() || draw.mesh.colors || lights.has_local || lights.has_shadows)
        && !has_grid(lights)
        && draw.scalar_index().is_none()
}

fn select<const N: usize>(table: [(Features, bool); N]) -> Features {
    table.into_iter().filter_map(|(feature, on)| on.then_some(feature)).collect()
}
