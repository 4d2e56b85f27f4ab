//! Typed values on nodes, for kinds of node that the graph does not know.

use std::any::{Any, TypeId};

use crate::NodeMap;
use crate::store::{Map, Side};

/// A value that a node can carry, one of each type. It is copied with the node, freed with it, and
/// brought back by undo.
///
/// ```
/// use pleach_graph::{Attachment, Node, Scene};
///
/// #[derive(Clone)]
/// struct Mass(f64);
/// impl Attachment for Mass {}
///
/// let mut scene = Scene::new();
/// let bolt = scene.add(scene.root(), Node::new().attach(Mass(0.02)))?;
/// scene.duplicate(bolt)?;
/// assert_eq!(scene.attachments::<Mass>().map(|(_, mass)| mass.0).sum::<f64>(), 0.04);
/// # Ok::<(), pleach_graph::Error>(())
/// ```
pub trait Attachment: Any + Clone + Send + Sync {
    /// Called on the copy when its node is duplicated, to point the ids that it holds at the
    /// copies of what they named.
    fn remap(&mut self, _map: &NodeMap) {}
}

pub(crate) trait AnyAttachment: Any + Send + Sync {
    fn copy(&self) -> Box<dyn AnyAttachment>;
    fn remap(&mut self, map: &NodeMap);
    fn type_name(&self) -> &'static str;
}

impl<T: Attachment> AnyAttachment for T {
    fn copy(&self) -> Box<dyn AnyAttachment> {
        Box::new(self.clone())
    }

    fn remap(&mut self, map: &NodeMap) {
        Attachment::remap(self, map);
    }

    fn type_name(&self) -> &'static str {
        std::any::type_name::<T>()
    }
}

impl Clone for Box<dyn AnyAttachment> {
    fn clone(&self) -> Self {
        self.copy()
    }
}

/// A column for each type, so that the nodes that carry one are listed without a search.
#[derive(Default)]
pub(crate) struct Attachments {
    columns: Map<TypeId, Column>,
}

#[derive(Default)]
struct Column {
    values: Side<Box<dyn AnyAttachment>>,
    revision: u64,
}

impl Column {
    fn edit(&mut self) -> &mut Side<Box<dyn AnyAttachment>> {
        self.revision += 1;
        &mut self.values
    }
}

impl Attachments {
    pub(crate) fn insert(&mut self, node: u32, value: Box<dyn AnyAttachment>) {
        let kind = (&*value as &dyn Any).type_id();
        self.columns.entry(kind).or_default().edit().insert(node, value);
    }

    pub(crate) fn remove<T: Attachment>(&mut self, node: u32) -> Option<T> {
        let value: Box<dyn Any> = self.columns.get_mut(&TypeId::of::<T>())?.edit().remove(&node)?;
        value.downcast().ok().map(|value| *value)
    }

    pub(crate) fn get<T: Attachment>(&self, node: u32) -> Option<&T> {
        (&**self.columns.get(&TypeId::of::<T>())?.values.get(&node)? as &dyn Any).downcast_ref()
    }

    pub(crate) fn get_mut<T: Attachment>(&mut self, node: u32) -> Option<&mut T> {
        let value = self.columns.get_mut(&TypeId::of::<T>())?.edit().get_mut(&node)?;
        (&mut **value as &mut dyn Any).downcast_mut()
    }

    pub(crate) fn all<T: Attachment>(&self) -> impl Iterator<Item = (u32, &T)> {
        let column =
            self.columns.get(&TypeId::of::<T>()).into_iter().flat_map(|column| &column.values);
        column.filter_map(|(&node, value)| Some((node, (&**value as &dyn Any).downcast_ref()?)))
    }

    pub(crate) fn copies(&self, node: u32) -> Vec<Box<dyn AnyAttachment>> {
        self.columns.values().filter_map(|column| Some(column.values.get(&node)?.copy())).collect()
    }

    pub(crate) fn type_names(&self, node: u32) -> impl Iterator<Item = &'static str> {
        self.columns.values().filter_map(move |column| Some(column.values.get(&node)?.type_name()))
    }

    pub(crate) fn clear(&mut self, node: u32) {
        for column in self.columns.values_mut() {
            column.revision += u64::from(column.values.remove(&node).is_some());
        }
    }

    pub(crate) fn total_revision(&self) -> u64 {
        self.columns.values().map(|column| column.revision).sum()
    }

    pub(crate) fn revision<T: Attachment>(&self) -> u64 {
        self.columns.get(&TypeId::of::<T>()).map_or(0, |column| column.revision)
    }
}
