//! The objects that the host has bound wherever we bind our own.

use glow::HasContext;

use crate::device::Device;
use crate::resources::Unit;

/// Each buffer target, and the parameter that says what is bound to it.
const BUFFER_TARGETS: [(u32, u32); 3] = [
    (glow::ARRAY_BUFFER, glow::ARRAY_BUFFER_BINDING),
    (glow::UNIFORM_BUFFER, glow::UNIFORM_BUFFER_BINDING),
    (glow::PIXEL_UNPACK_BUFFER, glow::PIXEL_UNPACK_BUFFER_BINDING),
];

/// On the web, glow panics when it is asked for a binding that is empty.
pub(super) const CAN_READ_BINDINGS: bool = !cfg!(target_family = "wasm");

/// The buffer that a query has given the number of. WebGL's have none.
pub(super) fn buffer_named(number: i32) -> Option<glow::Buffer> {
    cfg_select! {
        target_family = "wasm" => { _ = number; None }
        _ => { std::num::NonZero::new(number as u32).map(glow::NativeBuffer) }
    }
}

/// The default is what a new context has.
#[derive(Default)]
pub(super) struct Bindings {
    draw_framebuffer: Option<glow::Framebuffer>,
    read_framebuffer: Option<glow::Framebuffer>,
    renderbuffer: Option<glow::Renderbuffer>,
    program: Option<glow::Program>,
    vertex_array: Option<glow::VertexArray>,
    buffers: [Option<glow::Buffer>; BUFFER_TARGETS.len()],
    /// The buffer, offset and size at uniform block binding 0.
    block: [i32; 3],
    active_unit: u32,
    units: [(Option<glow::Texture>, Option<glow::Sampler>); Unit::COUNT],
    /// On unit 0, where shaders read samples.
    multisampled_texture: Option<glow::Texture>,
}

impl Bindings {
    /// Reads the bindings, and leaves unit 0 active.
    pub(super) fn read(device: &Device) -> Self {
        if !CAN_READ_BINDINGS {
            return Self::default();
        }
        let block =
            [glow::UNIFORM_BUFFER_BINDING, glow::UNIFORM_BUFFER_START, glow::UNIFORM_BUFFER_SIZE];
        // SAFETY: each of these parameters is one number.
        unsafe {
            let mut bindings = Self {
                draw_framebuffer: device.get_parameter_framebuffer(glow::DRAW_FRAMEBUFFER_BINDING),
                read_framebuffer: device.get_parameter_framebuffer(glow::READ_FRAMEBUFFER_BINDING),
                renderbuffer: device.get_parameter_renderbuffer(glow::RENDERBUFFER_BINDING),
                program: device.get_parameter_program(glow::CURRENT_PROGRAM),
                vertex_array: device.get_parameter_vertex_array(glow::VERTEX_ARRAY_BINDING),
                buffers: BUFFER_TARGETS.map(|(_, binding)| device.get_parameter_buffer(binding)),
                block: block.map(|name| device.get_parameter_indexed_i32(name, 0)),
                active_unit: device.get_parameter_i32(glow::ACTIVE_TEXTURE) as u32 - glow::TEXTURE0,
                ..Self::default()
            };
            for (unit, (texture, sampler)) in Unit::all().zip(&mut bindings.units) {
                device.active_texture(glow::TEXTURE0 + unit.index());
                *texture = device.get_parameter_texture(unit.binding_parameter());
                *sampler = device.get_parameter_sampler(glow::SAMPLER_BINDING);
            }
            device.active_texture(glow::TEXTURE0);
            if device.reads_samples() {
                bindings.multisampled_texture =
                    device.get_parameter_texture(glow::TEXTURE_BINDING_2D_MULTISAMPLE);
            }
            bindings
        }
    }

    /// Binds them all. Unit 0 must be active.
    pub(super) fn write(&self, device: &Device) {
        let [block, offset, size] = self.block;
        let block = buffer_named(block);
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
            for ((target, _), buffer) in BUFFER_TARGETS.into_iter().zip(self.buffers) {
                device.bind_buffer(target, buffer);
            }
            if device.reads_samples() {
                device.bind_texture(glow::TEXTURE_2D_MULTISAMPLE, self.multisampled_texture);
            }
            for (unit, (texture, sampler)) in Unit::all().zip(self.units) {
                device.active_texture(glow::TEXTURE0 + unit.index());
                device.bind_texture(unit.target(), texture);
                device.bind_sampler(unit.index(), sampler);
            }
            device.active_texture(glow::TEXTURE0 + self.active_unit);
        }
    }
}
