//! B-splines, whose knots are listed or follow from their type. Rational ones are complex entities.

use std::iter::repeat_n;

use pleach_math::glam::DVec4;

use crate::error::Result;
use crate::exchange::{Entity, Value};
use crate::geometry::knots::Knots;
use crate::geometry::point;
use crate::geometry::spline_curve::SplineCurve;
use crate::geometry::spline_surface::SplineSurface;

#[derive(Clone, Copy)]
enum Spacing {
    Listed,
    Uniform,
    QuasiUniform,
    Bezier,
}

const CURVES: [(&str, Spacing); 4] = [
    ("B_SPLINE_CURVE_WITH_KNOTS", Spacing::Listed),
    ("UNIFORM_CURVE", Spacing::Uniform),
    ("QUASI_UNIFORM_CURVE", Spacing::QuasiUniform),
    ("BEZIER_CURVE", Spacing::Bezier),
];

const SURFACES: [(&str, Spacing); 4] = [
    ("B_SPLINE_SURFACE_WITH_KNOTS", Spacing::Listed),
    ("UNIFORM_SURFACE", Spacing::Uniform),
    ("QUASI_UNIFORM_SURFACE", Spacing::QuasiUniform),
    ("BEZIER_SURFACE", Spacing::Bezier),
];

pub(super) fn polyline(entity: Entity) -> Result<SplineCurve> {
    let [_, list] = entity.attributes();
    let points = weighted(entity, list.items(), None)?;
    let knots = Knots::new(1, quasi_uniform(1, points.len()), points.len());
    Ok(SplineCurve::new(knots.ok_or_else(|| entity.fault("has too few points"))?, points))
}

pub(super) fn curve(entity: Entity) -> Result<SplineCurve> {
    let found = CURVES.into_iter().find(|(name, _)| entity.is(name));
    let (name, spacing) = found.ok_or_else(|| entity.unsupported("a curve"))?;
    let [_, degree, list, _, _, _, repeats, values] =
        entity.inherited(&["REPRESENTATION_ITEM", "B_SPLINE_CURVE", name]);
    let weights = entity.record("RATIONAL_B_SPLINE_CURVE").items().last();
    let points = weighted(entity, list.items(), weights.map(Value::reals).transpose()?)?;
    Ok(SplineCurve::new(knots(entity, spacing, [degree, repeats, values], points.len())?, points))
}

pub(super) fn surface(entity: Entity, has_seam: bool) -> Result<SplineSurface> {
    let found = SURFACES.into_iter().find(|(name, _)| entity.is(name));
    let (name, spacing) = found.ok_or_else(|| entity.unsupported("a surface"))?;
    let [_, u_degree, v_degree, rows, _, _, _, _, u_repeats, v_repeats, u_values, v_values] =
        entity.inherited(&["REPRESENTATION_ITEM", "B_SPLINE_SURFACE", name]);
    let weights = entity.record("RATIONAL_B_SPLINE_SURFACE").items().last();
    let weights =
        weights.map(|rows| rows.items().flat_map(Value::items).map(Value::real).collect());
    let points = weighted(entity, rows.items().flat_map(Value::items), weights.transpose()?)?;
    let row_count = rows.items().count();
    let row_length = points.len() / row_count.max(1);
    let u = knots(entity, spacing, [u_degree, u_repeats, u_values], row_count)?;
    let v = knots(entity, spacing, [v_degree, v_repeats, v_values], row_length)?;
    Ok(SplineSurface::new([u, v], points, row_length, has_seam))
}

fn weighted<'a>(
    entity: Entity,
    references: impl Iterator<Item = Value<'a>>,
    weights: Option<Vec<f64>>,
) -> Result<Vec<DVec4>> {
    let points = references.map(|reference| Ok(point(reference)?.extend(1.0)));
    let mut points: Vec<_> = points.collect::<Result<_>>()?;
    if let Some(weights) = weights {
        if weights.len() != points.len() || weights.iter().any(|&weight| weight <= 0.0) {
            return Err(entity.fault("does not have a positive weight for each point"));
        }
        points.iter_mut().zip(weights).for_each(|(point, weight)| *point *= weight);
    }
    Ok(points)
}

fn knots(
    entity: Entity,
    spacing: Spacing,
    [degree, repeats, values]: [Value; 3],
    points: usize,
) -> Result<Knots> {
    let degree = degree.count()?.clamp(1, points.max(1));
    let count = points + degree + 1;
    let values = match spacing {
        Spacing::Listed => {
            let repeats: Vec<_> = repeats.items().map(Value::count).collect::<Result<_>>()?;
            let runs = values.reals()?.into_iter().zip(repeats);
            runs.flat_map(|(value, repeats)| repeat_n(value, repeats)).take(count + 1).collect()
        }
        Spacing::Uniform => (0..count).map(|at| at as f64 - degree as f64).collect(),
        Spacing::QuasiUniform => quasi_uniform(degree, points),
        Spacing::Bezier => {
            (0..count).map(|at| ((at.min(count - 2).saturating_sub(1)) / degree) as f64).collect()
        }
    };
    Knots::new(degree, values, points)
        .ok_or_else(|| entity.fault("has knots that do not suit its points"))
}

fn quasi_uniform(degree: usize, points: usize) -> Vec<f64> {
    (0..=points + degree).map(|at| at.min(points).saturating_sub(degree) as f64).collect()
}
