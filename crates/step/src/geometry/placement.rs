//! Points, directions and frames.

use pleach_math::DVec3;
use pleach_math::glam::DAffine3;

use crate::error::Result;
use crate::exchange::Value;

/// A list of up to three numbers.
pub(crate) fn vector(list: Value) -> Result<DVec3> {
    let mut vector = DVec3::ZERO;
    for (axis, number) in list.items().take(3).enumerate() {
        vector[axis] = number.real()?;
    }
    Ok(vector)
}

/// A `CARTESIAN_POINT`, or the ratios of a `DIRECTION`.
pub(crate) fn point(reference: Value) -> Result<DVec3> {
    let entity = reference.entity()?;
    match entity.inherited(&["REPRESENTATION_ITEM", "CARTESIAN_POINT", "DIRECTION"]) {
        [_, list] if list.items().next().is_some() => vector(list),
        _ => Err(entity.unsupported("a point")),
    }
}

/// A unit vector, unless it is unset or zero.
pub(super) fn direction(reference: Value) -> Result<Option<DVec3>> {
    Ok(if reference.is_set() { point(reference)?.try_normalize() } else { None })
}

/// A `VECTOR`, which is a direction and a length.
pub(super) fn scaled_direction(reference: Value) -> Result<DVec3> {
    let entity = reference.entity()?;
    let [_, orientation, magnitude] = entity.attributes();
    let unit = direction(orientation)?.ok_or_else(|| entity.fault("has no direction"))?;
    Ok(unit * Some(magnitude.real()?).filter(|&length| length != 0.0).unwrap_or(1.0))
}

/// An `AXIS1_PLACEMENT`, an `AXIS2_PLACEMENT_3D` or a `CARTESIAN_TRANSFORMATION_OPERATOR_3D`.
pub(crate) fn placement(reference: Value) -> Result<DAffine3> {
    const OPERATOR: [&str; 2] =
        ["CARTESIAN_TRANSFORMATION_OPERATOR", "CARTESIAN_TRANSFORMATION_OPERATOR_3D"];
    let entity = reference.entity()?;
    if !entity.is(OPERATOR[1]) {
        let [_, origin, z, x] =
            entity.inherited(&["REPRESENTATION_ITEM", "PLACEMENT", "AXIS2_PLACEMENT_3D"]);
        return Ok(frame(point(origin)?, direction(z)?, direction(x)?));
    }
    // Programs differ on how many names come first.
    let attributes = Vec::from_iter(OPERATOR.iter().flat_map(|name| entity.record(name).items()));
    let &[x, y, origin, scale, z] =
        attributes.last_chunk().ok_or_else(|| entity.fault("is cut short"))?;
    let frame = frame(point(origin)?, direction(z)?, direction(x)?);
    let side = direction(y)?.map_or(1.0, |y| y.dot(frame.y_axis).signum());
    let scale = if scale.is_set() { scale.real()? } else { 1.0 };
    Ok(frame * DAffine3::from_scale(DVec3::new(1.0, side, 1.0) * scale))
}

/// A right-handed frame whose x axis is as near as it can be to the one that is given.
pub(super) fn frame(origin: DVec3, z: Option<DVec3>, x: Option<DVec3>) -> DAffine3 {
    let z = z.unwrap_or(DVec3::Z);
    let across = x.into_iter().chain([DVec3::X, DVec3::Y]).map(|x| x.reject_from_normalized(z));
    let x = across.into_iter().find(|x| x.length() > 1e-9).unwrap_or(DVec3::X).normalize();
    DAffine3::from_cols(x, z.cross(x), z, origin)
}
