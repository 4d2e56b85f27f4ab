//! A picture's constants, laid out as `pl_Frame` in `common.glsl`.

use bytemuck::{Pod, Zeroable};
use pleach_draw::{DrawList, LightKind, MAX_LIGHTS, MAX_SHADOW_PASSES, PlacedLight};
use pleach_math::{Mat4, Vec2, Vec4};

use super::projection::{Projection, eye};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Frame {
    view_projection: Mat4,
    eye: Vec4,
    ambient_light: Vec4,
    pixel: Vec2,
    depth: Vec2,
    lights: [Light; MAX_LIGHTS],
    shadows: [Shadow; MAX_SHADOW_PASSES],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Shadow {
    matrix: Mat4,
    texel: Vec4,
}

/// Every kind of light in one form, so that the shader does not branch.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Light {
    position: Vec4,
    color: Vec4,
    axis: Vec4,
    cone: Vec4,
}

impl Frame {
    pub(crate) fn new(list: &DrawList, projection: &Projection) -> Self {
        let mut frame = Self {
            view_projection: projection.matrix,
            eye: eye(&list.camera),
            ambient_light: list.ambient.into(),
            pixel: 2.0 / list.size.as_vec2(),
            depth: projection.written_depth.unwrap_or_default(),
            lights: std::array::from_fn(|i| list.lights.get(i).map_or(Light::zeroed(), Light::new)),
            shadows: Zeroable::zeroed(),
        };
        for ((pass, shadow), map) in list.shadows.iter().zip(&mut frame.shadows).zip(0u8..) {
            *shadow = Shadow { matrix: pass.matrix, texel: Vec4::splat(pass.texel) };
            if let Some(Light { cone, .. }) = frame.lights.get_mut(pass.light) {
                cone.z = if cone.w == 0.0 { map.into() } else { cone.z };
                cone.w = (map + 1).into();
            }
        }
        frame
    }

    /// As much of the block as the list's shaders declare.
    pub(crate) fn bytes(&self, list: &DrawList) -> &[u8] {
        let unused = if list.shadows.is_empty() { size_of_val(&self.shadows) } else { 0 };
        &bytemuck::bytes_of(self)[..size_of::<Self>() - unused]
    }
}

impl Light {
    fn new(&PlacedLight { light, position, direction }: &PlacedLight) -> Self {
        let color = light.color.rgb() * light.intensity;
        let cone = match light.kind {
            LightKind::Spot { inner, outer } => {
                let [inner, outer] = [inner, outer].map(|angle| angle.radians().cos());
                let scale = 1.0 / (inner - outer).max(1e-6);
                Vec4::new(scale as f32, (-outer * scale) as f32, 0.0, 0.0)
            }
            _ => Vec4::Y,
        };
        if light.kind == LightKind::Directional {
            let position = (-direction).extend(0.0);
            return Self { position, color: color.extend(0.0), axis: direction.extend(0.0), cone };
        }
        Self {
            position: position.extend(1.0),
            color: color.extend(light.inverse_square.into()),
            axis: direction.extend(light.range.map_or(0.0, f64::recip) as f32),
            cone,
        }
    }
}
