//! Resolves inherited appearance into the rows, and from it which rows culling looks at.

use pleach_math::Color;

use super::block::{Class, locate};
use super::{Link, Table};
use crate::appearance::Look;
use crate::graph::Graph;
use crate::store::NONE;
use crate::{Appearance, Control};

/// Remembers which look a parent's look and a node's appearance make. Scenes have few such pairs
/// and many rows, so most rows cost one lookup here.
pub(super) struct Memo(Box<[Recollection; Self::SIZE]>);

#[derive(Clone, Copy)]
struct Recollection {
    key: [u32; 2],
    look: u32,
    /// The colour of the parent's node, if the look may have inherited it.
    color_above: Option<Color>,
}

impl Memo {
    const SIZE: usize = 256;
    const EMPTY: Recollection = Recollection { key: [NONE; 2], look: 0, color_above: None };

    #[inline(always)]
    fn place([parent, appearance]: [u32; 2]) -> usize {
        (parent as usize * 17 + appearance as usize) % Self::SIZE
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
            let look = self.acquire_look(graph, row, self.links[row as usize]);
            let old = std::mem::replace(&mut self.look_indices[row as usize], look);
            self.looks.release(old);
            if look != old {
                self.reclassify(graph, row);
            }
        }
    }

    /// Adds a user to the look that a row should have, given its parent's.
    #[inline(always)]
    pub(super) fn acquire_look(&mut self, graph: &Graph, row: u32, link: Link) -> u32 {
        let parent_look = self.look_indices.get(link.parent as usize).copied().unwrap_or(0);
        let key = [parent_look, graph.holdings[link.node as usize].appearance];
        let known = &self.memo.0[Memo::place(key)];
        let are_all_ordinary = self.settings.is_empty() && graph.controls.is_empty();
        if known.key == key
            && known
                .color_above
                .is_none_or(|color| self.settings_above(graph, link).color == Some(color))
            && (are_all_ordinary || self.is_ordinary(graph, row, link))
        {
            self.looks.retain(known.look);
            return known.look;
        }
        self.resolve_look(graph, row, link, key)
    }

    /// Whether a row's look follows from its parent's and its node's appearance alone.
    #[inline(never)]
    fn is_ordinary(&self, graph: &Graph, row: u32, link: Link) -> bool {
        !self.settings.contains_key(&row)
            && graph.control(link.node).is_none()
            && self.control_above(graph, link).is_none()
    }

    /// The settings of the parent's node. The root has its own, which its look takes no notice of.
    #[inline(always)]
    fn settings_above<'a>(&self, graph: &'a Graph, link: Link) -> &'a Appearance {
        graph.appearance(self.links.get(link.parent as usize).unwrap_or(&link).node)
    }

    fn control_above<'a>(&self, graph: &'a Graph, link: Link) -> Option<&'a Control> {
        graph.control(self.links.get(link.parent as usize)?.node)
    }

    #[inline(never)]
    fn resolve_look(&mut self, graph: &Graph, row: u32, link: Link, key: [u32; 2]) -> u32 {
        let own = &graph.appearances[key[1]];
        let (parent, above) = (&self.looks[key[0]], self.settings_above(graph, link));
        let mut look = parent.child(above, own, self.settings.get(&row), row);
        if let Some(control) = self.control_above(graph, link) {
            look.branch.descend(control, graph.position(self.edges[row as usize]));
        }
        if let Some(control) = graph.control(link.node) {
            look.branch.enter(control);
        }
        let may_inherit = parent.color_is_own() && !look.color_is_own();
        let index = if look == Look::default() {
            0
        } else {
            self.looks.acquire(&look, |known| *known == look, || look.clone())
        };
        // Section planes are in their row's space, so their look is that row's alone. And a parent
        // that has lost the colour that its look speaks of is about to be resolved again.
        let is_general = own.sections.is_none() && !(may_inherit && above.color.is_none());
        if is_general && self.is_ordinary(graph, row, link) {
            let color_above = above.color.filter(|_| may_inherit);
            self.memo.0[Memo::place(key)] = Recollection { key, look: index, color_above };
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
        let (index, bit) = locate(row);
        let class = Class::new(graph, self.node(row), self.look(row));
        self.blocks[index].classify(bit, class);
        self.enclose(row);
    }
}
