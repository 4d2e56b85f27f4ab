//! Sets of curves, as lines.

use foldhash::HashSet;
use pleach_math::{Aabb, Color};
use pleach_mesh::MeshBuilder;

use super::edge::Edge;
use super::join::{self, Scale};
use super::{Mesher, Outcome, Source};
use crate::error::Result;
use crate::exchange::{Entity, Value};
use crate::geometry::{Curve, Tolerance, Units, point, read_curve};

pub(super) const SETS: [&str; 2] = ["GEOMETRIC_CURVE_SET", "GEOMETRIC_SET"];

pub(super) fn mesh(
    mesher: &Mesher,
    source: &Source,
    mut color: Option<Color>,
    tolerance: Tolerance,
) -> Outcome {
    let mut edges = Vec::new();
    let mut failures = Vec::new();
    let mut seen = HashSet::default();
    let mut pending = vec![source.item];
    while let Some(entity) = pending.pop() {
        color = color.or(mesher.styles.color(entity));
        let [_, members, parent] = entity.attributes();
        match entity.kind() {
            _ if !seen.insert(entity.id) => {}
            "GEOMETRIC_CURVE_SET" | "GEOMETRIC_SET" | "COMPOSITE_CURVE" => {
                pending.extend(members.entities())
            }
            "COMPOSITE_CURVE_SEGMENT" => pending.extend(parent.entity()),
            // Datums have nothing to draw.
            "CARTESIAN_POINT" | "AXIS2_PLACEMENT_3D" => {}
            _ => match read(entity, source.units) {
                Ok(edge) => edges.push(edge),
                Err(error) => failures.push((format!("item #{}", entity.id), error)),
            },
        }
    }
    let tolerance =
        tolerance.for_size(Aabb::from_iter(edges.iter().flat_map(Edge::landmarks)).size().length());
    let mut ends = Vec::new();
    for polyline in edges.iter().map(|edge| edge.polyline(tolerance)) {
        if let Err(error) = mesher.budget.spend(2 * polyline.len()) {
            return Outcome { body: None, failures: vec![(String::new(), error)] };
        }
        ends.extend(polyline.array_windows::<2>().flatten());
    }
    if ends.is_empty() {
        return Outcome { body: None, failures };
    }
    let scale = Scale::new(ends.iter().copied(), source);
    let mesh = MeshBuilder::lines(ends.into_iter().map(|point| scale.apply(point)));
    join::finish(source, [(mesh, color)], scale, failures)
}

fn read(entity: Entity, units: Units) -> Result<Edge> {
    let (curve, is_forward) = read_curve(entity)?;
    let [_, _, first, second] = entity.attributes();
    let range = match entity.kind() {
        "TRIMMED_CURVE" => [trim(first, &curve, units), trim(second, &curve, units)],
        _ => [Some(curve.span().min); 2],
    };
    match range {
        [Some(from), Some(to)] if from.is_finite() && to.is_finite() => {
            Ok(Edge::trimmed(curve, [from, to], is_forward))
        }
        _ => Err(entity.fault("has no ends")),
    }
}

/// An end is given as a point, a parameter or both. Programs differ on a parameter's unit.
fn trim(choices: Value, curve: &Curve, units: Units) -> Option<f64> {
    let by_point =
        choices.items().find_map(|choice| point(choice).ok()).map(|at| curve.project(at));
    let unit = if curve.is_ellipse() { units.radians } else { 1.0 };
    by_point.or_else(|| Some(unit * choices.items().find_map(|choice| choice.real().ok())?))
}
