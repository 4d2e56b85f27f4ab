//! The holes that alpha cuts in a surface, which picks pass through.

use pleach_graph::{AlphaMode, Filter, Shading, Surface, Texture, UvSet, Wrap};
use pleach_math::{DVec3, Vec2};
use pleach_mesh::Mesh;

use crate::shape::vertices;

/// Whether a surface is cut out at a point of a triangle, given by the share of each corner in it.
/// What a shader of the user's cuts out is not known.
pub(super) fn is_hole(surface: &Surface<'_>, mesh: &Mesh, triangle: u32, weights: DVec3) -> bool {
    let AlphaMode::Cutout(threshold) = surface.material.alpha else { return false };
    if matches!(surface.material.shading, Shading::Custom(_)) {
        return false;
    }
    let corners = || vertices(mesh, triangle).into_iter().zip(weights.as_vec3().to_array());
    let mut alpha = surface.color.a;
    if !mesh.colors().is_empty() {
        alpha *= corners().map(|(vertex, share)| mesh.colors()[vertex].a * share).sum::<f32>();
    }
    if let Some(texture) = surface.texture {
        let uses_second = texture.uv_set == UvSet::Second && !mesh.second_uvs().is_empty();
        let uvs = if uses_second { mesh.second_uvs() } else { mesh.uvs() };
        let uv = corners().filter_map(|(vertex, share)| Some(*uvs.get(vertex)? * share)).sum();
        alpha *= alpha_at(texture, uv);
    }
    alpha < threshold
}

/// As the texture is sampled from near by.
fn alpha_at(texture: &Texture, uv: Vec2) -> f32 {
    let (pixels, _) = texture.image.pixels();
    let size = pixels.size().as_i64vec2();
    let texel = |at: Vec2| {
        let [x, y] =
            [0, 1].map(|axis| wrapped(at[axis] as i64, size[axis], texture.sampler.wrap[axis]));
        f32::from(pixels.rgba()[4 * (y * size.x + x) as usize + 3]) / 255.0
    };
    let at = texture.uv_transform.transform_point2(uv) * size.as_vec2();
    if texture.sampler.magnify == Filter::Nearest {
        return texel(at.floor());
    }
    let corner = (at - 0.5).floor();
    let share = at - 0.5 - corner;
    let row = |start: Vec2| texel(start) * (1.0 - share.x) + texel(start + Vec2::X) * share.x;
    row(corner) * (1.0 - share.y) + row(corner + Vec2::Y) * share.y
}

fn wrapped(index: i64, count: i64, wrap: Wrap) -> i64 {
    match wrap {
        Wrap::Repeat => index.rem_euclid(count),
        Wrap::Clamp => index.clamp(0, count - 1),
        Wrap::Mirror => {
            let index = index.rem_euclid(2 * count);
            index.min(2 * count - 1 - index)
        }
    }
}
