//! Curves and surfaces (ISO 10303-42), in the file's units: reading, evaluating and projecting.

mod conic;
mod curve;
mod knots;
mod placement;
mod read;
mod revolution;
mod span;
mod spline_curve;
mod spline_surface;
mod subdivide;
mod surface;
mod units;

pub(crate) use curve::Curve;
pub(crate) use placement::{placement, point, vector};
pub(crate) use read::{read_curve, read_surface};
pub(crate) use span::Span;
pub(crate) use subdivide::{Tolerance, subdivide};
pub(crate) use surface::{Pole, Surface};
pub(crate) use units::Units;

/// How many entities may stand one for another, as a trimmed curve does for its basis. More are a cycle.
pub(crate) const MOST_INDIRECTIONS: usize = 16;
