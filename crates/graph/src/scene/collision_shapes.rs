//! The group that holds a link's collision shapes.

use super::{Node, NodeRef};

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
