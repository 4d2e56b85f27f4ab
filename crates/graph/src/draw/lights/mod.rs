//! Chooses the lights of a picture, and exposes them.

mod meter;
mod warning;

use meter::Meter;
use pleach_math::{Color, DVec3, Frustum, Vec3};
pub use warning::LightWarning;

use super::cull::Culler;
use super::facing::as_drawn;
use super::state::Viewpoint;
use crate::{
    Content, DrawList, Environment, Exposure, Light, LightKind, LightLimits, MAX_LIGHTS,
    MAX_SHADOW_LIGHTS, PlacedLight, View,
};

/// The headlight shines from over the camera's left shoulder, which shows shape better than light
/// from the eye does. This is its direction in the camera's space.
const HEADLIGHT_DIRECTION: DVec3 = DVec3::new(0.3, -0.45, -1.0);
const HEADLIGHT: Light = Light::directional().intensity(0.85);
const HEADLIGHT_AMBIENT: f32 = 0.15;

/// The environment of a scene with no lights, in which white keeps its shading.
const STUDIO: f32 = 0.75;
/// That of a scene that has lights but no ambient one, so that its metal is not black. It is no light
/// of the scene's, so it is the same at any exposure.
const DIM_STUDIO: Color = Color::linear(0.25, 0.25, 0.25);

/// What a view found of the lights in making its last list.
#[derive(Default)]
pub(super) struct Lights {
    meter: Meter,
    pub(super) warnings: Vec<LightWarning>,
    /// The exposure that was used.
    pub(super) stops: f32,
}

impl Lights {
    pub(super) fn gather(
        &mut self,
        view: View<'_>,
        viewpoint: &Viewpoint,
        culler: &mut Culler,
        list: &mut DrawList,
    ) {
        let camera = &viewpoint.camera;
        let has_ambient = self.place(view, viewpoint, culler, list);
        self.stops = match viewpoint.lighting.exposure {
            Exposure::Stops(stops) => stops,
            Exposure::Automatic => self.meter.factor(view, &list.lights, camera.position).log2(),
        };
        let factor = self.stops.exp2();
        let is_sole_light = culler.lights.is_empty();
        let mut ambient = Vec3::ZERO;
        if is_sole_light {
            let direction = (camera.rotation * HEADLIGHT_DIRECTION.normalize()).as_vec3();
            list.lights.push(PlacedLight { light: HEADLIGHT, position: Vec3::ZERO, direction });
            ambient = Vec3::splat(HEADLIGHT_AMBIENT * factor);
        }
        let frustum = camera.frustum(viewpoint.aspect());
        list.lights.retain_mut(|placed| {
            let light = &mut placed.light;
            light.intensity = (light.intensity * factor).min(f32::MAX);
            if light.kind == LightKind::Ambient {
                ambient += light.color.rgb() * light.intensity;
                return false;
            }
            reaches(placed, &frustum)
        });
        list.ambient = ambient.extend(1.0).into();
        let color = match (is_sole_light, has_ambient) {
            // An automatic exposure is for lamps in physical units, and would put a panorama out.
            _ if viewpoint.panorama.is_some() => match viewpoint.lighting.exposure {
                Exposure::Stops(_) => Vec3::splat(factor).extend(1.0).into(),
                Exposure::Automatic => Color::WHITE,
            },
            (true, _) => Vec3::splat(STUDIO * factor).extend(1.0).into(),
            (false, true) => list.ambient,
            (false, false) => DIM_STUDIO,
        };
        list.environment = Environment { color, up: view.up(), is_sole_light };
        list.panorama.clone_from(&viewpoint.panorama);
        self.keep_to_limits(&mut list.lights);
    }

    /// Gives the list every light that is on, and says if the scene has an ambient one, on or off.
    fn place(
        &mut self,
        view: View<'_>,
        viewpoint: &Viewpoint,
        culler: &mut Culler,
        list: &mut DrawList,
    ) -> bool {
        self.warnings.clear();
        list.lights.clear();
        list.light_limits = LightLimits::default();
        let mut has_ambient = false;
        for at in culler.lights.iter().map(|&row| view.occurrence_at(row)) {
            let Content::Light(mut light) = *at.node().content() else { continue };
            has_ambient |= light.kind == LightKind::Ambient;
            if !at.is_visible() {
                continue;
            }
            let is_spot = matches!(light.kind, LightKind::Spot { .. });
            let can_be_culled = is_spot || light.range.is_some() || at.depends_on_camera();
            list.light_limits.include(&light, can_be_culled);
            if !culler.levels.shows(at, viewpoint) {
                continue;
            }
            for warning in LightWarning::of(&light) {
                if !self.warnings.contains(&warning) {
                    self.warnings.push(warning);
                }
            }
            light.intensity *= view.table.look(at.row).branch.weight;
            let world = as_drawn(at, viewpoint);
            let position = (world.translation - viewpoint.camera.position).as_vec3();
            let direction = world.vector(DVec3::NEG_Z).normalize_or(DVec3::NEG_Z).as_vec3();
            list.lights.push(PlacedLight { light, position, direction });
        }
        has_ambient
    }

    /// The first lights that ask for shadows get them, so past either limit the order matters.
    fn keep_to_limits(&mut self, lights: &mut Vec<PlacedLight>) {
        let by_importance = |a: &PlacedLight, b: &PlacedLight| {
            let nearer = a.position.length_squared().total_cmp(&b.position.length_squared());
            let [a_is_sun, b_is_sun] = [a, b].map(|own| own.light.kind == LightKind::Directional);
            b_is_sun.cmp(&a_is_sun).then(importance(b).total_cmp(&importance(a))).then(nearer)
        };
        if lights.len() > MAX_LIGHTS {
            self.warnings.push(LightWarning::TooManyLights(lights.len()));
            lights.select_nth_unstable_by(MAX_LIGHTS, by_importance);
            lights.truncate(MAX_LIGHTS);
        }
        let casting = lights.iter().filter(|placed| placed.light.casts_shadows()).count();
        if casting > MAX_SHADOW_LIGHTS {
            self.warnings.push(LightWarning::TooManyShadows(casting));
            lights.sort_unstable_by(by_importance);
        }
    }
}

/// Whether any of a light may fall within the camera's frustum.
fn reaches(&PlacedLight { light, position, direction }: &PlacedLight, frustum: &Frustum) -> bool {
    let range = light.range.unwrap_or(f64::INFINITY);
    frustum.planes.iter().all(|plane| {
        let outside_by = -plane.distance(position.into());
        match light.kind {
            LightKind::Ambient | LightKind::Directional => true,
            LightKind::Point => outside_by < range,
            LightKind::Spot { outer, .. } => {
                let turn = plane.normal.angle_between(direction.into()) - outer.radians();
                outside_by <= 0.0 || outside_by < range * turn.max(0.0).cos()
            }
        }
    })
}

/// Roughly how much a light adds to what is near the camera.
fn importance(&PlacedLight { light, position, .. }: &PlacedLight) -> f32 {
    let brightness = light.color.rgb().element_sum() * light.intensity;
    let squared_distance = position.length_squared();
    match light.range {
        _ if light.kind == LightKind::Directional => brightness,
        _ if light.inverse_square => brightness / squared_distance.max(1.0),
        Some(range) => brightness / (1.0 + squared_distance / (range * range) as f32),
        None => brightness,
    }
}
