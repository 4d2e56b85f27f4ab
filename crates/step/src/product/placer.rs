//! Placing one representation in another, in metres.

use foldhash::HashMap;
use pleach_math::glam::DAffine3;

use super::links::{Links, RELATIONSHIP};
use crate::error::Result;
use crate::exchange::{Entity, Value};
use crate::geometry::{Units, placement};

#[derive(Default)]
pub(super) struct Placer {
    /// A representation's units come after its items, of which an assembly has one for each use.
    units: HashMap<u64, Units>,
}

impl Placer {
    pub(super) fn units(&mut self, representation: Entity) -> Units {
        *self.units.entry(representation.id).or_insert_with(|| Units::of(representation))
    }

    pub(super) fn in_metres(&mut self, frame: Value, representation: Entity) -> Result<DAffine3> {
        let frame = placement(frame)?;
        Ok(DAffine3 { translation: frame.translation * self.units(representation).metres, ..frame })
    }

    /// From the first of a relationship's representations to the second.
    pub(super) fn related(&mut self, relationship: Entity) -> Result<DAffine3> {
        let [_, _, first, second, transformation] = relationship.inherited(&RELATIONSHIP);
        if !transformation.is_set() {
            return Ok(DAffine3::IDENTITY);
        }
        match transformation.entity()? {
            items if items.kind() == "ITEM_DEFINED_TRANSFORMATION" => {
                let [_, _, from, to] = items.attributes();
                Ok(self.in_metres(to, second.entity()?)?
                    * self.in_metres(from, first.entity()?)?.inverse())
            }
            _ => self.in_metres(transformation, second.entity()?),
        }
    }

    /// From a usage's child to its parent. The child's representation should come first in the
    /// relationship, and some programs put it second.
    pub(super) fn usage(
        &mut self,
        links: &Links,
        relationship: Entity,
        usage: Entity,
    ) -> Result<DAffine3> {
        let [_, _, first, second] = relationship.inherited(&RELATIONSHIP);
        let [_, _, _, parent, child] = usage.inherited(&["PRODUCT_DEFINITION_RELATIONSHIP"]);
        let [first, second, parent, child] =
            [first.entity()?, second.entity()?, parent.entity()?, child.entity()?];
        let is_of = |representation: Entity, product| {
            links.shapes.of(product).iter().any(|own| own.id == representation.id)
        };
        let is_swapped = !is_of(first, child) && (is_of(second, child) || is_of(first, parent));
        self.related(relationship)
            .map(|placement| if is_swapped { placement.inverse() } else { placement })
    }
}
