//! From entities to curves and surfaces.

mod splines;

use pleach_math::DVec3;

use super::conic::{Conic, ConicKind};
use super::placement::{placement, point, scaled_direction};
use super::revolution::{Revolution, circle};
use super::{Curve, MOST_INDIRECTIONS, Surface, Units};
use crate::error::Result;
use crate::exchange::Entity;

const SURFACE_CURVES: [&str; 4] =
    ["SURFACE_CURVE", "SEAM_CURVE", "INTERSECTION_CURVE", "BOUNDED_SURFACE_CURVE"];

/// The curve in space that another trims or stands for, and whether the two run the same way.
fn basis_curve(mut entity: Entity<'_>) -> Result<(Entity<'_>, bool)> {
    let mut is_forward = true;
    for _ in 0..MOST_INDIRECTIONS {
        let [_, basis, _, _, sense] = match entity.kind() {
            "" if entity.is("SURFACE_CURVE") => {
                entity.inherited(&["REPRESENTATION_ITEM", "SURFACE_CURVE"])
            }
            kind if kind == "TRIMMED_CURVE" || SURFACE_CURVES.contains(&kind) => {
                entity.attributes()
            }
            _ => return Ok((entity, is_forward)),
        };
        is_forward ^= !sense.is_true();
        entity = basis.entity()?;
    }
    Err(entity.fault("is based on itself"))
}

/// A curve with its trimming taken off, and whether it still runs the same way.
pub(crate) fn read_curve(entity: Entity) -> Result<(Curve, bool)> {
    let (entity, is_forward) = basis_curve(entity)?;
    let conic = |kind| {
        let [_, position, first, second] = entity.attributes();
        let frame = placement(position)?;
        let x = first.real()? * frame.x_axis;
        let y = if second.is_set() { second } else { first }.real()? * frame.y_axis;
        Ok(Curve::Conic(Conic { kind, center: frame.translation, x, y }))
    };
    let curve = match entity.kind() {
        "LINE" => {
            let [_, origin, direction] = entity.attributes();
            Ok(Curve::Line { origin: point(origin)?, direction: scaled_direction(direction)? })
        }
        "CIRCLE" | "ELLIPSE" => conic(ConicKind::Ellipse),
        "PARABOLA" => conic(ConicKind::Parabola),
        "HYPERBOLA" => conic(ConicKind::Hyperbola),
        "POLYLINE" => splines::polyline(entity).map(Curve::Spline),
        _ => splines::curve(entity).map(Curve::Spline),
    };
    Ok((curve?, is_forward))
}

/// The surface of a face, and whether its normals are the reverse of those that the file means.
/// The points of the face's `boundary` and `seam` settle which sheet it is on.
pub(crate) fn read_surface(
    mut entity: Entity,
    units: Units,
    boundary: &[DVec3],
    seam: &[DVec3],
) -> Result<(Surface, bool)> {
    let mut distance = 0.0;
    let mut is_reversed = false;
    for _ in 0..MOST_INDIRECTIONS {
        let [_, basis] = entity.attributes();
        match entity.kind() {
            "OFFSET_SURFACE" => {
                let [_, _, own] = entity.attributes();
                distance += if is_reversed { -own.real()? } else { own.real()? };
            }
            "RECTANGULAR_TRIMMED_SURFACE" => {
                let [.., u_sense, v_sense] = entity.attributes::<8>();
                is_reversed ^= u_sense.is_true() != v_sense.is_true();
            }
            _ => {
                let (basis, is_own_reversed) = basis_surface(entity, units, boundary, seam)?;
                let surface = if distance == 0.0 {
                    basis
                } else {
                    Surface::Offset { basis: basis.into(), distance }
                };
                return Ok((surface, is_reversed != is_own_reversed));
            }
        }
        entity = basis.entity()?;
    }
    Err(entity.fault("is based on itself"))
}

fn basis_surface(
    entity: Entity,
    units: Units,
    boundary: &[DVec3],
    seam: &[DVec3],
) -> Result<(Surface, bool)> {
    let [_, first, second, third, fourth] = entity.attributes();
    let revolve = |profile: Curve| {
        Ok(Surface::Revolution(Revolution::new(placement(first)?, &profile, boundary, seam)))
    };
    let line = |direction| {
        second.real().map(|radius| Curve::Line { origin: radius * DVec3::X, direction })
    };
    let surface = match entity.kind() {
        "PLANE" => Surface::Plane(placement(first)?),
        "CYLINDRICAL_SURFACE" => revolve(line(DVec3::Z)?)?,
        "CONICAL_SURFACE" => {
            revolve(line(DVec3::new((third.real()? * units.radians).tan(), 0.0, 1.0))?)?
        }
        "SPHERICAL_SURFACE" => {
            Surface::Revolution(Revolution::sphere(placement(first)?, second.real()?, boundary))
        }
        "TOROIDAL_SURFACE" | "DEGENERATE_TOROIDAL_SURFACE" => {
            let side = if fourth.is_true() { 1.0 } else { -1.0 };
            revolve(circle(side * second.real()?, third.real()?))?
        }
        "SURFACE_OF_REVOLUTION" => {
            let (profile, is_forward) = read_curve(first.entity()?)?;
            let frame = placement(second)?;
            let revolution =
                Revolution::new(frame, &profile.transformed(frame.inverse()), boundary, seam);
            return Ok((Surface::Revolution(revolution), !is_forward));
        }
        "SURFACE_OF_LINEAR_EXTRUSION" => {
            let (curve, is_forward) = read_curve(first.entity()?)?;
            return Ok((Surface::extrusion(curve, scaled_direction(second)?), !is_forward));
        }
        _ => Surface::Spline(splines::surface(entity, !seam.is_empty())?),
    };
    Ok((surface, false))
}
