//! The values that animation has posed over.

use super::{Graph, Properties};
use crate::field::Fields;
use crate::id::NodeIndex;
use crate::store::{Column, Map};

/// The graph's columns hold what is shown. For a field that is posed, this holds the node's own value.
#[derive(Clone, Default)]
pub(crate) struct Rests {
    /// For each node up to the last that has been posed. A clip checks it for every channel.
    posed: Column<NodeIndex, Fields>,
    /// Only the posed fields mean anything, and the whole transform if any part of that is posed.
    values: Map<NodeIndex, Properties>,
}

impl Rests {
    #[inline(always)]
    pub(crate) fn posed(&self, node: NodeIndex) -> Fields {
        self.posed.get(node).copied().unwrap_or_default()
    }

    /// The values that a node rests at, if any of `fields` is posed.
    #[inline]
    pub(crate) fn get(&self, node: NodeIndex, fields: Fields) -> Option<&Properties> {
        self.posed(node).intersects(fields).then(|| &self.values[&node])
    }

    pub(crate) fn get_mut(&mut self, node: NodeIndex) -> Option<&mut Properties> {
        self.values.get_mut(&node)
    }

    pub(crate) fn nodes(&self) -> impl Iterator<Item = NodeIndex> {
        self.values.keys().copied()
    }

    /// Stops counting some fields as posed, and returns the values that the node rested at.
    pub(crate) fn release(&mut self, node: NodeIndex, fields: Fields) -> Option<Properties> {
        let posed = self.posed.get_mut(node).filter(|posed| posed.intersects(fields))?;
        *posed -= fields;
        if posed.is_empty() { self.values.remove(&node) } else { self.values.get(&node).cloned() }
    }
}

impl Graph {
    /// Keeps the present values of some fields as their rest, unless they are posed already.
    #[cold]
    pub(crate) fn start_posing(&mut self, node: NodeIndex, fields: Fields) {
        let rest = self.rest_properties(node);
        let Rests { posed, values } = &mut self.rests;
        *posed.entry(node, Fields::empty()) |= fields;
        values.insert(node, rest);
        self.detailed.insert(node);
    }

    /// A node's properties as they would be with nothing posed.
    pub(crate) fn rest_properties(&self, node: NodeIndex) -> Properties {
        let mut properties = self.properties(node);
        if let Some(rest) = self.rests.get(node, Fields::all()) {
            let posed = self.rests.posed(node);
            properties.copy_fields(rest, posed | whole_transform(posed));
        }
        properties
    }
}

/// Posing one part of a transform can change its kind, as when a matrix is given a rotation.
pub(crate) fn whole_transform(fields: Fields) -> Fields {
    if fields.intersects(Fields::TRANSFORM) { Fields::TRANSFORM } else { Fields::empty() }
}
