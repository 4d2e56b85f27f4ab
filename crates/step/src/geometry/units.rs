//! The units that a representation's context assigns.

use super::MOST_INDIRECTIONS;
use crate::exchange::Entity;

const PREFIXES: [(&str, f64); 9] = [
    ("MEGA", 1e6),
    ("KILO", 1e3),
    ("HECTO", 1e2),
    ("DECA", 1e1),
    ("DECI", 1e-1),
    ("CENTI", 1e-2),
    ("MILLI", 1e-3),
    ("MICRO", 1e-6),
    ("NANO", 1e-9),
];

#[derive(Clone, Copy)]
pub(crate) struct Units {
    pub metres: f64,
    pub radians: f64,
    /// Whether the file gives no unit of length, so that it is taken to be the usual one.
    pub is_assumed: bool,
}

impl Units {
    pub(crate) fn of(representation: Entity) -> Self {
        let [_, _, context] = representation.inherited(&["REPRESENTATION"]);
        let assigned = context.entity().map(|it| it.record("GLOBAL_UNIT_ASSIGNED_CONTEXT"));
        let units = assigned.ok().and_then(|record| record.items().last());
        let find = |kind| size(units?.entities().find(|unit| unit.is(kind))?);
        let metres = find("LENGTH_UNIT");
        Self {
            metres: metres.unwrap_or(1e-3),
            radians: find("PLANE_ANGLE_UNIT").unwrap_or(1.0),
            is_assumed: metres.is_none(),
        }
    }
}

/// In metres or radians. An inch is defined by another unit, and that may be too.
fn size(mut unit: Entity) -> Option<f64> {
    let mut size = 1.0;
    for _ in 0..MOST_INDIRECTIONS {
        if let Some(prefix) = unit.record("SI_UNIT").items().next() {
            let factor = PREFIXES.iter().find(|(name, _)| *name == prefix.enumeration());
            size *= factor.map_or(1.0, |&(_, factor)| factor);
            return Some(size).filter(|size| (1e-12..1e12).contains(size));
        }
        let measure = unit.record("CONVERSION_BASED_UNIT").items().last()?.entity().ok()?;
        let [value, base] = measure.inherited(&["MEASURE_WITH_UNIT"]);
        size *= value.real().ok()?;
        unit = base.entity().ok()?;
    }
    None
}
