//! The scalars that a subgraph has, for a colour map to show.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use super::NodeRef;
use crate::{Error, Result};

impl<'a> NodeRef<'a> {
    /// The name and the values of each scalar of its own meshes or instances.
    pub fn scalars(self) -> impl Iterator<Item = (&'a str, &'a [f32])> {
        let stored = self.scene.graph.content(self.node);
        let of_instances = stored.content.instances().into_iter().flat_map(|own| &own.scalars);
        let of_meshes = stored.parts.iter().flat_map(|part| part.mesh.scalars());
        of_instances.map(|(name, values)| (&**name, &**values)).chain(of_meshes)
    }

    /// From the least to the greatest finite value of a scalar at and below it, or `0..=1` if it has
    /// none. A name that nothing has is an error, which lists those that there are.
    pub fn scalar_range(self, name: &str) -> Result<RangeInclusive<f32>> {
        self.ranges_of(|own| own == name).into_values().next().ok_or_else(|| {
            let known = self.scalar_ranges().into_keys().map(Into::into).collect();
            Error::ScalarNotFound { under: self.label(), name: name.into(), known }
        })
    }

    /// The [range](Self::scalar_range) of every scalar at and below it, by name.
    pub fn scalar_ranges(self) -> BTreeMap<&'a str, RangeInclusive<f32>> {
        self.ranges_of(|_| true)
    }

    fn ranges_of(self, is_wanted: impl Fn(&str) -> bool) -> BTreeMap<&'a str, RangeInclusive<f32>> {
        let mut ends = BTreeMap::new();
        // Many nodes may have one mesh.
        let mut seen = BTreeSet::new();
        for (name, values) in self.subgraph().flat_map(Self::scalars) {
            if is_wanted(name) && seen.insert((name, values.as_ptr())) {
                let (low, high) = ends.entry(name).or_insert((f32::INFINITY, f32::NEG_INFINITY));
                for &value in values.iter().filter(|value| value.is_finite()) {
                    *low = value.min(*low);
                    *high = value.max(*high);
                }
            }
        }
        let range = |(low, high)| if low <= high { low..=high } else { 0.0..=1.0 };
        ends.into_iter().map(|(name, ends)| (name, range(ends))).collect()
    }
}
