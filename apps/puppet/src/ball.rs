//! A ball that rolls about the stage, off its rim, and away from any boot that touches it.

use pleach::prelude::*;

use crate::stage;

pub(crate) const RADIUS: f64 = 0.34;
/// A kick gives it the first speed, which dies down to the second.
pub(crate) const KICKED_SPEED: f64 = 5.0;
const ROLLING_SPEED: f64 = 0.4;
const FRICTION: f64 = 1.1;
/// The share of its speed that it keeps at the rim.
const BOUNCE: f64 = 0.35;

pub(crate) fn add(scene: &mut Scene, puppet: NodeId) -> pleach::Result<NodeId> {
    let boots =
        [scene.find_path(puppet, "left leg/boot")?, scene.find_path(puppet, "right leg/boot")?];
    let (mut heading, mut speed) = (DVec3::new(-0.98, 0.0, 0.2), ROLLING_SPEED);
    let (mut queries, mut turned) = (Queries::new(), Quat::from_rotation_x(0.9));

    let roll = Behaviour::stepped(move |scene, tick| {
        let view = scene.update();
        let place = view.world(tick.node)?.translation;
        for boot in boots {
            if queries.touches(view, boot, tick.node)? {
                heading =
                    (place - view.world(puppet)?.translation).with_y(0.0).normalize_or(heading);
                speed = KICKED_SPEED;
            }
        }
        let outward = place.with_y(0.0);
        if outward.length() > f64::from(stage::RADIUS) - RADIUS && heading.dot(outward) > 0.0 {
            (heading, speed) = (heading.reflect(outward.normalize()), BOUNCE * speed);
        }
        speed += (ROLLING_SPEED - speed) * FRICTION * tick.delta;
        let step = heading * speed * tick.delta;
        turned = Quat::from_scaled_axis((DVec3::Y.cross(step) / RADIUS).as_vec3()) * turned;
        scene.edit(tick.node)?.translate_by(step)?.set_quaternion(turned)?;
        Ok(())
    });

    let gores = [0xf2614b, 0xf5ecd9, 0xf4b942, 0xf5ecd9, 0x35b5ac, 0xf5ecd9].map(Color::srgb_hex);
    let skin = Pixels::from_fn(384, 1, |uv| gores[(uv.x * 6.0) as usize])?;
    let ball = Node::mesh(Sphere::new(RADIUS as f32))
        .name("ball")
        .translate([1.5, RADIUS, 0.5])
        .material(Material::blinn_phong(Color::WHITE).specular(Color::GREY, 80.0).texture(skin));
    Ok(scene.add(scene.root(), ball.behave(roll))?)
}
