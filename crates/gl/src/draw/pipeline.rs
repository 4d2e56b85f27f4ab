//! The fixed-function state that differs between draws, changed only where it must be.

use glow::HasContext;
use pleach_draw::{AlphaMode, Batch, DrawList, MAX_SECTIONS};

use super::PassSetup;
use super::layer::{Draw, Layer};
use crate::device::Device;
use crate::shaders::Features;

/// The default is the state that a frame starts from.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Pipeline {
    /// The side that is not drawn: `FRONT` or `BACK`.
    pub culled: Option<u32>,
    pub mirrored: bool,
    pub output: Output,
    /// Whether drawing is confined to where the stencil is not zero.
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
    /// The stencil goes up at front faces and down at back faces, whatever their depth.
    Count,
}

impl Pipeline {
    pub(super) fn new(draw: &Draw, features: Features, pass: &PassSetup, list: &DrawList) -> Self {
        let Batch { material, state, sections, .. } = draw.batch;
        let output = match material.alpha {
            _ if !(draw.is_blended() && pass.blends) => Output::Opaque,
            AlphaMode::Add => Output::Add,
            _ => Output::Blend,
        };
        let lies_under_edges = draw.is_faces() && state.fill.has_edges();
        let usual = Self {
            culled: None,
            mirrored: state.mirrored,
            output,
            stenciled: false,
            clipped: !sections.is_empty(),
            shader_srgb: features.contains(Features::SHADER_SRGB),
            slope_bias: if lies_under_edges { 0.5 + draw.line_width(list) / 2.0 } else { 0.0 },
        };
        match draw.layer {
            Layer::Whole if draw.is_faces() && !draw.is_two_sided() => {
                Self { culled: Some(glow::BACK), ..usual }
            }
            Layer::Whole | Layer::Edges => usual,
            Layer::Without(side) => Self { culled: Some(side), ..usual },
            // Swapping front and back swaps the counts up and down.
            Layer::CapStencil { undo, .. } => {
                Self { mirrored: undo, output: Output::Count, ..usual }
            }
            Layer::Cap { .. } => Self { mirrored: false, stenciled: true, ..usual },
            Layer::Caster => Self { slope_bias: 0.0, ..usual },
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
                device.switch(glow::POLYGON_OFFSET_FILL, new.slope_bias > 0.0);
                device.polygon_offset(-new.slope_bias, -4.0);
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
        let counts = self.output == Output::Count;
        let adds = self.output == Output::Add;
        device.switch(glow::BLEND, adds || self.output == Output::Blend);
        device.switch(glow::STENCIL_TEST, counts || self.stenciled);
        let kept = if adds { glow::ONE } else { glow::ONE_MINUS_SRC_ALPHA };
        // SAFETY: see `Device`.
        unsafe {
            device.blend_func_separate(glow::SRC_ALPHA, kept, glow::ONE, glow::ONE_MINUS_SRC_ALPHA);
            device.depth_mask(self.output == Output::Opaque);
            device.color_mask(!counts, !counts, !counts, !counts);
            device.stencil_func(if counts { glow::ALWAYS } else { glow::NOTEQUAL }, 0, 0xff);
            for (side, step) in [(glow::FRONT, glow::INCR_WRAP), (glow::BACK, glow::DECR_WRAP)] {
                let step = if counts { step } else { glow::KEEP };
                device.stencil_op_separate(side, glow::KEEP, step, step);
            }
        }
    }
}
