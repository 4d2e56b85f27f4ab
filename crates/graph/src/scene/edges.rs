//! The few changes that all structural edits are made of. Each keeps the table in step with the
//! graph and, while the history is recording, leaves the way back.

use smallvec::SmallVec;

use super::Scene;
use super::create::Created;
use super::history::Reversal;
use crate::Result;
use crate::id::{EdgeIndex, EdgeKey, NodeIndex, Row};
use crate::store::{Index, Map};
use crate::table::{Link, Parked};
use crate::topology::Ends;

impl Scene {
    /// Makes an edge that has been [admitted](Self::admit). Its paths then need their
    /// [presets](Self::apply_presets).
    #[inline(always)]
    pub(super) fn wire(&mut self, ends: Ends, before: EdgeIndex) -> EdgeIndex {
        let edge = self.graph.topology.new_edge(ends, before);
        self.finish_wiring(edge, &mut Parked::default());
        edge
    }

    /// The same for a child with no children, put last under a parent whose only row is `above`.
    #[inline(always)]
    pub(super) fn wire_leaf(&mut self, ends: Ends, above: Row) {
        let edge = self.graph.topology.new_edge(ends, EdgeIndex::NONE);
        let row = self.table.add_leaf(&self.graph, Link { parent: above, node: ends.child }, edge);
        self.pending.moved.note_fresh(row);
        self.note_wiring(ends.parent, edge);
    }

    /// Brings back an edge that was removed while the history was recording.
    pub(super) fn wire_again(
        &mut self,
        edge: EdgeIndex,
        ends: Ends,
        before: EdgeIndex,
        parked: &mut Parked,
    ) -> Result<()> {
        let child = Created { node: ends.child, tree_size: None };
        self.admit(ends.parent, child, self.table.slots().len())?;
        self.graph.topology.edges.reattach(edge);
        self.graph.topology.connect(edge, ends, before);
        self.finish_wiring(edge, parked);
        self.apply_presets(&[edge]);
        Ok(())
    }

    #[inline(always)]
    fn finish_wiring(&mut self, edge: EdgeIndex, parked: &mut Parked) {
        self.grow_paths(edge, parked);
        self.note_wiring(self.graph.topology.ends(edge).parent, edge);
    }

    #[inline(always)]
    fn note_wiring(&mut self, parent: NodeIndex, edge: EdgeIndex) {
        self.children_changed(parent);
        if self.history.is_recording() {
            self.log(&[parent], Reversal::Remove(self.edge_id(edge)));
        }
    }

    pub(super) fn unwire(&mut self, edge: EdgeIndex) {
        let parked = self.cut_paths(edge, self.history.is_recording());
        let before = self.graph.topology.next_sibling(edge);
        let was_first_parent = self.graph.topology.is_first_parent(edge);
        let ends = self.graph.topology.disconnect(edge);
        self.children_changed(ends.parent);
        if self.history.is_recording() {
            self.graph.topology.edges.detach(edge);
            let before = before.some().map(|edge| self.edge_id(edge));
            let back = Reversal::Restore { edge, ends, before, was_first_parent, parked };
            self.log(&[ends.parent, ends.child], back);
        } else {
            self.graph.free_edge(edge);
            self.free_if_unowned(ends.child);
        }
    }

    /// Moves an edge under `parent`, in front of `before`.
    pub(super) fn rewire(
        &mut self,
        edge: EdgeIndex,
        parent: NodeIndex,
        before: EdgeIndex,
        revive: &mut Parked,
    ) -> Result<()> {
        let Ends { parent: old_parent, child } = self.graph.topology.ends(edge);
        let old_before = self.graph.topology.next_sibling(edge);
        let mut parked = Parked::default();
        // Paths keep their rows among siblings, and from one path to one path. Otherwise there is no
        // telling which old path a new one is, so they are all cut and grown again.
        if parent == old_parent {
            self.graph.topology.reparent(edge, parent, before);
        } else if let (Some(row), Some(above)) = (self.table.only_row(edge), self.only_row(parent))
        {
            self.refuse_cycle(parent, child)?;
            self.graph.topology.reparent(edge, parent, before);
            self.move_row(row, above);
        } else {
            self.admit_instead(edge, Ends { parent, child })?;
            parked = self.cut_paths(edge, self.history.is_recording());
            self.graph.topology.reparent(edge, parent, before);
            self.grow_paths(edge, revive);
            self.apply_presets(&[edge]);
        }
        self.children_changed(old_parent);
        self.children_changed(parent);
        if self.history.is_recording() {
            let before = old_before.some().map(|edge| self.edge_id(edge));
            let back =
                Reversal::Move { edge: self.edge_id(edge), parent: old_parent, before, parked };
            self.log(&[old_parent, parent], back);
        }
        Ok(())
    }

