//! The constants of physically based shading, laid out as `pl_physical` in `physical.glsl`.

use pleach_draw::{Environment, Physical, Texture, UvSet};
use pleach_math::{Mat3, Quat, Vec3, Vec4};

pub(super) fn constants(physical: &Physical, environment: &Environment) -> [Vec4; 12] {
    let Physical { metallic, roughness, normal_scale, occlusion_strength, .. } = *physical;
    let to_studio = Mat3::from_quat(Quat::from_rotation_arc(environment.up.into(), Vec3::Y));
    let studio = [0, 1, 2].map(|axis| to_studio.row(axis).extend(environment.color.rgb()[axis]));
    let mut constants = [Vec4::new(metallic, roughness, normal_scale, occlusion_strength); 12];
    constants[1..4].copy_from_slice(&studio);
    constants[4..].copy_from_slice(physical.maps().map(uv_rows).as_flattened());
    constants
}

/// The rows of a texture's UV transform, with its UV set in w.
pub(super) fn uv_rows(texture: Option<&Texture>) -> [Vec4; 2] {
    let matrix = texture.map_or(Mat3::IDENTITY, |texture| texture.uv_transform.into());
    let is_second = texture.is_some_and(|texture| texture.uv_set == UvSet::Second);
    [0, 1].map(|row| matrix.row(row).extend(is_second.into()))
}
