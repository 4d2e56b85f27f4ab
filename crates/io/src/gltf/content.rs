//! What a node holds besides a mesh: a camera, a light, or the transforms of instances.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use pleach_graph::Light;
use pleach_math::{Color, DVec3, Lens, Quat, Trs, Vec3, rad};

use super::accessor::Elements;
use super::data::Data;
use super::schema::{self, Instancing, LightKind};
use crate::Cause;
use crate::error::malformed;

pub(super) fn lens(camera: &schema::Camera) -> Result<Lens, Cause> {
    match (&camera.perspective, &camera.orthographic) {
        (Some(lens), _) => Ok(Lens::perspective(rad(lens.yfov))
            .with_range(lens.znear, lens.zfar.unwrap_or(f64::INFINITY))),
        (_, Some(lens)) => {
            Ok(Lens::orthographic(2.0 * lens.ymag.abs()).with_range(lens.znear, lens.zfar))
        }
        (None, None) => Err(malformed!("its camera is neither perspective nor orthographic")),
    }
}

/// The width of the camera's frame over its height, if it gives one that makes sense.
pub(super) fn aspect(camera: &schema::Camera) -> Option<f64> {
    let aspect = match (&camera.perspective, &camera.orthographic) {
        (Some(lens), _) => lens.aspect_ratio?,
        (None, lens) => lens.as_ref().and_then(|lens| Some((lens.xmag? / lens.ymag).abs()))?,
    };
    (aspect.is_normal() && aspect > 0.0).then_some(aspect)
}

pub(super) fn light(source: &schema::Light) -> Light {
    let light = match source.kind {
        LightKind::Directional => Light::directional().shadows(),
        LightKind::Point => Light::point(),
        LightKind::Spot => {
            // A right angle that has been through an `f32` is a little more than one.
            let outer = source.spot.outer_cone_angle.unwrap_or(FRAC_PI_4).min(FRAC_PI_2);
            Light::spot(rad(source.spot.inner_cone_angle.min(outer)), rad(outer)).shadows()
        }
    };
    let [r, g, b] = source.color.unwrap_or([1.0; 3]);
    let light = light.color(Color::linear(r, g, b)).photometric(source.intensity.unwrap_or(1.0));
    Light { range: source.range.filter(|&range| range != 0.0), ..light }
}

/// The transform of each instance. `cost` is the room that each will need.
pub(super) fn instances(data: &Data, source: &Instancing, cost: usize) -> Result<Vec<Trs>, Cause> {
    let mut instances = None;
    for (name, &index) in &source.attributes {
        let elements = Elements::new(data, index)?;
        if instances.is_none() {
            data.spend(elements.count, cost)?;
        }
        let instances = instances.get_or_insert_with(|| vec![Trs::IDENTITY; elements.count]);
        if instances.len() != elements.count {
            return Err(malformed!(
                "{name} has {} values for {} instances",
                elements.count,
                instances.len()
            ));
        }
        let all = instances.iter_mut();
        match name.as_str() {
            "TRANSLATION" => all
                .zip(elements.floats::<3>(None)?)
                .for_each(|(own, new)| own.translation = DVec3::from(Vec3::from(new))),
            "ROTATION" => all
                .zip(elements.floats(None)?)
                .for_each(|(own, new)| own.rotation = Quat::from_array(new)),
            "SCALE" => {
                all.zip(elements.floats::<3>(None)?).for_each(|(own, new)| own.scale = new.into())
            }
            _ => {}
        }
    }
    Ok(instances.unwrap_or_default())
}
