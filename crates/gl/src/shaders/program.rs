//! One program that draws meshes, and its uniforms.

use std::sync::Arc;

use bytemuck::cast_slice;
use glow::HasContext;
use pleach_draw::{MAX_SECTIONS, MaterialFactor, MaterialMap, Palette, Shader};
use pleach_math::Vec4;

use super::link::link;
use super::{Variant, source};
use crate::GlError;
use crate::device::Device;
use crate::resources::Owned;

/// Each public field is the uniform `pl_<field>`, which a variant may lack.
pub(crate) struct Program {
    program: Owned<glow::Program>,
    pub material: UniformArray<4>,
    pub map_transforms: UniformArray<{ 2 * MaterialMap::ALL.len() }>,
    pub factors: UniformArray<{ MaterialFactor::ALL.len() }>,
    pub environment: UniformArray<3>,
    pub glass: UniformArray<1>,
    pub sections: UniformArray<MAX_SECTIONS>,
    pub style: UniformArray<4>,
    pub color_map: UniformArray<{ 2 + Palette::MAX_COLORS }>,
    pub packing: Option<glow::UniformLocation>,
    pub pose: Option<glow::UniformLocation>,
    pub first_instance: Option<glow::UniformLocation>,
    user_uniforms: Vec<(Option<glow::UniformLocation>, glow::ActiveUniform)>,
}

/// An array of `vec4`s, which is set only when it changes.
pub(crate) struct UniformArray<const N: usize> {
    location: Option<glow::UniformLocation>,
    held: Option<[Vec4; N]>,
}

impl<const N: usize> UniformArray<N> {
    fn new(location: Option<glow::UniformLocation>) -> Self {
        Self { location, held: None }
    }

    /// Works the value out and sets it, if the program has this uniform. It must be in use.
    pub(crate) fn set(&mut self, device: &Device, value: impl FnOnce() -> [Vec4; N]) {
        let Some(location) = &self.location else { return };
        let value = value();
        if self.held.replace(value) != Some(value) {
            // SAFETY: GL reads the slice within its length.
            unsafe { device.uniform_4_f32_slice(Some(location), cast_slice(&value)) };
        }
    }
}

impl Program {
    /// Builds a program, and leaves it in use.
    pub(super) fn new(
        device: &Arc<Device>,
        variant: Variant,
        shader: Option<&Shader>,
    ) -> Result<Self, GlError> {
        let vertex = source::vertex(variant, shader);
        let program = link(device, vertex, source::fragment(variant, shader))?;
        let name = program.name();
        // SAFETY: see `Device`.
        unsafe {
            let user_uniforms = (0..device.get_active_uniforms(name))
                .filter_map(|index| device.get_active_uniform(name, index))
                .filter(|uniform| !uniform.name.starts_with("pl_"))
                .map(|uniform| (device.get_uniform_location(name, &uniform.name), uniform))
                .collect();
            let locate =
                |uniform: &str| device.get_uniform_location(name, &format!("pl_{uniform}"));
            Ok(Self {
                program,
                material: UniformArray::new(locate("material")),
                map_transforms: UniformArray::new(locate("map_transforms")),
                factors: UniformArray::new(locate("factors")),
                environment: UniformArray::new(locate("environment")),
                glass: UniformArray::new(locate("glass")),
                sections: UniformArray::new(locate("sections")),
                style: UniformArray::new(locate("style")),
                color_map: UniformArray::new(locate("color_map")),
                packing: locate("packing"),
                pose: locate("pose"),
                first_instance: locate("first_instance"),
                user_uniforms,
            })
        }
    }

    pub(crate) fn name(&self) -> glow::Program {
        self.program.name()
    }

    /// Sets every uniform of the user's, since materials with the same text share a program. It must
    /// be in use.
    pub(crate) fn set_user_uniforms(&self, device: &Device, shader: &Shader) {
        for (location, uniform) in &self.user_uniforms {
            let given = shader.uniforms.iter().find(|(name, _)| **name == *uniform.name);
            let [x, y, z, w] = given.map_or([0.0; 4], |(_, value)| value.to_array());
            let location = location.as_ref();
            // SAFETY: see `Device`.
            unsafe {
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
