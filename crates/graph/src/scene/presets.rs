//! The settings on paths inside a subgraph, carried over to a duplicate that has no paths yet.

use super::Scene;
use super::history::Reversal;
use crate::id::{EdgeIndex, NodeIndex, Row};
use crate::store::Map;
use crate::{Appearance, EdgeId, NodeMap};

/// The routes from a node to the paths that have settings, merged into a tree.
#[derive(Clone, Default)]
pub(super) struct Presets {
    /// Position 0 is the node itself. Step `i` leads to position `i + 1`, from an earlier position.
    steps: Vec<(usize, EdgeId)>,
    settings: Vec<(usize, Appearance)>,
}

impl Presets {
    pub(super) fn remapped(mut self, map: &NodeMap) -> Self {
        self.steps.iter_mut().for_each(|(_, edge)| *edge = map.edge(*edge));
        self
    }

    /// The row at each position below `top`, unless its route has been cut.
    fn rows(&self, scene: &Scene, top: Row) -> Vec<Option<Row>> {
        let mut rows = vec![Some(top)];
        for &(from, edge) in &self.steps {
            rows.push(rows[from].and_then(|row| Some(scene.path_at(row).child(edge)?.row)));
        }
        rows
    }
}

impl Scene {
    /// The settings at and below some occurrences of one node, where they all have the same.
    pub(super) fn common_settings(&self, mut tops: impl Iterator<Item = Row>) -> Presets {
        let Some(first) = tops.next().filter(|_| !self.table.settings.is_empty()) else {
            return Presets::default();
        };
        let mut presets = self.settings_below(first);
        while let Some(top) = tops.next().filter(|_| !presets.settings.is_empty()) {
            let rows = presets.rows(self, top);
            let there = |position: usize| self.table.settings.get(&rows[position]?);
            presets.settings.retain(|(position, settings)| there(*position) == Some(settings));
        }
        presets
    }

    fn settings_below(&self, top: Row) -> Presets {
        let mut presets = Presets::default();
        let mut positions = Map::from_iter([(top, 0)]);
        for row in self.table.subtree(&self.graph.topology, top) {
            let Some(settings) = self.table.settings.get(&row) else { continue };
            let unlisted = self.table.ancestry(row).take_while(|row| !positions.contains_key(row));
            for row in unlisted.collect::<Vec<_>>().into_iter().rev() {
                let from = positions[&self.table.parent(row).unwrap_or(top)];
                presets.steps.push((from, self.edge_id(self.table.edge(row))));
                positions.insert(row, presets.steps.len());
            }
            presets.settings.push((positions[&row], settings.clone()));
        }
        presets
    }

    pub(super) fn set_presets(&mut self, node: NodeIndex, presets: Presets) {
        if !presets.settings.is_empty() {
            self.graph.detailed.insert(node);
            self.presets.insert(node, presets);
        }
    }

    /// Gives the paths that some edges have just made the settings that were waiting for them.
    #[inline(always)]
    pub(super) fn apply_presets(&mut self, edges: &[EdgeIndex]) {
        if !self.presets.is_empty() {
            self.apply_presets_below(edges);
        }
    }

    #[cold]
    fn apply_presets_below(&mut self, edges: &[EdgeIndex]) {
        let rows = edges.iter().flat_map(|&edge| self.table.rows_of_edge(edge));
        let made = rows.flat_map(|top| self.table.subtree(&self.graph.topology, top));
        let tops: Vec<Row> =
            made.filter(|&row| self.presets.contains_key(&self.table.node(row))).collect();
        for &top in &tops {
            let presets = &self.presets[&self.table.node(top)];
            let rows = presets.rows(self, top);
            for (position, settings) in &presets.settings {
                // A path that redo has brought back has its settings already.
                if let Some(row) = rows[*position] {
                    if self.table.settings.get(&row).is_none() {
                        self.table.settings.insert(row, settings.clone());
                    }
                    self.pending.restyled.note_row(row);
                }
            }
        }
        for top in tops {
            let node = self.table.node(top);
            if let Some(presets) = self.presets.remove(&node) {
                self.log(&[node], Reversal::Presets(node, presets));
            }
        }
    }
}
