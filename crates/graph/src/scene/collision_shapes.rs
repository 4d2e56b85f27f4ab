//! The group that holds a link's collision shapes.

use super::{Node, NodeRef, PathRef};
use crate::Local;

/// The group is known by its name, so that any program's copy of a saved robot still has it.
const NAME: &str = "collision shapes";

impl Node {
    /// A hidden group named `collision shapes`, whose meshes stand for its parent when a robot is
    /// tested against itself.
    pub fn collision_shapes() -> Self {
        Self::new().name(NAME).hidden()
    }
}

impl NodeRef<'_> {
    /// Whether it is a link's group of [collision shapes](Node::collision_shapes).
    pub fn is_collision_shapes(self) -> bool {
        self.name() == Some(NAME)
    }
}

impl<'a> PathRef<'a> {
    /// The path of a link and those below it, as far as the next joints and the next links that have
    /// [collision shapes](Node::collision_shapes). Highlight these to colour just that link.
    pub fn link_paths(self) -> impl Iterator<Item = PathRef<'a>> {
        let starts_link = |path: &Self| {
            matches!(path.node().local(), Local::Joint(_))
                || path.children().any(|child| child.node().is_collision_shapes())
        };
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let path = waiting.pop()?;
            waiting.extend(path.children().filter(|child| !starts_link(child)));
            Some(path)
        })
    }
}
