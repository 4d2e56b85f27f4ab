//! How a behaviour follows edits to its scene: copies, undo, and `make_unique`.

use pleach_graph::{Attachment, Field, NodeId, NodeMap, Scene, Unshared};

use super::{Behaviour, Follow, LookAt, Mimic, Start, Target, Trail};
use crate::attached::{attached, first_path};

impl Attachment for Behaviour {
    fn remap(&mut self, map: &NodeMap) {
        if let Some(Target::Node(node)) = self.target_mut() {
            *node = map.node(*node);
        } else if let Self::Mimic(Mimic { leader, .. }) = self {
            *leader = map.node(*leader);
        }
    }

    /// Undoing the step that set a node moving puts it back where it was.
    fn on_replaced(scene: &mut Scene, node: NodeId, _old: Option<&Self>) {
        let fields = attached(scene, node).map(Self::fields);
        let Ok(mut node) = scene.edit(node) else { return };
        match fields {
            Some(fields) => fields.iter().for_each(|&field| _ = node.restore_on_undo(field)),
            None => _ = node.remove_attachment::<Start>(),
        }
    }

    /// A tracker stays with the occurrence that it was tracking.
    fn on_unshared(scene: &mut Scene, change: &Unshared) {
        let moved = scene.attachments::<Self>().filter_map(|(tracker, behaviour)| {
            let Some(Target::Node(node)) = behaviour.target() else { return None };
            // One that was copied with its target has a copy that tracks the copy.
            let path =
                change.first_path_before(node).filter(|_| change.map.get(tracker).is_none())?;
            let heir = scene.path(path).ok()?.node().id();
            let is_first = first_path(scene, heir)?.id() == path;
            let target = if is_first { Target::Node(heir) } else { Target::Path(path) };
            (target != Target::Node(node)).then_some((tracker, target))
        });
        for (tracker, target) in moved.collect::<Vec<_>>() {
            let behaviour = scene.edit(tracker).ok().and_then(|node| node.into_attachment());
            behaviour.and_then(Self::target_mut).into_iter().for_each(|own| *own = target);
        }
    }
}

impl Behaviour {
    /// What it looks at, follows or trails, to change.
    pub fn target_mut(&mut self) -> Option<&mut Target> {
        match self {
            Self::LookAt(LookAt { target, .. })
            | Self::Follow(Follow { target, .. })
            | Self::Trail(Trail { target, .. }) => Some(target),
            Self::Spin(_)
            | Self::Orbit(_)
            | Self::Wobble(_)
            | Self::Mimic(_)
            | Self::Closure(_) => None,
        }
    }

    /// What it sets on its own node, as far as can be known.
    fn fields(&self) -> &'static [Field] {
        match self {
            Self::Spin(_) | Self::Wobble(_) | Self::LookAt(_) => {
                &[Field::Rotation, Field::JointValue]
            }
            Self::Orbit(_) | Self::Follow(_) => &[Field::Translation],
            Self::Mimic(_) => &[Field::JointValue],
            Self::Trail(_) => &[Field::Content],
            Self::Closure(_) => &[Field::Transform],
        }
    }
}
