//! Resolves inherited appearance into the rows, and from it which rows culling looks at.

use super::Table;
use super::block::locate;
use crate::Content;
use crate::appearance::Look;
use crate::graph::Graph;
use crate::store::NONE;

/// Remembers which look a parent's look and a node's appearance make. Scenes have few such pairs
/// and many rows, so most rows cost one lookup here.
pub(super) struct Memo(Box<[([u32; 2], u32); Self::SIZE]>);

impl Memo {
    const SIZE: usize = 256;
    const EMPTY: ([u32; 2], u32) = ([NONE; 2], 0);

    #[inline(always)]
    fn entry(&mut self, [parent, appearance]: [u32; 2]) -> &mut ([u32; 2], u32) {
        &mut self.0[(parent as usize * 17 + appearance as usize) % Self::SIZE]
    }
}

impl Default for Memo {
    fn default() -> Self {
        Self(Box::new([Self::EMPTY; Self::SIZE]))
    }
}

impl Table {
    /// Resolves the looks of `rows`, in which parents come before their children.
    pub(crate) fn restyle(&mut self, graph: &Graph, rows: &[u32]) {
        for &row in rows {
            let look = self.acquire_look(graph, row);
            let old = std::mem::replace(&mut self.look_indices[row as usize], look);
            self.looks.release(old);
            if look != old {
                self.reclassify(graph, row);
            }
        }
    }

    /// Adds a user to the look that a row should have, given its parent's.
    #[inline(always)]
    pub(super) fn acquire_look(&mut self, graph: &Graph, row: u32) -> u32 {
        let link = self.links[row as usize];
        let parent_look = self.look_indices.get(link.parent as usize).copied().unwrap_or(0);
        let key = [parent_look, graph.holdings[link.node as usize].appearance];
        let is_ordinary = (self.settings.is_empty() || !self.settings.contains_key(&row))
            && graph.control(link.node).is_none()
            && self.parent(row).is_none_or(|parent| graph.control(self.node(parent)).is_none());
        match *self.memo.entry(key) {
            (known, look) if is_ordinary && known == key => {
                self.looks.retain(look);
                look
            }
            _ => self.resolve_look(graph, row, key, is_ordinary),
        }
    }

    fn resolve_look(&mut self, graph: &Graph, row: u32, key: [u32; 2], is_ordinary: bool) -> u32 {
        let own = &graph.appearances[key[1]];
        let mut look = self.looks[key[0]].child(own, self.settings.get(&row), row);
        if let Some(control) = self.parent(row).and_then(|above| graph.control(self.node(above))) {
            look.branch.descend(control, graph.position(self.edges[row as usize]));
        }
        if let Some(control) = graph.control(self.node(row)) {
            look.branch.enter(control);
        }
        let index = if look == Look::default() {
            0
        } else {
            self.looks.acquire(&look, |known| *known == look, || look.clone())
        };
        // Section planes are in their row's space, so their look is that row's alone.
        if is_ordinary && own.sections.is_none() {
            *self.memo.entry(key) = (key, index);
        }
        index
    }

    /// Drops the looks that no row has. `pools_changed` says whether an appearance has gone too.
    pub(crate) fn sweep_looks(&mut self, pools_changed: bool) {
        if self.looks.sweep() | pools_changed {
            self.memo.0.fill(Memo::EMPTY);
        }
    }

    /// Follows a change to a row's look or content.
    pub(crate) fn reclassify(&mut self, graph: &Graph, row: u32) {
        self.classify(graph, row);
        self.enclose(row);
    }

    /// Sets a row's bits in its block.
    #[inline(always)]
    pub(super) fn classify(&mut self, graph: &Graph, row: u32) {
        let (stored, look) = (graph.content(self.node(row)), self.look(row));
        let (boxed, loose) = match stored.content {
            Content::Mesh(_) if look.is_visible() && !stored.bounds.is_empty() => {
                let loose = look.branch.billboarded || graph.deformation(self.node(row)).is_some();
                (!loose, loose)
            }
            Content::Particles => (false, look.is_visible()),
            // A light that is switched off still keeps the headlight away.
            Content::Light(_) => (false, true),
            Content::Mesh(_) | Content::Camera(_) | Content::Empty => (false, false),
        };
        let (index, bit) = locate(row);
        let block = &mut self.blocks[index];
        if boxed {
            block.reach = block.reach.max(stored.reach);
        }
        block.boxed = if boxed { block.boxed | bit } else { block.boxed & !bit };
        block.loose = if loose { block.loose | bit } else { block.loose & !bit };
    }
}
