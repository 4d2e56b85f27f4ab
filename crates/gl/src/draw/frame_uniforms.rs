//! A frame's uniform block, laid out as `pl_Frame` in `common.glsl`.

use bytemuck::{Pod, Zeroable};
use pleach_draw::{
    DrawList, LightKind, LightLimits, MAX_LIGHTS, MAX_SHADOW_PASSES, PlacedLight, ShadowPass,
};
use pleach_math::{Mat4, Vec2, Vec4};

use super::MAX_PLAIN_LIGHTS;
use super::projection::{Projection, eye};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct FrameUniforms {
    view_projection: Mat4,
    eye: Vec4,
    ambient_light: Vec4,
    pixel: Vec2,
    depth: Vec2,
    lights_in_view: [i32; 2],
    blended: [i32; 2],
    lights: [Light; MAX_PLAIN_LIGHTS],
    shadow_filter: Vec4,
    shadows: [Shadow; MAX_SHADOW_PASSES],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Shadow {
    matrix: Mat4,
    axis: Vec4,
    lengths: Vec4,
}

/// Every kind of light in one form, so that the shader does not branch.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Light {
    position: Vec4,
    color: Vec4,
    axis: Vec4,
    cone: Vec4,
}

impl FrameUniforms {
    pub(super) fn new(list: &DrawList, projection: &Projection) -> Self {
        let reach = list.lighting.shadow_reach(list.shadow_map_size);
        let spread = (list.lighting.shadow_softness.radians() / 2.0).tan() as f32;
        Self {
            view_projection: projection.matrix,
            eye: eye(&list.camera),
            ambient_light: list.ambient.into(),
            pixel: 2.0 / list.size.as_vec2(),
            depth: projection.depth,
            lights_in_view: [list.lights.len().min(MAX_LIGHTS) as i32; 2],
            blended: blended_instances(list),
            lights: Light::all(list),
            shadow_filter: Vec4::new(reach, spread, 0.0, 0.0),
            shadows: std::array::from_fn(|i| {
                list.shadows.get(i).map_or(Shadow::zeroed(), Shadow::new)
            }),
        }
    }

    /// As much of the block as shaders for these lights declare.
    pub(super) fn bytes(&self, lights: LightLimits) -> &[u8] {
        let unused =
            if lights.has_shadows { 0 } else { size_of::<Vec4>() + size_of_val(&self.shadows) };
        &bytemuck::bytes_of(self)[..size_of::<Self>() - unused]
    }
}

/// The first of the blended batches' instances, and how many follow from there.
fn blended_instances(list: &DrawList) -> [i32; 2] {
    let starts = list.batches[list.blended()].iter().map(|batch| batch.instances.start);
    let first = starts.min().unwrap_or(0);
    [first, (list.instances.len() - first).max(1)].map(|number| number as i32)
}

impl Shadow {
    fn new(&ShadowPass { matrix, texel, rounding, .. }: &ShadowPass) -> Self {
        let axis = -matrix.row(2).truncate().as_dvec3().normalize_or_zero().as_vec3();
        Self { matrix, axis: axis.extend(0.0), lengths: Vec4::new(texel, rounding, 0.0, 0.0) }
    }
}

impl Light {
    /// A cone that lets everything through, and no shadow maps.
    const NO_CONE: Vec4 = Vec4::Y;

    /// What a user's shader finds in the place of a light that is out of view.
    const BLACK: Self =
        Self { position: Vec4::Z, color: Vec4::ZERO, axis: Vec4::NEG_Z, cone: Self::NO_CONE };

    /// The first of a list's lights, and then black ones.
    pub(super) fn all<const N: usize>(list: &DrawList) -> [Self; N] {
        let mut lights = std::array::from_fn(|i| list.lights.get(i).map_or(Self::BLACK, Self::new));
        for (pass, map) in list.shadows.iter().zip(0u8..) {
            // A light's maps are together, so its range starts at the first and grows with each.
            if let Some(Self { cone, .. }) = lights.get_mut(pass.light) {
                cone.z = if cone.w == 0.0 { map.into() } else { cone.z };
                cone.w = (map + 1).into();
            }
        }
        lights
    }

    fn new(&PlacedLight { light, position, direction }: &PlacedLight) -> Self {
        let color = light.color.rgb() * light.intensity;
        let local = |cone| Self {
            position: position.extend(1.0),
            color: color.extend(light.inverse_square.into()),
            axis: direction.extend(light.range.map_or(0.0, f64::recip) as f32),
            cone,
        };
        match light.kind {
            LightKind::Directional => Self {
                position: (-direction).extend(0.0),
                color: color.extend(0.0),
                axis: direction.extend(0.0),
                cone: Self::NO_CONE,
            },
            LightKind::Point | LightKind::Ambient => local(Self::NO_CONE),
            LightKind::Spot { inner, outer } => {
                let [inner, outer] = [inner, outer].map(|angle| angle.radians().cos());
                let scale = 1.0 / (inner - outer).max(1e-6);
                local(Vec4::new(scale as f32, (-outer * scale) as f32, 0.0, 0.0))
            }
        }
    }
}
