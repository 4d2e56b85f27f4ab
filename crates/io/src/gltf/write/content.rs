//! Cameras and lights.

use std::f64::consts::FRAC_PI_2;

use pleach_graph::{Light, LightKind, Occurrence};
use pleach_math::{Aabb, Color, Lens, Vec3};
use serde_json::{Value, json};

pub(super) fn camera(lens: Lens) -> Value {
    match lens {
        // Infinity becomes null, and no far plane is how glTF says it.
        Lens::Perspective { fov, near, far } => json!({
            "type": "perspective",
            "perspective": { "yfov": fov.radians(), "znear": near, "zfar": far },
        }),
        // glTF's cameras cannot see behind them.
        Lens::Orthographic { height, near, far } => json!({
            "type": "orthographic",
            "orthographic": {
                "xmag": height / 2.0,
                "ymag": height / 2.0,
                "znear": near.max(0.0),
                "zfar": if far > 0.0 { far } else { far - near },
            },
        }),
    }
}

/// A colour as glTF has it: from 0 to 1, and a factor of at least 1.
pub(super) fn split_brightness(color: Color) -> ([f32; 3], f32) {
    let strength = color.rgb().max_element().max(1.0);
    ((color.rgb().max(Vec3::ZERO) / strength).into(), strength)
}

/// Describes the lights of one scene.
pub(super) struct Lamps<'a> {
    root: Occurrence<'a>,
    bounds: Option<Aabb>,
}

impl<'a> Lamps<'a> {
    pub(super) fn new(root: Occurrence<'a>) -> Self {
        Self { root, bounds: None }
    }

    /// glTF has no ambient light. `weight` is what the switches above give this one.
    pub(super) fn describe(&mut self, light: Light, at: Occurrence, weight: f32) -> Option<Value> {
        let (kind, spot) = match light.kind {
            LightKind::Ambient => return None,
            LightKind::Directional => ("directional", None),
            LightKind::Point => ("point", None),
            LightKind::Spot { inner, outer } => {
                // glTF wants the inner cone strictly inside the outer.
                let outer = outer.radians().clamp(1e-5, FRAC_PI_2);
                let inner = inner.radians().min(outer - 1e-6);
                ("spot", Some(json!({ "innerConeAngle": inner, "outerConeAngle": outer })))
            }
        };
        let is_local = light.kind != LightKind::Directional;
        let reach = if is_local && !light.inverse_square { self.reach(at) } else { 1.0 };
        let (color, strength) = split_brightness(light.color);
        let intensity = f64::from(light.to_photometric() * strength * weight) * reach * reach;
        Some(json!({
            "type": kind,
            "color": color,
            "intensity": intensity.min(f32::MAX.into()),
            "range": light.range.filter(|_| is_local),
            "spot": spot,
        }))
    }

    /// glTF's lights all fall off, so one that does not is matched at its usual distance from what
    /// it shines on.
    fn reach(&mut self, lamp: Occurrence) -> f64 {
        let bounds = *self.bounds.get_or_insert_with(|| self.root.bounds());
        if bounds.is_empty() {
            return 1.0;
        }
        let to_middle = bounds.center().distance(lamp.world().translation);
        to_middle.max(bounds.min.distance(bounds.max) / 4.0)
    }
}
