//! Layers of glass, and the shading that a view adds.

use pleach::prelude::*;

use crate::{BLUE, CORAL, CREAM, GOLD, raised, turntable};

/// A click on one of these exhibits turns its shading on or off, for the whole view.
pub(crate) const SOFT_LIGHT: &str = "Click: soft light";
pub(crate) const EYE_DOME: &str = "Click: eye dome";

pub(crate) fn toggle(lighting: &mut Lighting, caption: &str) {
    let flipped = |strength: f32| if strength > 0.0 { 0.0 } else { 1.0 };
    if caption == SOFT_LIGHT {
        lighting.ambient_occlusion = flipped(lighting.ambient_occlusion);
        lighting.shadow_softness = deg(10.0 * f64::from(lighting.ambient_occlusion));
    } else if caption == EYE_DOME {
        lighting.eye_dome = flipped(lighting.eye_dome);
    }
}

/// No order of these three rings is right at every pixel.
pub(crate) fn crossing_glass() -> Node {
    let rings = [(Axis::X, CORAL), (Axis::Y, GOLD), (Axis::Z, BLUE)].map(|(axis, color)| {
        raised(Torus::new(0.85, 0.45).axis(axis), 0.9).color(Color::srgb_hex(color))
    });
    turntable(30.0).name("rings").opacity(0.6).children(rings)
}

/// Rippled hills, of points that have one colour and no normals.
pub(crate) fn cloud() -> Node {
    let points = (0..30_000u16).map(f32::from).map(|index| {
        let radius = (index / 30_000.0).sqrt();
        let at = Vec2::from_angle(2.399_963 * index) * radius;
        Vec3::new(at.x, 0.75 - 0.5 * radius + 0.2 * (14.0 * radius).cos(), at.y)
    });
    let chalk = Material::unlit(Color::srgb_hex(CREAM)).line_width(2.0);
    Node::mesh(MeshBuilder::points(points)).material(chalk)
}
