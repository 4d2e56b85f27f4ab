//! What a batch's [`Style`] and fill make of each of its layers.

use std::f32::consts::FRAC_1_SQRT_2;
use std::ops::Range;

use pleach_draw::{DrawList, Fill, Style};
use pleach_math::{Color, Vec2, Vec4};
use pleach_mesh::Topology;

use super::layer::{Draw, Layer};
use crate::resources::FLAT;

/// Lines and points stay whole on faces that fall away by up to this much for each step across the
/// picture, which is 76°.
const STEEPEST: f32 = 4.0;

/// How far a decal is brought forward for each step of its number, in pixels: along the line of
/// sight for the rounding of depths, and up its slope for that of corners.
const DECAL_LIFT: f32 = 0.25;
const DECAL_SLOPE_BIAS: f32 = 0.02;

/// The share of a face's colour that its edges have by default.
const EDGE_SHADE: f32 = 0.05;

/// Facets that are meant to bend by just the crease angle must all fall on one side of it.
const CREASE_MARGIN: f32 = 1e-4;

/// What the spacing of hatching is multiplied by, in each two rounds of caps.
const HATCH_SPACINGS: [f32; 4] = [1.0, 0.625, 1.5, 0.8];

impl Draw<'_> {
    fn style(&self) -> &Style {
        &self.batch.state.style
    }

    /// Whether its faces are the blank ones of a line drawing.
    pub(super) fn is_paper(&self) -> bool {
        let state = &self.batch.state;
        state.fill == Fill::HiddenLine && self.is_faces() && !state.highlighted
    }

    /// What takes the place of the instance's colour: a colour, and in w a share of that one.
    pub(super) fn ink(&self) -> Option<Vec4> {
        let state = &self.batch.state;
        let unless_highlighted =
            |color: Option<Color>| color.filter(|_| !state.highlighted).map(plain);
        let paper = self.is_paper().then_some(plain(Color::WHITE));
        match self.layer {
            Layer::Edges if !state.fill.has_faces() => unless_highlighted(self.style().edges.color),
            Layer::Edges | Layer::Silhouettes | Layer::CapOutline { .. } => Some(self.edge_ink()),
            Layer::Cap { .. } => unless_highlighted(self.style().caps.color).or(paper),
            Layer::CapStencil { .. } | Layer::Caster => None,
            _ => paper,
        }
    }

    fn edge_ink(&self) -> Vec4 {
        let shade = if self.batch.state.fill == Fill::HiddenLine { 0.0 } else { EDGE_SHADE };
        self.style().edges.color.map_or(Vec4::W * shade, plain)
    }

    /// How far the surface bends at the edges that it draws.
    pub(super) fn bends(&self) -> Range<f32> {
        let crease = (self.style().edges.crease.radians() as f32 + CREASE_MARGIN).max(FLAT);
        match self.layer {
            Layer::Silhouettes => self.least_bend()..crease,
            _ if self.batch.state.fill.has_faces() => crease..f32::INFINITY,
            _ => FLAT..f32::INFINITY,
        }
    }

    /// No layer of its batch draws an edge that bends by this much or less.
    pub(super) fn least_bend(&self) -> f32 {
        match self.style().edges.silhouettes && self.batch.state.fill.has_faces() {
            // What is flat at rest may be bent.
            true if self.is_posed() || self.batch.is_displaced() => -1.0,
            true => FLAT,
            false => self.bends().start,
        }
    }

    pub(super) fn is_dashed(&self) -> bool {
        self.mesh.topology == Topology::Lines && self.style().dashes.gap > 0.0
    }

    pub(super) fn has_cap_lines(&self) -> bool {
        let caps = &self.style().caps;
        let meets_others = caps.outline && self.batch.sections.len() > 1;
        matches!(self.layer, Layer::Cap { .. }) && (caps.hatching.is_some() || meets_others)
    }

    /// How far it is brought towards the eye, in pixels, to show on a face that it lies in. The faces
    /// under a batch's own edges stand back instead, which is exact at any slope.
    pub(super) fn lift(&self, list: &DrawList) -> f32 {
        let of_decal = DECAL_LIFT * f32::from(self.style().decal);
        match self.layer {
            Layer::CapStencil { .. } | Layer::Caster => 0.0,
            Layer::Edges | Layer::Silhouettes if self.batch.state.fill.has_faces() => of_decal,
            _ if self.is_faces() => of_decal,
            _ => of_decal + STEEPEST * self.line_width(list).max(1.0) / 2.0,
        }
    }

    /// How far its faces stand back, in pixels of their slope.
    pub(super) fn slope_bias(&self, list: &DrawList) -> f32 {
        let state = &self.batch.state;
        // Inside its silhouette a round surface has come twice as far as its slope there says.
        let share = if self.style().edges.silhouettes { 1.0 } else { 0.5 };
        let under_edges =
            if state.fill.has_edges() { 0.5 + share * self.line_width(list) } else { 0.0 };
        let of_decal = DECAL_SLOPE_BIAS * f32::from(self.style().decal);
        match self.layer {
            _ if !self.is_faces() => 0.0,
            Layer::CapStencil { .. } | Layer::Caster => 0.0,
            // An opaque cap is drawn in another pass, where it can make no claim.
            Layer::Cap { .. } if state.blended || self.batch.material.is_glass() => {
                under_edges + 0.25
            }
            _ => under_edges - of_decal,
        }
    }

    /// `pl_style` in `common.glsl`.
    pub(super) fn style_uniforms(&self, list: &DrawList) -> [Vec4; 4] {
        let Style { caps, dashes, .. } = self.style();
        let outline_width = if caps.outline { self.line_width(list) } else { 0.0 };
        let of_cap = match self.layer {
            Layer::CapOutline { plane } => list.sections[self.batch.sections.start + plane],
            // Neighbours are in different rounds.
            Layer::Cap { round, .. } => {
                let slant = if round % 2 == 0 { -1.0 } else { 1.0 };
                let scale = HATCH_SPACINGS[round as usize / 2 % HATCH_SPACINGS.len()];
                let spacing = caps.hatching.unwrap_or(0.0) * scale * list.pixel_scale;
                (Vec2::new(slant, 1.0) * FRAC_1_SQRT_2).extend(spacing).extend(list.pixel_scale)
            }
            _ => Vec4::ZERO,
        };
        let lengths =
            Vec4::new(dashes.dash, dashes.dash + dashes.gap, self.lift(list), outline_width);
        [self.ink().unwrap_or(Vec4::W), self.edge_ink(), lengths, of_cap]
    }
}

fn plain(color: Color) -> Vec4 {
    color.rgb().extend(0.0)
}
