//! Cameras and lights.

use std::f64::consts::FRAC_PI_2;

use pleach_graph::{Light, LightKind, Occurrence};
use pleach_math::{Aabb, Color, Lens, Vec3};

use super::document::representable;
use crate::gltf::metadata::Notes;
use crate::gltf::schema::{self, Camera, Orthographic, Perspective, Spot};

/// There is none if glTF has no such lens.
pub(super) fn camera(lens: Lens, aspect: Option<f64>, notes: Notes) -> Option<Camera> {
    let mut camera = Camera { name: notes.name, extras: notes.extras, ..Camera::default() };
    match lens {
        // glTF has no lens that is off its axis, and this is the nearest.
        Lens::Perspective { fov, near, far } | Lens::OffAxis { fov, near, far, .. } => {
            camera.kind = "perspective".into();
            camera.perspective = Some(Perspective {
                aspect_ratio: aspect,
                yfov: fov.radians(),
                znear: near,
                zfar: far.is_finite().then_some(far),
            });
        }
        Lens::Orthographic { height, near, far } => {
            camera.kind = "orthographic".into();
            camera.orthographic = Some(Orthographic {
                xmag: Some(aspect.unwrap_or(1.0) * height / 2.0),
                ymag: height / 2.0,
                // glTF's cameras cannot see behind them.
                znear: near.max(0.0),
                zfar: if far > 0.0 { far } else { far - near },
            });
        }
        _ => return None,
    }
    Some(camera)
}

/// A colour as glTF has it: from 0 to 1, and a factor of at least 1.
pub(super) fn split_brightness(color: Color) -> ([f32; 3], f32) {
    let strength = color.rgb().max_element().max(1.0);
    ((color.rgb().max(Vec3::ZERO) / strength).into(), strength)
}

/// Describes the lights of one scene.
pub(super) struct Lights<'a> {
    root: Occurrence<'a>,
    bounds: Option<Aabb>,
}

impl<'a> Lights<'a> {
    pub(super) fn new(root: Occurrence<'a>) -> Self {
        Self { root, bounds: None }
    }

    /// glTF has no ambient light. `weight` is what the switches above give this one.
    pub(super) fn describe(
        &mut self,
        light: Light,
        at: Occurrence,
        weight: f32,
        notes: Notes,
    ) -> Option<schema::Light> {
        let mut spot = Spot::default();
        let kind = match light.kind {
            LightKind::Ambient => return None,
            LightKind::Directional => schema::LightKind::Directional,
            LightKind::Point => schema::LightKind::Point,
            LightKind::Spot { inner, outer } => {
                // glTF wants the inner cone strictly inside the outer.
                let outer = outer.radians().clamp(1e-5, FRAC_PI_2);
                spot.outer_cone_angle = Some(outer);
                spot.inner_cone_angle = inner.radians().min(outer - 1e-6);
                schema::LightKind::Spot
            }
        };
        let is_local = light.kind != LightKind::Directional;
        let reach = if is_local && !light.inverse_square { self.reach(at) } else { 1.0 };
        let (color, strength) = split_brightness(light.color);
        let intensity = f64::from(light.to_photometric() * strength * weight) * reach * reach;
        Some(schema::Light {
            name: notes.name,
            kind,
            color: Some(color),
            intensity: Some(representable(intensity as f32)),
            range: light.range.filter(|range| is_local && range.is_finite()),
            spot,
            extras: notes.extras,
        })
    }

    /// glTF's lights all fall off, so one that does not is matched at its usual distance from what
    /// it shines on.
    fn reach(&mut self, light: Occurrence) -> f64 {
        let bounds = *self.bounds.get_or_insert_with(|| self.root.bounds());
        if bounds.is_empty() {
            return 1.0;
        }
        let to_middle = bounds.center().distance(light.world().translation);
        to_middle.max(bounds.min.distance(bounds.max) / 4.0)
    }
}
