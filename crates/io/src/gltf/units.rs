//! Converting what a file gives in the world's units, which the transform above it does not reach.

use pleach_graph::{Content, Light, Material, NodeId, Scene};
use pleach_math::{Axis, Transform, Vec3};
use pleach_motion::{Behaviour, Target};

use crate::Cause;
use crate::job::Job;

/// Applies `conversion`, a turn and a scale, to the lenses, lights and targets below `top`.
pub(super) fn convert(scene: &mut Scene, top: NodeId, conversion: Transform) -> Result<(), Cause> {
    if conversion == Transform::IDENTITY {
        return Ok(());
    }
    let unit = conversion.vector(Vec3::X).length();
    for id in Vec::from_iter(scene.node(top)?.subgraph().map(|node| node.id())) {
        match *scene.node(id)?.content() {
            Content::Camera(lens) => _ = scene.edit(id)?.set_content(lens.scaled(unit))?,
            Content::Light(light) => _ = scene.edit(id)?.set_content(scale_light(light, unit))?,
            _ => {}
        }
        if let Some(mut behaviour) = scene.node(id)?.attachment::<Behaviour>().cloned() {
            convert_behaviour(&mut behaviour, conversion);
            scene.edit(id)?.attach(behaviour);
        }
    }
    Ok(())
}

/// A volume absorbs as much as before.
pub(super) fn convert_material(material: &mut Material, job: &Job) {
    if let Some(physical) = material.as_physical_mut() {
        let unit = job.conversion(None, Axis::Y).vector(Vec3::X).length() as f32;
        physical.attenuation_distance =
            (physical.attenuation_distance * unit).max(f32::MIN_POSITIVE);
    }
}

/// The light is as bright as before on each thing that it reaches.
fn scale_light(light: Light, unit: f64) -> Light {
    let falloff = if light.inverse_square { unit * unit } else { 1.0 };
    let intensity = (f64::from(light.intensity) * falloff).min(f32::MAX.into()) as f32;
    Light { intensity, range: light.range.map(|range| range * unit), ..light }
}

fn convert_behaviour(behaviour: &mut Behaviour, conversion: Transform) {
    if let Behaviour::Follow(follow) = behaviour {
        follow.offset = conversion.vector(follow.offset);
    }
    if let Some(Target::Point(point)) = behaviour.target_mut() {
        *point = conversion.point(*point);
    }
}
