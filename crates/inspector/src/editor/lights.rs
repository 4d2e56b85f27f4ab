//! Where a new light goes. A scene's first light turns the headlight off, so it takes over its job.

use pleach_graph::{Content, Light, LightKind, Node, PathId, Result, View};
use pleach_math::{Angle, Camera, DQuat, DVec3, Transform, deg, rad};

/// The angles of a new spot light's cone.
pub(crate) const INNER_CONE: Angle = deg(20.0);
pub(crate) const OUTER_CONE: Angle = deg(30.0);

/// From over the camera's left shoulder, in the camera's space.
const DIRECTION: DVec3 = DVec3::new(0.3, -0.45, -1.0);
/// An ambient light that is all the light there is needs more than one that fills in shadows.
const SOLE_AMBIENT: f32 = 0.75;

/// A node to go under `parent`, outside the scene's bounds and shining on the side that is seen.
pub(crate) fn placed(
    light: Light,
    view: View<'_>,
    parent: PathId,
    camera: &Camera,
) -> Result<Node> {
    if light.kind == LightKind::Ambient {
        let is_lit = view.paths().any(|path| matches!(path.node().content(), Content::Light(_)));
        return Ok(Node::light(if is_lit { light } else { light.intensity(SOLE_AMBIENT) }));
    }
    let bounds = view.bounds(view.root_path())?;
    let center = if bounds.is_empty() { DVec3::ZERO } else { bounds.center() };
    let radius = if bounds.is_empty() { 1.0 } else { bounds.size().length() / 2.0 };
    let direction = camera.rotation * DIRECTION.normalize();
    // From here, the bounding sphere just fits in a spot light's full brightness.
    let position = center - direction * radius / INNER_CONE.radians().sin();

    // Under a zero scale, every place is the same one.
    let local = view.world(parent)?.relative(&Transform::from_translation(position));
    let local = local.unwrap_or_default();
    let aim = local.vector(direction).normalize_or(DVec3::NEG_Z);
    let (axis, angle) = DQuat::from_rotation_arc(DVec3::NEG_Z, aim).to_axis_angle();
    Ok(Node::light(light).translate(local.translation).rotate(rad(angle), axis))
}