    fn move_row(&mut self, row: Row, parent: Row) {
        let graph = &self.graph;
        let table = &self.table;
        // A move between parents that pass down the same look changes no look below it.
        let passed_down = |row| {
            let node = table.node(row);
            let color = table.color(graph, row);
            graph.control(node).is_none().then_some((table.look_index(row), color))
        };
        let looks_the_same = table
            .parent(row)
            .and_then(passed_down)
            .is_some_and(|old| Some(old) == passed_down(parent));
        if !(looks_the_same && self.pending.restyled.is_empty()) {
            self.pending.restyled.note_row(row);
        }
        self.pending.moved.note_row(row);
        self.table.reparent(row, parent);
    }

    /// Points an edge at a copy of its child. `edges` swaps the original's edges with the copy's,
    /// along which the paths keep their ids. A swap undoes itself, whatever has been linked since.
    pub(super) fn retarget(
        &mut self,
        edge: EdgeIndex,
        child: NodeIndex,
        edges: &Map<EdgeKey, EdgeKey>,
        revive: &mut Parked,
    ) -> Result<()> {
        self.admit_instead(edge, Ends { child, ..self.graph.topology.ends(edge) })?;
        let cut = [std::mem::take(revive), self.cut_paths(edge, true)];
        let mut parked =
            self.table.rename_edges(cut, |edge| edges.get(&edge).copied().unwrap_or(edge));
        let before = self.graph.topology.next_sibling(edge);
        let was_first_parent = self.graph.topology.is_first_parent(edge);
        let Ends { parent, child: original } = self.graph.topology.disconnect(edge);
        self.graph.topology.connect(edge, Ends { parent, child }, before);
        self.grow_paths(edge, &mut parked);
        self.children_changed(parent);
        if self.history.is_recording() {
            let edges = edges.clone();
            let back = Reversal::Retarget {
                edge: self.edge_id(edge),
                child: original,
                edges,
                was_first_parent,
                parked,
            };
            self.log(&[parent, original], back);
        } else {
            self.table.release(parked);
        }
        self.free_if_unowned(original);
        Ok(())
    }

    /// Checks that an edge can join other nodes than it does.
    fn admit_instead(&mut self, edge: EdgeIndex, new: Ends) -> Result<()> {
        let topology = &self.graph.topology;
        let old = self.graph.topology.ends(edge);
        let cut = match self.table.path_count(topology, old.parent) {
            0 => 0,
            above => above * self.search.count_paths(topology, old.child),
        };
        let child = Created { node: new.child, tree_size: None };
        self.admit(new.parent, child, self.table.slots().len() - cut).map(drop)
    }

    /// The row of a node that has exactly one path.
    #[inline(always)]
    pub(super) fn only_row(&self, node: NodeIndex) -> Option<Row> {
        self.table.sole_row(&self.graph.topology, node).or_else(|| {
            let mut rows = self.table.rows_of_node(&self.graph.topology, node);
            rows.next().filter(|_| rows.next().is_none())
        })
    }

    #[inline(always)]
    fn grow_paths(&mut self, edge: EdgeIndex, parked: &mut Parked) {
        let parent = self.graph.topology.ends(edge).parent;
        match self.table.sole_row(&self.graph.topology, parent) {
            Some(row) => self.grow_path(row, edge, parked),
            None => self.grow_shared_paths(parent, edge, parked),
        }
    }

    fn grow_shared_paths(&mut self, parent: NodeIndex, edge: EdgeIndex, parked: &mut Parked) {
        let mut rows: Vec<Row> = self.table.rows_of_node(&self.graph.topology, parent).collect();
        rows.sort_unstable();
        rows.into_iter().for_each(|row| self.grow_path(row, edge, parked));
    }

    #[inline(always)]
    fn grow_path(&mut self, row: Row, edge: EdgeIndex, parked: &mut Parked) {
        self.table.expand(&self.graph, row, edge, parked, |row| self.pending.moved.note_fresh(row));
    }

    fn cut_paths(&mut self, edge: EdgeIndex, park: bool) -> Parked {
        let mut parked = Parked::default();
        let rows: SmallVec<[Row; 4]> = self.table.rows_of_edge(edge).collect();
        for row in rows {
            self.table.collapse(&self.graph.topology, row, park.then_some(&mut parked));
        }
        parked
    }

    #[inline(always)]
    pub(super) fn children_changed(&mut self, parent: NodeIndex) {
        self.pending.rewired();
        // Switches and levels of detail go by position, which may now be different for any child.
        if self.graph.control(parent).is_some() {
            self.pending.restyled.note_node(parent);
        }
    }
}
