//! Finding nodes and paths by name.

use super::Scene;
use crate::{Error, NodeId, PathId, Result, ToPath};

/// Names to look up one below another: `"torso/arm/hand"`, or a list, in which a name may hold a
/// slash.
pub trait Names {
    /// The names, outermost first.
    fn names(&self) -> impl Iterator<Item = &str>;
}

impl Names for str {
    fn names(&self) -> impl Iterator<Item = &str> {
        self.split('/')
    }
}

impl Names for String {
    fn names(&self) -> impl Iterator<Item = &str> {
        self.as_str().names()
    }
}

impl<S: AsRef<str>> Names for [S] {
    fn names(&self) -> impl Iterator<Item = &str> {
        self.iter().map(AsRef::as_ref)
    }
}

impl<S: AsRef<str>, const N: usize> Names for [S; N] {
    fn names(&self) -> impl Iterator<Item = &str> {
        self.as_slice().names()
    }
}

impl<S: AsRef<str>> Names for Vec<S> {
    fn names(&self) -> impl Iterator<Item = &str> {
        self.as_slice().names()
    }
}

impl<N: Names + ?Sized> Names for &N {
    fn names(&self) -> impl Iterator<Item = &str> {
        N::names(self)
    }
}

impl Scene {
    /// The node that `names` lead to from `start`. Each name is that of a child or, if no child has
    /// it, of any node further down. Two different nodes that match are an error.
    pub fn find(&self, start: impl Into<NodeId>, names: &(impl Names + ?Sized)) -> Result<NodeId> {
        let topology = &self.graph.topology;
        let found = names.names().try_fold(self.node_slot(start.into())?, |node, name| {
            self.find_one(node, name, |node| node, topology.children(node), topology.subgraph(node))
        })?;
        Ok(self.node_id(found))
    }

    /// The path that `names` lead to from `start`, by the rules of [`find`](Self::find). It tells
    /// apart the occurrences of a shared node: `"left arm/hand"`.
    pub fn find_path(&self, start: impl ToPath, names: &(impl Names + ?Sized)) -> Result<PathId> {
        let (table, topology) = (&self.table, &self.graph.topology);
        let found = names.names().try_fold(self.row(start.to_path(self)?)?, |row, name| {
            let (children, subtree) = (table.children(topology, row), table.subtree(topology, row));
            self.find_one(row, name, |row| table.node(row), children, subtree)
        })?;
        Ok(self.path_id(found))
    }

    /// The one match among the nodes, or rows, below `start`.
    fn find_one(
        &self,
        start: u32,
        name: &str,
        node_of: impl Fn(u32) -> u32,
        children: impl Iterator<Item = u32>,
        start_and_below: impl Iterator<Item = u32>,
    ) -> Result<u32> {
        let is_match = |&item: &u32| self.node_at(node_of(item)).name() == Some(name);
        let mut matches: Vec<u32> = children.filter(is_match).collect();
        if matches.is_empty() {
            matches.extend(start_and_below.skip(1).filter(is_match));
        }
        matches.sort_unstable();
        matches.dedup();
        let (under, name) = (|| self.label(node_of(start)), || name.to_owned());
        match matches[..] {
            [only] => Ok(only),
            [] => Err(Error::NameNotFound { under: under(), name: name() }),
            _ => Err(Error::AmbiguousName { under: under(), name: name(), matches: matches.len() }),
        }
    }
}
