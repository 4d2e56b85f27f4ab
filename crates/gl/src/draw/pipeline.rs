//! The fixed-function state that differs between draws, changed only where it must be.

use glow::HasContext;
use pleach_draw::{AlphaMode, Batch, DrawList, MAX_SECTIONS};

use super::PassSetup;
use super::layer::{Draw, Layer, StencilOp};
use crate::device::Device;
use crate::shaders::Features;

/// The bit of the stencil that says that a cap has a sample, and the bits that count faces.
const CLAIMED: u32 = 0x80;
const COUNT: u32 = 0x7f;

/// The default is the state that a frame starts from.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Pipeline {
    /// The side that is not drawn: `FRONT` or `BACK`.
    pub culled: Option<u32>,
    pub mirrored: bool,
    pub output: Output,
    /// Whether drawing is confined to where the stencil has a count.
    pub stenciled: bool,
    pub clipped: bool,
    /// Whether the shader's colour is sRGB already. Only desktop GL can store it as it is.
    pub shader_srgb: bool,
    /// The polygon offset: how far faces stand back from their edges, in pixels of their slope.
    pub slope_bias: f32,
}

/// What a fragment changes.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Output {
    /// Colour and depth are replaced.
    #[default]
    Opaque,
    /// Colour is laid over what is there.
    Blend,
    /// Colour is added to what is there.
    Add,
    /// Only the stencil is changed.
    Stencil(StencilOp),
}

impl Pipeline {
    pub(super) fn new(draw: &Draw, features: Features, pass: &PassSetup, list: &DrawList) -> Self {
        let Batch { material, state, sections, .. } = draw.batch;
        let output = match material.alpha {
            _ if !(draw.is_blended() && pass.blends) => Output::Opaque,
            AlphaMode::Add => Output::Add,
            _ => Output::Blend,
        };
        let usual = Self {
            culled: None,
            mirrored: state.mirrored,
            output,
            stenciled: false,
            clipped: !sections.is_empty(),
            shader_srgb: features.contains(Features::SHADER_SRGB),
            slope_bias: draw.slope_bias(list),
        };
        match draw.layer {
            Layer::Whole if draw.is_faces() && !draw.is_two_sided() => {
                Self { culled: Some(glow::BACK), ..usual }
            }
            Layer::Whole | Layer::Caster => usual,
            Layer::Edges | Layer::Silhouettes | Layer::CapOutline { .. } => usual,
            Layer::CapStencil { op, .. } => Self { output: Output::Stencil(op), ..usual },
            Layer::Cap { .. } => Self { mirrored: false, stenciled: true, ..usual },
        }
    }

    pub(super) fn change_to(&mut self, device: &Device, new: Self) {
        let old = std::mem::replace(self, new);
        // SAFETY: see `Device`.
        unsafe {
            if new.culled != old.culled {
                device.switch(glow::CULL_FACE, new.culled.is_some());
                device.cull_face(new.culled.unwrap_or(glow::BACK));
            }
            if new.mirrored != old.mirrored {
                device.front_face(if new.mirrored { glow::CW } else { glow::CCW });
            }
            if new.slope_bias != old.slope_bias {
                device.switch(glow::POLYGON_OFFSET_FILL, new.slope_bias != 0.0);
                device.polygon_offset(-new.slope_bias, -4.0 * new.slope_bias.signum());
            }
            if new.shader_srgb != old.shader_srgb {
                device.switch(glow::FRAMEBUFFER_SRGB, !new.shader_srgb);
            }
            // GLES has no clip distances, so its fragment shader does the cutting.
            if new.clipped != old.clipped && !device.is_es {
                for plane in (glow::CLIP_DISTANCE0..).take(MAX_SECTIONS) {
                    device.switch(plane, new.clipped);
                }
            }
        }
        if new.output != old.output || new.stenciled != old.stenciled {
            new.set_output(device);
        }
    }

    fn set_output(self, device: &Device) {
        let is_stencil = matches!(self.output, Output::Stencil(_));
        let adds = self.output == Output::Add;
        device.switch(glow::BLEND, adds || self.output == Output::Blend);
        device.switch(glow::STENCIL_TEST, is_stencil || self.stenciled);
        let kept = if adds { glow::ONE } else { glow::ONE_MINUS_SRC_ALPHA };
        let (test, reference, tested, written, ops) = match self.output {
            Output::Stencil(StencilOp::Count) => {
                (glow::EQUAL, 0, CLAIMED, COUNT, [glow::INCR_WRAP, glow::DECR_WRAP])
            }
            Output::Stencil(StencilOp::Claim) => {
                (glow::NOTEQUAL, CLAIMED, COUNT, 0xff, [glow::REPLACE; 2])
            }
            Output::Stencil(StencilOp::Erase) => (glow::ALWAYS, 0, 0xff, 0xff, [glow::ZERO; 2]),
            _ => (glow::NOTEQUAL, 0, COUNT, 0xff, [glow::KEEP; 2]),
        };
        // SAFETY: see `Device`.
        unsafe {
            device.blend_func_separate(glow::SRC_ALPHA, kept, glow::ONE, glow::ONE_MINUS_SRC_ALPHA);
            device.depth_mask(self.output == Output::Opaque);
            device.color_mask(!is_stencil, !is_stencil, !is_stencil, !is_stencil);
            device.stencil_func(test, reference as i32, tested);
            device.stencil_mask(written);
            for (side, op) in [glow::FRONT, glow::BACK].into_iter().zip(ops) {
                device.stencil_op_separate(side, glow::KEEP, op, op);
            }
        }
    }
}
