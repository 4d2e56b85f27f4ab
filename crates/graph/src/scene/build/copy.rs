//! Cloning and printing builders, which may be too deep to recurse on.

use std::fmt;

use super::{Child, Children, Node, Origin};

/// The clone makes nodes of its own. Children that the scene already has are shared by both.
impl Clone for Node {
    fn clone(&self) -> Self {
        let bare = |node: &Self| Self { draft: node.draft.clone(), children: Children::default() };
        let mut original = self;
        let mut copy = bare(self);
        let mut open = Vec::new();
        loop {
            (original, copy) = match original.children.0.get(copy.children.0.len()) {
                Some(Child(Origin::New(child))) => {
                    open.push((original, copy));
                    (child, bare(child))
                }
                Some(existing) => (original, copy.child(existing.clone())),
                None => match open.pop() {
                    Some((outer, parent)) => (outer, parent.child(copy)),
                    None => return copy,
                },
            };
        }
    }
}

impl fmt::Debug for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let details = self.draft.full.as_ref().and_then(|full| full.properties.details.as_ref());
        f.debug_struct("Node")
            .field("name", &details.and_then(|details| details.name.as_ref()))
            .field("children", &self.children.0.len())
            .finish_non_exhaustive()
    }
}

impl fmt::Debug for Child {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Origin::New(builder) => builder.fmt(f),
            Origin::Existing { node, .. } => node.fmt(f),
        }
    }
}
