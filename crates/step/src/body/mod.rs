//! Making a mesh of one item of a representation: a solid, some shells or some curves.

mod brep;
mod edge;
mod faces;
mod join;
mod styles;
mod tessellated;
mod wires;

use pleach_math::Color;
pub(crate) use styles::Styles;

use crate::Body;
use crate::error::{Error, Result};
use crate::exchange::Entity;
use crate::face::Patch;
use crate::geometry::{Tolerance, Units};
use crate::options::Budget;

/// How an item gives its shape.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Faces on surfaces, bounded by edges.
    Exact,
    Tessellated,
    Wires,
}

/// One item, with all that is needed to mesh it.
pub(crate) struct Source<'a> {
    pub item: Entity<'a>,
    pub kind: Kind,
    pub units: Units,
    /// That of its representation.
    pub color: Option<Color>,
}

/// What the bodies of a file share.
pub(crate) struct Mesher<'a> {
    pub styles: &'a Styles,
    /// In metres.
    pub tolerance: Option<f64>,
    pub budget: Budget,
}

/// A body, unless none of it could be meshed.
pub(crate) struct Outcome {
    pub body: Option<Body>,
    /// Each piece that is left out, such as `face #12`, and why.
    pub failures: Vec<(String, Error)>,
}

/// A face's number and colour, and its mesh or why it has none.
struct Meshed {
    /// The number of what holds the face.
    shell: u64,
    id: u64,
    color: Option<Color>,
    patch: Result<Patch>,
}

impl Kind {
    pub(crate) fn of(item: Entity) -> Option<Self> {
        let is_any = |names: &[&str]| names.iter().any(|name| item.is(name));
        if is_any(&faces::CONTAINERS) || is_any(&faces::FACES) {
            Some(Self::Exact)
        } else if is_any(&tessellated::CONTAINERS) || is_any(&tessellated::FACES) {
            Some(Self::Tessellated)
        } else {
            is_any(&wires::SETS).then_some(Self::Wires)
        }
    }
}

impl Mesher<'_> {
    /// It fails only if the budget is spent.
    pub(crate) fn mesh(&self, source: &Source) -> Result<Outcome> {
        let tolerance = Tolerance::new(self.tolerance.map(|metres| metres / source.units.metres));
        let color = self.styles.color(source.item).or(source.color);
        let mut outcome = match source.kind {
            Kind::Exact => join::join(source, brep::mesh(self, source, color, tolerance)?),
            Kind::Tessellated => join::join(source, tessellated::read(self, source.item, color)?),
            Kind::Wires => wires::mesh(self, source, color, tolerance),
        };
        if outcome.failures.iter().any(|(_, error)| *error == Error::TooLarge) {
            return Err(Error::TooLarge);
        }
        if let Some(body) = &mut outcome.body {
            body.is_hidden = self.styles.is_hidden(source.item);
        }
        Ok(outcome)
    }
}
