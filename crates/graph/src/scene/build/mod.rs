//! Descriptions of subgraphs that are not in a scene yet.

mod axes;
mod copy;
mod draft;
mod node;
mod separator;

pub use axes::Axes;
pub(crate) use draft::{Draft, Full};
pub use node::Node;
pub use separator::Separator;

use crate::graph::Plain;
use crate::{Hook, NodeId};

/// What can be put under a parent: a new [`Node`] or [`Separator`], or a node that the scene
/// already has, which is then shared.
#[derive(Clone)]
pub struct Child(pub(crate) Origin);

#[derive(Clone)]
pub(crate) enum Origin {
    New(Node),
    Existing {
        node: NodeId,
        /// Keeps the node alive until it has its new parent.
        _hook: Option<Hook>,
    },
}

impl Child {
    /// The node, if it is valid and has no children and nothing more than [`Plain`] holds.
    #[inline(always)]
    #[expect(clippy::result_large_err)]
    pub(crate) fn into_plain_leaf(mut self) -> Result<Plain, Self> {
        if let Origin::New(Node { draft: Draft { plain, full: None }, children }) = &mut self.0
            && children.0.capacity() == 0
            && plain.is_valid()
        {
            let plain = Plain { trs: plain.trs, body: plain.body.take() };
            // What is left owns nothing.
            std::mem::forget(self);
            return Ok(plain);
        }
        Err(self)
    }

    pub(crate) fn leaf(plain: Plain) -> Self {
        Node { draft: Draft { plain, full: None }, children: Children::default() }.into()
    }
}

impl From<Node> for Child {
    #[inline(always)]
    fn from(node: Node) -> Self {
        Self(Origin::New(node))
    }
}

impl From<Separator> for Child {
    fn from(separator: Separator) -> Self {
        Node::from(separator).into()
    }
}

impl From<NodeId> for Child {
    fn from(node: NodeId) -> Self {
        Self(Origin::Existing { node, _hook: None })
    }
}

impl From<&NodeId> for Child {
    fn from(node: &NodeId) -> Self {
        (*node).into()
    }
}

impl From<Hook> for Child {
    fn from(hook: Hook) -> Self {
        Self(Origin::Existing { node: hook.id(), _hook: Some(hook) })
    }
}

impl From<&Hook> for Child {
    fn from(hook: &Hook) -> Self {
        hook.clone().into()
    }
}

/// A builder's children, which are dropped without recursion however deep they go.
#[derive(Default)]
pub(crate) struct Children(pub(crate) Vec<Child>);

impl Drop for Children {
    #[inline(always)]
    fn drop(&mut self) {
        if !self.0.is_empty() {
            Self::flatten_and_drop(std::mem::take(&mut self.0));
        }
    }
}

impl Children {
    fn flatten_and_drop(mut children: Vec<Child>) {
        while let Some(Child(origin)) = children.pop() {
            if let Origin::New(mut node) = origin {
                children.append(&mut node.children.0);
            }
        }
    }
}
