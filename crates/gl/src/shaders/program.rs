//! One program that draws meshes, and its uniforms.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable, cast_slice};
use glow::HasContext;
use pleach_draw::{MAX_SECTIONS, Shader};
use pleach_math::{Vec3, Vec4};

use super::{Feature, SRGB, Source, Variant, link};
use crate::GlError;
use crate::device::Device;
use crate::resources::{Owned, Unit};

const COMMON: &str = include_str!("../glsl/common.glsl");
const LIGHTING: &str = include_str!("../glsl/lighting.glsl");
const SHADOWS: &str = include_str!("../glsl/shadows.glsl");
const VARYINGS: &str = include_str!("../glsl/varyings.glsl");
const STUDIO: &str = include_str!("../glsl/studio.glsl");
const PHYSICAL: &str = include_str!("../glsl/physical.glsl");
const POSE: &str = include_str!("../glsl/pose.glsl");
const VERTEX: &str = include_str!("../glsl/vertex.glsl");
const FRAGMENT: &str = include_str!("../glsl/fragment.glsl");

/// A batch's constants: `pl_style` in `common.glsl`.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Style {
    /// A fixed colour, and the share of the base colour to add to it.
    pub ambient: Vec4,
    /// Likewise.
    pub specular: Vec4,
    pub emissive: Vec3,
    pub shininess: f32,
    pub u_row: Vec3,
    pub cutoff: f32,
    pub v_row: Vec3,
    /// In physical pixels.
    pub line_width: f32,
    /// -1 for mirrored instances, and 1 otherwise.
    pub handedness: f32,
    /// How far faces stand back from their edges, in pixels' worth of their slope.
    pub setback: f32,
    /// 1 if the texture is laid by the second set of UVs.
    pub uv_set: f32,
    pub padding: f32,
}

pub(crate) struct Program {
    program: Owned<glow::Program>,
    style: Option<glow::UniformLocation>,
    sections: Option<glow::UniformLocation>,
    physical: Option<glow::UniformLocation>,
    pub pose: Option<glow::UniformLocation>,
    pub first_instance: Option<glow::UniformLocation>,
    /// The style that the program holds now.
    held: Option<Style>,
    user_uniforms: Vec<(glow::ActiveUniform, Option<glow::UniformLocation>)>,
}

impl Program {
    /// Builds a program, and leaves it in use.
    pub(super) fn new(
        device: &Arc<Device>,
        variant: Variant,
        shader: Option<&Shader>,
    ) -> Result<Self, GlError> {
        let defines = variant.defines();
        let vertex = Source {
            parts: &[&defines, COMMON, SRGB, SHADOWS, LIGHTING, POSE, VERTEX],
            user: shader.and_then(|shader| shader.vertex.as_deref()),
        };
        let fragment = Source {
            parts: &[
                &defines, COMMON, SRGB, VARYINGS, SHADOWS, LIGHTING, STUDIO, PHYSICAL, FRAGMENT,
            ],
            user: shader.filter(|_| variant.has(Feature::Custom)).map(|shader| &*shader.fragment),
        };
        let program = link(device, vertex, fragment)?;
        let name = program.name();
        // SAFETY: see `Device`.
        unsafe {
            let locate = |uniform: &str| device.get_uniform_location(name, uniform);
            let user_uniforms = (0..device.get_active_uniforms(name))
                .filter_map(|index| device.get_active_uniform(name, index))
                .filter(|uniform| !uniform.name.starts_with("pl_"))
                .map(|uniform| (locate(&uniform.name), uniform))
                .map(|(location, uniform)| (uniform, location))
                .collect();
            let (style, sections) = (locate("pl_style"), locate("pl_sections"));
            let (physical, pose) = (locate("pl_physical"), locate("pl_pose"));
            let first_instance = locate("pl_first_instance");
            device.use_program(Some(name));
            for (unit, sampler) in Unit::ALL {
                device.uniform_1_i32(locate(sampler).as_ref(), unit as i32);
            }
            Ok(Self {
                program,
                style,
                sections,
                physical,
                pose,
                first_instance,
                held: None,
                user_uniforms,
            })
        }
    }

    pub(crate) fn name(&self) -> glow::Program {
        self.program.name()
    }

    /// Sets the constants of physically based shading. The program must be in use.
    pub(crate) fn set_physical(&self, device: &Device, constants: &[Vec4; 12]) {
        // SAFETY: GL reads the slice within its length.
        unsafe { device.uniform_4_f32_slice(self.physical.as_ref(), cast_slice(constants)) };
    }

    /// Sets the uniforms. The program must be in use.
    pub(crate) fn set(
        &mut self,
        device: &Device,
        style: Style,
        sections: &[Vec4; MAX_SECTIONS],
        shader: Option<&Shader>,
    ) {
        // SAFETY: GL reads each slice within its length.
        unsafe {
            if self.held.replace(style) != Some(style) {
                device.uniform_4_f32_slice(self.style.as_ref(), cast_slice(&[style]));
            }
            device.uniform_4_f32_slice(self.sections.as_ref(), cast_slice(sections));
            // Materials with the same text share a program, so each sets every uniform.
            for (uniform, location) in &self.user_uniforms {
                let mut given = shader.iter().flat_map(|shader| &shader.uniforms);
                let value = given.find(|(name, _)| **name == *uniform.name);
                let [x, y, z, w] = value.map_or([0.0; 4], |(_, value)| value.to_array());
                let location = location.as_ref();
                match uniform.utype {
                    glow::FLOAT | glow::BOOL => device.uniform_1_f32(location, x),
                    glow::FLOAT_VEC2 => device.uniform_2_f32(location, x, y),
                    glow::FLOAT_VEC3 => device.uniform_3_f32(location, x, y, z),
                    glow::FLOAT_VEC4 => device.uniform_4_f32(location, x, y, z, w),
                    glow::INT => device.uniform_1_i32(location, x as i32),
                    _ => {}
                }
            }
        }
    }
}
