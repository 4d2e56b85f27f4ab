//! How a channel names its target.

use std::fmt;

use pleach_graph::{NodeId, NodeRef, Quoted};

/// The way from a rig's root to a node. It is followed once, when the clip is added to the rig, so
/// renaming and rearranging the nodes afterwards changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Route {
    /// Names one below another, as [`Scene::find`](pleach_graph::Scene::find) takes them.
    Names(Vec<String>),
    /// A position in the rig's [subgraph](NodeRef::subgraph), for nodes whose names are missing or
    /// repeated. The root is at 0.
    Position(usize),
}

impl Route {
    /// The rig's root itself.
    pub const ROOT: Self = Self::Position(0);

    /// Every node of a rig, with a route that needs no names.
    pub fn all(rig: NodeRef<'_>) -> impl Iterator<Item = (NodeId, Self)> {
        rig.subgraph().enumerate().map(|(position, node)| (node.id(), Self::Position(position)))
    }
}

/// Splits `"torso/arm/hand"` into names.
impl From<&str> for Route {
    fn from(names: &str) -> Self {
        Self::Names(names.split('/').map(String::from).collect())
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Names(names) => Quoted(names.join("/")).fmt(f),
            Self::Position(0) => write!(f, "the rig's root"),
            Self::Position(position) => write!(f, "the rig's node {position}"),
        }
    }
}
