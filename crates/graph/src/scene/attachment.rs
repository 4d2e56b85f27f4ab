//! Typed values on nodes, for kinds of node that the graph does not know.

use std::any::{Any, TypeId};

use super::{NodeMut, Scene, Unshared};
use crate::id::NodeIndex;
use crate::store::Map;
use crate::{NodeId, NodeMap};

/// A value that a node can carry, one of each type. It is copied with the node, freed with it, and
/// brought back by undo. Its methods are for values that name or move nodes, and most need none.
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

    /// What it becomes when a step that changed it from `before` to `after` is undone. A value
    /// with separate parts can keep those that have changed since.
    fn undone(&self, before: Option<Self>, _after: &Self) -> Option<Self> {
        before
    }

    /// Called once a node has gained or lost a value of this type, or has been given another, by
    /// any means: a builder, a setter, a copy or undo. `old` is what it had.
    fn on_replaced(_scene: &mut Scene, _node: NodeId, _old: Option<&Self>) {}

    /// Called once for the type when [`Scene::make_unique`] has put a copy in place, so that values
    /// elsewhere can follow the occurrences that they mean.
    fn on_unshared(_scene: &mut Scene, _change: &Unshared) {}
}

pub(crate) type Boxed = Box<dyn AnyAttachment>;

pub(crate) trait AnyAttachment: Any + Send + Sync {
    fn copy(&self) -> Boxed;
    fn remap(&mut self, map: &NodeMap);
    fn undone(&self, before: Option<Boxed>, after: &dyn AnyAttachment) -> Option<Boxed>;
    fn kind(&self) -> Kind;
}

/// A type of attachment, with those of its functions that need no value.
#[derive(Clone, Copy)]
pub(crate) struct Kind {
    pub(super) id: TypeId,
    name: fn() -> &'static str,
    pub(super) on_replaced: fn(&mut Scene, NodeId, Option<&dyn AnyAttachment>),
    pub(super) on_unshared: fn(&mut Scene, &Unshared),
}

impl<T: Attachment> AnyAttachment for T {
    fn copy(&self) -> Boxed {
        Box::new(self.clone())
    }

    fn remap(&mut self, map: &NodeMap) {
        Attachment::remap(self, map);
    }

    fn undone(&self, before: Option<Boxed>, after: &dyn AnyAttachment) -> Option<Boxed> {
        Some(Box::new(Attachment::undone(self, before.and_then(unbox), downcast(after)?)?))
    }

    fn kind(&self) -> Kind {
        Kind {
            id: TypeId::of::<T>(),
            name: std::any::type_name::<T>,
            on_replaced: |scene, node, old| T::on_replaced(scene, node, old.and_then(downcast)),
            on_unshared: T::on_unshared,
        }
    }
}

fn downcast<T: Attachment>(value: &dyn AnyAttachment) -> Option<&T> {
    (value as &dyn Any).downcast_ref()
}

fn unbox<T: Attachment>(value: Boxed) -> Option<T> {
    (value as Box<dyn Any>).downcast().ok().map(|value| *value)
}

impl Clone for Boxed {
    fn clone(&self) -> Self {
        self.copy()
    }
}

/// A column for each type, so that the nodes that carry one are listed without a search.
#[derive(Clone, Default)]
pub(super) struct Attachments {
    columns: Map<TypeId, Values>,
}

#[derive(Clone)]
struct Values {
    kind: Kind,
    values: Map<NodeIndex, Boxed>,
    revision: u64,
}

impl Values {
    fn edit(&mut self) -> &mut Map<NodeIndex, Boxed> {
        self.revision += 1;
        &mut self.values
    }
}

impl Attachments {
    fn insert(&mut self, node: NodeIndex, value: Boxed) -> Option<Boxed> {
        let kind = value.kind();
        let new = || Values { kind, values: Map::default(), revision: 0 };
        self.columns.entry(kind.id).or_insert_with(new).edit().insert(node, value)
    }

    fn remove(&mut self, node: NodeIndex, kind: TypeId) -> Option<Boxed> {
        self.columns.get_mut(&kind)?.edit().remove(&node)
    }

    pub(super) fn get_any(&self, node: NodeIndex, kind: TypeId) -> Option<&dyn AnyAttachment> {
        Some(&**self.columns.get(&kind)?.values.get(&node)?)
    }

