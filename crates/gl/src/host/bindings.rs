//! The objects that the host has bound wherever we bind our own.

use glow::HasContext;

use crate::device::Device;
use crate::resources::Unit;

pub(super) struct Bindings {
    draw_framebuffer: Option<glow::Framebuffer>,
    read_framebuffer: Option<glow::Framebuffer>,
    renderbuffer: Option<glow::Renderbuffer>,
    program: Option<glow::Program>,
    vertex_array: Option<glow::VertexArray>,
    buffers: [(u32, Option<glow::Buffer>); 3],
    /// The buffer, offset and size at uniform block binding 0.
    block: [i32; 3],
    active_texture: u32,
    units: [(Option<glow::Texture>, Option<glow::Sampler>); Unit::ALL.len()],
}

impl Bindings {
    /// Reads the bindings, and leaves unit 0 active and no unpack buffer bound.
    pub(super) fn take(device: &Device) -> Self {
        let buffers = [
            (glow::ARRAY_BUFFER, glow::ARRAY_BUFFER_BINDING),
            (glow::UNIFORM_BUFFER, glow::UNIFORM_BUFFER_BINDING),
            (glow::PIXEL_UNPACK_BUFFER, glow::PIXEL_UNPACK_BUFFER_BINDING),
        ];
        let block =
            [glow::UNIFORM_BUFFER_BINDING, glow::UNIFORM_BUFFER_START, glow::UNIFORM_BUFFER_SIZE];
        // SAFETY: each of these parameters is one number.
        unsafe {
            let bindings = Self {
                draw_framebuffer: device.get_parameter_framebuffer(glow::DRAW_FRAMEBUFFER_BINDING),
                read_framebuffer: device.get_parameter_framebuffer(glow::READ_FRAMEBUFFER_BINDING),
                renderbuffer: device.get_parameter_renderbuffer(glow::RENDERBUFFER_BINDING),
                program: device.get_parameter_program(glow::CURRENT_PROGRAM),
                vertex_array: device.get_parameter_vertex_array(glow::VERTEX_ARRAY_BINDING),
                buffers: buffers.map(|(target, name)| (target, device.get_parameter_buffer(name))),
                block: block.map(|name| device.get_parameter_indexed_i32(name, 0)),
                active_texture: device.get_parameter_i32(glow::ACTIVE_TEXTURE) as u32,
                units: Unit::ALL.map(|(unit, _)| {
                    device.active_texture(glow::TEXTURE0 + unit as u32);
                    let texture = device.get_parameter_texture(unit.target().1);
                    (texture, device.get_parameter_sampler(glow::SAMPLER_BINDING))
                }),
            };
            device.active_texture(glow::TEXTURE0);
            device.bind_buffer(glow::PIXEL_UNPACK_BUFFER, None);
            bindings
        }
    }

    pub(super) fn restore(&self, device: &Device) {
        let [block, offset, size] = self.block;
        let block = std::num::NonZero::new(block as u32).map(glow::NativeBuffer);
        // SAFETY: see `Device`.
        unsafe {
            device.bind_framebuffer(glow::DRAW_FRAMEBUFFER, self.draw_framebuffer);
            device.bind_framebuffer(glow::READ_FRAMEBUFFER, self.read_framebuffer);
            device.bind_renderbuffer(glow::RENDERBUFFER, self.renderbuffer);
            // A program that the host deleted while it was in use went when we replaced it.
            device.use_program(self.program.filter(|&program| device.is_program(program)));
            device.bind_vertex_array(self.vertex_array);
            match size {
                0 => device.bind_buffer_base(glow::UNIFORM_BUFFER, 0, block),
                _ => device.bind_buffer_range(glow::UNIFORM_BUFFER, 0, block, offset, size),
            }
            for (target, buffer) in self.buffers {
                device.bind_buffer(target, buffer);
            }
            for ((unit, _), (texture, sampler)) in Unit::ALL.into_iter().zip(self.units) {
                device.active_texture(glow::TEXTURE0 + unit as u32);
                device.bind_texture(unit.target().0, texture);
                device.bind_sampler(unit as u32, sampler);
            }
            device.active_texture(self.active_texture);
        }
    }
}
