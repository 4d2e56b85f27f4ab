//! Walks of the graph that take each node once, however many paths it has.

use super::Topology;
use crate::id::{EdgeIndex, NodeIndex};
use crate::store::{Index, Map, Set};

/// Working space for the walks, kept so that edits do not allocate.
#[derive(Default)]
pub(crate) struct Search {
    down: Walk,
    up: Walk,
    counts: Map<NodeIndex, usize>,
    open: Vec<Tally>,
}

/// A depth-first walk that can be advanced one edge at a time.
#[derive(Default)]
struct Walk {
    edges: Vec<EdgeIndex>,
    seen: Set<NodeIndex>,
}

/// A node whose paths are being counted, and the next of its edges to count.
struct Tally {
    node: NodeIndex,
    edge: EdgeIndex,
    paths: usize,
}

/// Where an edge leads, the edge after it in its list, and the first edge beyond it.
struct Step {
    node: NodeIndex,
    beside: EdgeIndex,
    beyond: EdgeIndex,
}

impl Walk {
    fn start(&mut self, edge: EdgeIndex) {
        self.edges.clear();
        self.edges.extend(edge.some());
        // Clearing costs the set's capacity, which one long walk must not leave high for good.
        self.seen.clear();
        self.seen.shrink_to(64);
    }

    /// The node at the end of the next edge, unless the walk is over.
    fn advance(&mut self, follow: impl Fn(EdgeIndex) -> Step) -> Option<NodeIndex> {
        let Step { node, beside, beyond } = follow(self.edges.pop()?);
        self.edges.extend(beside.some());
        self.edges.extend(beyond.some().filter(|_| self.seen.insert(node)));
        Some(node)
    }
}

impl Topology {
    fn step_down(&self, edge: EdgeIndex) -> Step {
        let node = self.ends(edge).child;
        Step { node, beside: self.next_sibling(edge), beyond: self.first_child_edge(node) }
    }

    fn step_up(&self, edge: EdgeIndex) -> Step {
        let node = self.ends(edge).parent;
        Step { node, beside: self.next_sharer(edge), beyond: self.first_parent_edge(node) }
    }

    /// `top` and every node below it, once each, in preorder.
    pub(crate) fn subgraph(&self, top: NodeIndex) -> impl Iterator<Item = NodeIndex> {
        let mut walk = Walk::default();
        let mut shared = Set::default();
        walk.start(self.first_child_edge(top));
        let below = std::iter::from_fn(move || walk.advance(|edge| self.step_down(edge)));
        let first_time = move |&node: &NodeIndex| !self.is_shared(node) || shared.insert(node);
        std::iter::once(top).chain(below.filter(first_time))
    }
}

impl Search {
    /// Whether `bottom` is `top` or below it.
    ///
    /// It searches from both ends by turns and stops when either runs out, so a leaf is cheap to
    /// attach at any depth, and a large subgraph is cheap to attach near the root.
    pub(crate) fn reaches(
        &mut self,
        topology: &Topology,
        top: NodeIndex,
        bottom: NodeIndex,
    ) -> bool {
        self.down.start(topology.first_child_edge(top));
        self.up.start(topology.first_parent_edge(bottom));
        let mut below_top = top;
        let mut above_bottom = bottom;
        while below_top != bottom && above_bottom != top {
            let down = self.down.advance(|edge| topology.step_down(edge));
            let Some(nodes) = down.zip(self.up.advance(|edge| topology.step_up(edge))) else {
                return false;
            };
            (below_top, above_bottom) = nodes;
        }
        true
    }

    /// The number of paths that start at `top`, its own included. It saturates.
    pub(crate) fn count_paths(&mut self, topology: &Topology, top: NodeIndex) -> usize {
        self.counts.clear();
        self.counts.shrink_to(64);
        let open = |node| Tally { node, edge: topology.first_child_edge(node), paths: 1 };
        let mut current = open(top);
        loop {
            if current.edge == EdgeIndex::NONE {
                let Some(parent) = self.open.pop() else { return current.paths };
                if topology.is_shared(current.node) {
                    self.counts.insert(current.node, current.paths);
                }
                current = Tally { paths: parent.paths.saturating_add(current.paths), ..parent };
                continue;
            }
            let child = topology.ends(current.edge).child;
            current.edge = topology.next_sibling(current.edge);
            match self.counts.get(&child) {
                Some(&paths) => current.paths = current.paths.saturating_add(paths),
                None => self.open.push(std::mem::replace(&mut current, open(child))),
            }
        }
    }
}