    pub(super) fn get<T: Attachment>(&self, node: NodeIndex) -> Option<&T> {
        downcast(self.get_any(node, TypeId::of::<T>())?)
    }

    fn get_mut<T: Attachment>(&mut self, node: NodeIndex) -> Option<&mut T> {
        let value = self.columns.get_mut(&TypeId::of::<T>())?.edit().get_mut(&node)?;
        (&mut **value as &mut dyn Any).downcast_mut()
    }

    pub(super) fn all<T: Attachment>(&self) -> impl Iterator<Item = (NodeIndex, &T)> {
        let column = self.columns.get(&TypeId::of::<T>());
        let values = column.into_iter().flat_map(|column| &column.values);
        values.filter_map(|(&node, value)| Some((node, downcast(&**value)?)))
    }

    pub(super) fn of_node(&self, node: NodeIndex) -> impl Iterator<Item = &dyn AnyAttachment> {
        self.columns.values().filter_map(move |column| Some(&**column.values.get(&node)?))
    }

    pub(super) fn type_names(&self, node: NodeIndex) -> impl Iterator<Item = &'static str> {
        self.of_node(node).map(|value| (value.kind().name)())
    }

    /// The types that some node carries.
    pub(super) fn kinds(&self) -> Vec<Kind> {
        let used = self.columns.values().filter(|column| !column.values.is_empty());
        used.map(|column| column.kind).collect()
    }

    pub(super) fn clear(&mut self, node: NodeIndex) {
        for column in self.columns.values_mut() {
            column.revision += u64::from(column.values.remove(&node).is_some());
        }
    }

    pub(super) fn revision<T: Attachment>(&self) -> u64 {
        self.columns.get(&TypeId::of::<T>()).map_or(0, |column| column.revision)
    }
}

impl Scene {
    /// Gives a node a value of one type, or none, and returns what it had. The caller must then
    /// [announce](Self::announce) it.
    pub(super) fn swap_attachment(
        &mut self,
        node: NodeIndex,
        kind: Kind,
        value: Option<Boxed>,
    ) -> Option<Boxed> {
        self.log_attachment(node, kind);
        self.graph.detailed.insert(node);
        match value {
            Some(value) => self.attachments.insert(node, value),
            None => self.attachments.remove(node, kind.id),
        }
    }

    pub(super) fn announce(
        &mut self,
        node: NodeIndex,
        kind: Kind,
        old: Option<&dyn AnyAttachment>,
    ) {
        (kind.on_replaced)(self, self.node_id(node), old);
    }

    /// Gives new nodes their values. None is announced until all are in place.
    pub(super) fn attach_to_new_nodes(&mut self, values: impl Iterator<Item = (NodeIndex, Boxed)>) {
        let mut attached = smallvec::SmallVec::<[(NodeIndex, Kind); 2]>::new();
        for (node, value) in values {
            attached.push((node, value.kind()));
            self.graph.detailed.insert(node);
            self.attachments.insert(node, value);
        }
        attached.into_iter().for_each(|(node, kind)| self.announce(node, kind, None));
    }

    fn attachment_mut<T: Attachment>(&mut self, node: NodeIndex) -> Option<&mut T> {
        if self.history.is_recording() {
            self.log_attachment(node, self.attachments.get::<T>(node)?.kind());
        }
        self.attachments.get_mut(node)
    }
}

/// Attachments.
impl<'a> NodeMut<'a> {
    /// Attaches a value, in place of any of the same type.
    pub fn attach(&mut self, value: impl Attachment) -> &mut Self {
        let kind = value.kind();
        let old = self.scene.swap_attachment(self.node, kind, Some(Box::new(value)));
        self.scene.announce(self.node, kind, old.as_deref());
        self
    }

    /// The attachment of one type, to change.
    pub fn attachment_mut<T: Attachment>(&mut self) -> Option<&mut T> {
        self.scene.attachment_mut(self.node)
    }

    /// The attachment of one type, to change for as long as the scene is borrowed.
    pub fn into_attachment<T: Attachment>(self) -> Option<&'a mut T> {
        self.scene.attachment_mut(self.node)
    }

    /// Takes off the attachment of one type.
    pub fn remove_attachment<T: Attachment>(&mut self) -> Option<T> {
        let kind = self.scene.attachments.get::<T>(self.node)?.kind();
        let old = self.scene.swap_attachment(self.node, kind, None);
        self.scene.announce(self.node, kind, old.as_deref());
        old.and_then(unbox)
    }
}
