//! Finding nodes and paths by name.

use smallvec::SmallVec;

use super::Scene;
use crate::id::{NodeIndex, Row};
use crate::topology::Search;
use crate::{NodeId, PathId, Result, ToPath};

/// A name that ends up to this many edges or paths is traced up from them. One that is commoner is
/// searched for from the start down.
const FEW: usize = 8;

type Few<T> = SmallVec<[T; FEW]>;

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
        let found =
            names.names().try_fold(self.node_slot(start.into())?, |node, name| {
                match self.nodes_named(node, name)[..] {
                    [only] => Ok(only),
                    ref matches => {
                        Err(self
                            .failed_lookup(node, name, matches, |found| self.first_ancestry(found)))
                    }
                }
            })?;
        Ok(self.node_id(found))
    }

    /// The path that `names` lead to from `start`, by the rules of [`find`](Self::find). It tells
    /// apart the occurrences of a shared node: `"left arm/hand"`.
    pub fn find_path(&self, start: impl ToPath, names: &(impl Names + ?Sized)) -> Result<PathId> {
        let found = names.names().try_fold(self.row(start.to_path(self)?)?, |row, name| {
            let ancestry = |found| self.table.ancestry(found).map(|row| self.table.node(row));
            match self.rows_named(row, name)[..] {
                [only] => Ok(only),
                ref matches => {
                    Err(self.failed_lookup(self.table.node(row), name, matches, ancestry))
                }
            }
        })?;
        Ok(self.path_id(found))
    }

    fn nodes_named(&self, start: NodeIndex, name: &str) -> Few<NodeIndex> {
        let topology = &self.graph.topology;
        let Some(edges) = self.few_named(name, |node| topology.parent_edges(node)) else {
            let is_match = |&node: &NodeIndex| self.node_at(node).name() == Some(name);
            let below = topology.subgraph(start).skip(1);
            return nearest(topology.children(start).filter(is_match), below.filter(is_match));
        };
        let ends = edges.iter().map(|&edge| topology.ends(edge));
        let mut search = Search::default();
        let children = ends.clone().filter(|ends| ends.parent == start);
        let below = ends.filter(|ends| search.reaches(topology, start, ends.parent));
        nearest(children.map(|ends| ends.child), below.map(|ends| ends.child))
    }

    fn rows_named(&self, start: Row, name: &str) -> Few<Row> {
        let table = &self.table;
        let topology = &self.graph.topology;
        let Some(rows) = self.few_named(name, |node| table.rows_of_node(topology, node)) else {
            let is_match = |&row: &Row| self.node_at(table.node(row)).name() == Some(name);
            let below = table.subtree(topology, start).skip(1);
            return nearest(
                table.children(topology, start).filter(is_match),
                below.filter(is_match),
            );
        };
        let rows = rows.iter().copied();
        let children = rows.clone().filter(|&row| table.parent(row) == Some(start));
        nearest(children, rows.filter(|&row| table.ancestry(row).skip(1).any(|up| up == start)))
    }

    /// The edges or rows of all the nodes that have a name, if they are few.
    fn few_named<I: Iterator>(
        &self,
        name: &str,
        of: impl Fn(NodeIndex) -> I,
    ) -> Option<Few<I::Item>> {
        few(few(self.graph.names.holders(name))?.into_iter().flat_map(of))
    }
}

fn few<T>(mut all: impl Iterator<Item = T>) -> Option<Few<T>> {
    let first = all.by_ref().take(FEW).collect();
    all.next().is_none().then_some(first)
}

/// The matches among the children or, if there are none, further down: each once.
fn nearest<T: Ord>(children: impl Iterator<Item = T>, below: impl Iterator<Item = T>) -> Few<T> {
    let mut matches: Few<T> = children.collect();
    if matches.is_empty() {
        matches.extend(below);
    }
    matches.sort_unstable();
    matches.dedup();
    matches
}
