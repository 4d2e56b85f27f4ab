//! Chooses the lights of a picture.

use pleach_math::{Color, DVec3, Vec3};

use super::cull::Culler;
use super::facing::as_drawn;
use super::state::Viewpoint;
use crate::{
    Content, DrawList, Environment, Light, LightKind, LightLimits, MAX_LIGHTS, PlacedLight, View,
};

/// The headlight shines from over the camera's left shoulder, which shows shape better than light
/// from the eye does. This is its direction in the camera's space.
const HEADLIGHT_DIRECTION: DVec3 = DVec3::new(0.3, -0.45, -1.0);
const HEADLIGHT: Light = Light::directional().intensity(0.85);
const HEADLIGHT_AMBIENT: Color = Color::linear(0.15, 0.15, 0.15);

/// The environment of a scene with no lights, in which white keeps its shading.
const STUDIO: Color = Color::linear(0.75, 0.75, 0.75);
/// That of a scene that has lights but no ambient one, so that its metal is not black.
const DIM_STUDIO: Color = Color::linear(0.25, 0.25, 0.25);

pub(super) fn gather(
    view: View<'_>,
    viewpoint: &Viewpoint,
    culler: &mut Culler,
    list: &mut DrawList,
) {
    let camera = &viewpoint.camera;
    list.lights.clear();
    list.light_limits = LightLimits::default();
    list.environment =
        Environment { color: STUDIO, up: view.up(), is_sole_light: culler.lights.is_empty() };
    if culler.lights.is_empty() {
        let direction = (camera.rotation * HEADLIGHT_DIRECTION.normalize()).as_vec3();
        list.lights.push(PlacedLight { light: HEADLIGHT, position: Vec3::ZERO, direction });
        list.ambient = HEADLIGHT_AMBIENT;
        return;
    }
    let frustum = camera.frustum(viewpoint.aspect());
    let mut ambient = Vec3::ZERO;
    let mut has_ambient = false;
    for at in culler.lights.iter().map(|&row| view.occurrence_at(row)) {
        let Content::Light(mut light) = *at.node().content() else { continue };
        has_ambient |= light.kind == LightKind::Ambient;
        if !at.is_visible() {
            continue;
        }
        list.light_limits.include(&light, light.range.is_some() || at.depends_on_camera());
        if !culler.levels.shows(at, viewpoint) {
            continue;
        }
        light.intensity *= view.table.look(at.row).branch.weight;
        let world = as_drawn(at, viewpoint);
        let position = world.translation - camera.position;
        let reaches =
            |range: f64| frustum.planes.iter().all(|plane| plane.distance(position) > -range);
        if light.kind == LightKind::Ambient {
            ambient += light.color.rgb() * light.intensity;
        } else if light.kind == LightKind::Directional || light.range.is_none_or(reaches) {
            let direction = world.vector(DVec3::NEG_Z).normalize_or(DVec3::NEG_Z).as_vec3();
            list.lights.push(PlacedLight { light, position: position.as_vec3(), direction });
        }
    }
    list.ambient = ambient.extend(1.0).into();
    list.environment.color = if has_ambient { list.ambient } else { DIM_STUDIO };
    if list.lights.len() > MAX_LIGHTS {
        list.lights.select_nth_unstable_by(MAX_LIGHTS, |a, b| {
            let nearer = a.position.length_squared().total_cmp(&b.position.length_squared());
            importance(b).total_cmp(&importance(a)).then(nearer)
        });
        list.lights.truncate(MAX_LIGHTS);
    }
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
