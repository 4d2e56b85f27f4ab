//! The few changes that all structural edits are made of. Each keeps the table in step with the
//! graph and, while the history is recording, leaves the way back.

use smallvec::SmallVec;

use super::Scene;
use super::create::Created;
use super::history::Reversal;
use crate::Result;
use crate::store::{Life, Map, NONE};
use crate::table::{Link, Parked};
use crate::topology::Ends;

impl Scene {
    /// Makes an edge that has been [admitted](Self::admit).
    #[inline(always)]
    pub(super) fn wire(&mut self, ends: Ends, before: u32) -> u32 {
        let edge = self.graph.topology.new_edge(ends, before);
        self.finish_wiring(edge, &mut Parked::default());
        edge
    }

    /// The same for a child with no children, put last under a parent whose only row is `above`.
    #[inline(always)]
    pub(super) fn wire_leaf(&mut self, ends: Ends, above: u32) {
        let edge = self.graph.topology.new_edge(ends, NONE);
        let row = self.table.sprout(&self.graph, Link { parent: above, node: ends.child }, edge);
        self.pending.moved.note_fresh(row);
        self.note_wiring(ends.parent, edge);
    }

    /// Brings back an edge that was removed while the history was recording.
    pub(super) fn wire_again(
        &mut self,
        edge: u32,
        ends: Ends,
        before: u32,
        parked: &mut Parked,
    ) -> Result<()> {
        let child = Created { node: ends.child, tree_size: None };
        self.admit(ends.parent, child, self.table.slots.len())?;
        self.graph.topology.edges.resume(edge);
        self.graph.topology.connect(edge, ends, before);
        self.finish_wiring(edge, parked);
        Ok(())
    }

    #[inline(always)]
    fn finish_wiring(&mut self, edge: u32, parked: &mut Parked) {
        self.grow_paths(edge, parked);
        self.note_wiring(self.graph.topology.ends(edge).parent, edge);
        self.apply_presets(edge);
    }

    #[inline(always)]
    fn note_wiring(&mut self, parent: u32, edge: u32) {
        self.children_changed(parent);
        if self.history.is_recording() {
            self.log(&[parent], Reversal::Remove(self.edge_id(edge)));
        }
    }

    pub(super) fn unwire(&mut self, edge: u32) {
        let parked = self.cut_paths(edge, self.history.is_recording());
        let before = self.graph.topology.next_sibling(edge);
        let was_first_parent = self.graph.topology.is_first_parent(edge);
        let ends = self.graph.topology.disconnect(edge);
        self.graph.topology.edges.suspend(edge);
        self.children_changed(ends.parent);
        if self.history.is_recording() {
            let before = (before != NONE).then(|| self.edge_id(before));
            let back = Reversal::Restore { edge, ends, before, was_first_parent, parked };
            self.log(&[ends.parent, ends.child], back);
        } else {
            self.graph.release_edge(edge);
            self.free_if_unowned(ends.child);
        }
    }

    /// Moves an edge under `parent`, in front of `before`.
    pub(super) fn rewire(
        &mut self,
        edge: u32,
        parent: u32,
        before: u32,
        revive: &mut Parked,
    ) -> Result<()> {
        let Ends { parent: old_parent, child } = self.graph.topology.ends(edge);
        let old_before = self.graph.topology.next_sibling(edge);
        let mut parked = Parked::default();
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
            self.apply_presets(edge);
        }
        self.children_changed(old_parent);
        self.children_changed(parent);
        if self.history.is_recording() {
            let before = (old_before != NONE).then(|| self.edge_id(old_before));
            let back =
                Reversal::Move { edge: self.edge_id(edge), parent: old_parent, before, parked };
            self.log(&[old_parent, parent], back);
        }
        Ok(())
    }

    fn move_row(&mut self, row: u32, parent: u32) {
        let (graph, table) = (&self.graph, &self.table);
        let bequest = |row| {
            let node = table.node(row);
            let color = table.look(row).color_with(graph.appearance(node));
            graph.control(node).is_none().then_some((table.look_indices[row as usize], color))
        };
        let looks_the_same =
            table.parent(row).and_then(bequest).is_some_and(|old| Some(old) == bequest(parent));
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
        edge: u32,
        child: u32,
        edges: &Map<Life, Life>,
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
    fn admit_instead(&mut self, edge: u32, new: Ends) -> Result<()> {
        let (topology, old) = (&self.graph.topology, self.graph.topology.ends(edge));
        let cut = match self.table.path_count(topology, old.parent) {
            0 => 0,
            above => above * self.search.count_paths(topology, old.child),
        };
        let child = Created { node: new.child, tree_size: None };
        self.admit(new.parent, child, self.table.slots.len() - cut).map(drop)
    }

    /// The row of a node that has exactly one path.
    #[inline(always)]
    pub(super) fn only_row(&self, node: u32) -> Option<u32> {
        self.table.sole_row(&self.graph.topology, node).or_else(|| {
            let mut rows = self.table.rows_of_node(&self.graph.topology, node);
            rows.next().filter(|_| rows.next().is_none())
        })
    }

    #[inline(always)]
    fn grow_paths(&mut self, edge: u32, parked: &mut Parked) {
        let parent = self.graph.topology.ends(edge).parent;
        match self.table.sole_row(&self.graph.topology, parent) {
            Some(row) => self.grow_path(row, edge, parked),
            None => self.grow_shared_paths(parent, edge, parked),
        }
    }

    fn grow_shared_paths(&mut self, parent: u32, edge: u32, parked: &mut Parked) {
        let mut rows: Vec<u32> = self.table.rows_of_node(&self.graph.topology, parent).collect();
        rows.sort_unstable();
        rows.into_iter().for_each(|row| self.grow_path(row, edge, parked));
    }

    #[inline(always)]
    fn grow_path(&mut self, row: u32, edge: u32, parked: &mut Parked) {
        self.table.expand(&self.graph, row, edge, parked, |row| self.pending.moved.note_fresh(row));
    }

    fn cut_paths(&mut self, edge: u32, park: bool) -> Parked {
        let mut parked = Parked::default();
        let rows: SmallVec<[u32; 4]> = self.table.rows_of_edge(edge).collect();
        for row in rows {
            self.table.collapse(&self.graph.topology, row, park.then_some(&mut parked));
        }
        parked
    }

    #[inline(always)]
    pub(super) fn children_changed(&mut self, parent: u32) {
        self.pending.rewired();
        // Switches and levels of detail go by position, which may now be different for any child.
        if self.graph.control(parent).is_some() {
            self.pending.restyled.note_node(parent);
        }
    }
}
