//! Resolves inherited appearance into the rows, and from it which rows culling looks at.

use pleach_math::Color;

use super::block::Class;
use super::{Link, Table};
use crate::appearance::{ColorOwner, Look};
use crate::graph::{AppearanceIndex, Graph};
use crate::id::Row;
use crate::store::{Index, index_type};
use crate::{Appearance, Control, Layers};

index_type!(
    /// A look in the table's pool.
    LookIndex
);

impl LookIndex {
    const DEFAULT: Self = Self(0);
}

/// A direct-mapped cache of the look that a parent's look and a node's appearance make. Scenes have
/// few such pairs and many rows, so most rows cost one lookup here.
#[derive(Clone)]
pub(super) struct LookCache(Box<[Entry; Self::SIZE]>);

#[derive(Clone, Copy, PartialEq)]
struct Key {
    parent: LookIndex,
    appearance: AppearanceIndex,
    /// That of a colour that is set on the path.
    path_alpha: Option<f32>,
}

#[derive(Clone, Copy)]
struct Entry {
    key: Key,
    look: LookIndex,
    /// The colour of the parent's node, if the look may have inherited it.
    color_above: Option<Color>,
}

impl LookCache {
    const SIZE: usize = 256;
    const EMPTY: Entry = Entry {
        key: Key { parent: LookIndex::NONE, appearance: AppearanceIndex::NONE, path_alpha: None },
        look: LookIndex::DEFAULT,
        color_above: None,
    };

    #[inline(always)]
    fn bucket(key: Key) -> usize {
        (key.parent.index() * 17 + key.appearance.index()) % Self::SIZE
    }
}

impl Default for LookCache {
    fn default() -> Self {
        Self(Box::new([Self::EMPTY; Self::SIZE]))
    }
}

impl Table {
    /// Resolves the looks of `rows`, in which parents come before their children.
    pub(crate) fn restyle(&mut self, graph: &Graph, rows: &[Row]) {
        for &row in rows {
            let look = self.acquire_look(graph, row, self.links[row]);
            let old = std::mem::replace(&mut self.look_indices[row], look);
            self.looks.release(old);
            if look != old {
                self.reclassify(graph, row);
            } else if self.looks[look].branch.billboarded {
                // A look does not say which billboard turns it.
                self.touch(row);
            }
        }
    }

    /// The colour that a row's settings add up to.
    #[inline(always)]
    pub(crate) fn color(&self, graph: &Graph, row: Row) -> Option<Color> {
        let look = self.look(row);
        match look.color_owner() {
            None => look.color(),
            Some(ColorOwner::Node) => graph.appearance(self.node(row)).color,
            Some(ColorOwner::Path) => self.settings.get(&row)?.color,
        }
    }

    /// Adds a user to the look that a row should have, given its parent's.
    #[inline(always)]
    pub(super) fn acquire_look(&mut self, graph: &Graph, row: Row, link: Link) -> LookIndex {
        let are_all_ordinary =
            self.settings.is_empty() && graph.controls.is_empty() && self.isolation.is_none();
        let path_color = || self.settings.get(&row)?.color;
        let key = Key {
            parent: self.look_indices.get(link.parent).copied().unwrap_or(LookIndex::DEFAULT),
            appearance: graph.holdings[link.node].appearance,
            path_alpha: if are_all_ordinary { None } else { path_color().map(|own| own.a) },
        };
        let known = &self.look_cache.0[LookCache::bucket(key)];
        // A look leaves out the hue of its row's own colour, so the key does not tell apart two
        // parents that differ only in that. An entry that inherited the hue says which it was.
        if known.key == key
            && known.color_above.is_none_or(|color| self.color_above(graph, link) == Some(color))
            && (are_all_ordinary || self.is_ordinary(graph, row, link))
        {
            self.looks.retain(known.look);
            return known.look;
        }
        self.resolve_look(graph, row, link, key)
    }

    /// Whether a row's look follows from its key alone.
    #[inline(never)]
    fn is_ordinary(&self, graph: &Graph, row: Row, link: Link) -> bool {
        self.settings.get(&row).is_none_or(Appearance::is_at_most_color)
            && graph.control(link.node).is_none()
            && self.control_above(graph, link).is_none()
            && !self.bounds_isolation(row)
    }

    #[inline(always)]
    fn color_above(&self, graph: &Graph, link: Link) -> Option<Color> {
        self.color(graph, link.parent.some()?)
    }

    fn control_above<'a>(&self, graph: &'a Graph, link: Link) -> Option<&'a Control> {
        graph.control(self.links.get(link.parent)?.node)
    }

    #[inline(never)]
    fn resolve_look(&mut self, graph: &Graph, row: Row, link: Link, key: Key) -> LookIndex {
        let own = &graph.appearances[key.appearance];
        let parent = &self.looks[key.parent];
        let above = self.color_above(graph, link);
        let mut look = parent.child(above, own, self.settings.get(&row), row);
        if let Some(control) = self.control_above(graph, link) {
            look.branch.descend(control, graph.position(self.edges[row]));
        }
        if let Some(control) = graph.control(link.node) {
            look.branch.enter(control);
        }
        look.ghosting = self.ghosting(row, &look);
        let may_inherit = parent.color_owner().is_some() && look.color_owner().is_none();
        self.has_layers |= look.is_on_top() || look.layers() != Layers::DEFAULT;
        let index = if look == Look::default() {
            LookIndex::DEFAULT
        } else {
            self.looks.acquire(&look, |known| *known == look, || look.clone())
        };
        // Section planes are in their row's space, so their look is that row's alone. And a parent
        // that has lost the colour that its look speaks of is about to be resolved again.
        let is_general = own.sections.is_none() && !(may_inherit && above.is_none());
        if is_general && self.is_ordinary(graph, row, link) {
            let color_above = above.filter(|_| may_inherit);
            self.look_cache.0[LookCache::bucket(key)] = Entry { key, look: index, color_above };
        }
        index
    }

    /// Drops the looks that no row has. `pools_changed` says whether an appearance has gone too.
    pub(crate) fn drop_unused_looks(&mut self, pools_changed: bool) {
        if self.looks.drop_unused() | pools_changed {
            self.look_cache.0.fill(LookCache::EMPTY);
        }
    }

    /// Follows a change to a row's look or content.
    pub(crate) fn reclassify(&mut self, graph: &Graph, row: Row) {
        let class = Class::new(graph, self.node(row), self.look(row));
        self.blocks[row.block()].classify(row.mask(), class);
        self.enclose(row);
    }
}
