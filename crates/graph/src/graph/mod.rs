//! The nodes: their topology, and columns for all that they hold.

mod deformation;
mod names;
mod plain;
mod properties;
mod rests;

pub(crate) use deformation::Deformation;
use names::NameIndex;
pub(crate) use plain::{Body, Plain};
use pleach_math::{Aabb, Color, Transform};
pub(crate) use properties::{Details, Properties, validate_aspect, validate_morph_weights};
use rests::Rests;
pub(crate) use rests::whole_transform;

use crate::appearance::ColorKey;
use crate::content::{Particles, Resources, StoredContent};
use crate::field::Fields;
use crate::id::{EdgeIndex, NodeIndex};
use crate::local::Locals;
use crate::store::{Bits, Column, Map, Pool, index_type};
use crate::topology::Topology;
use crate::{Appearance, Content, Control};

index_type!(
    /// A content in the graph's pool.
    ContentIndex
);
index_type!(
    /// An appearance in the graph's pool.
    AppearanceIndex
);

impl ContentIndex {
    const EMPTY: Self = Self(0);
}

impl AppearanceIndex {
    const EMPTY: Self = Self(0);
}

#[derive(Clone, Default)]
pub(crate) struct Graph {
    pub(crate) topology: Topology,
    pub(crate) locals: Locals,
    pub(crate) holdings: Column<NodeIndex, Holding>,
    pub(crate) contents: Pool<ContentIndex, StoredContent>,
    pub(crate) appearances: Pool<AppearanceIndex, Appearance>,
    pub(crate) resources: Resources,
    pub(crate) names: NameIndex,
    pub(crate) tags: Map<NodeIndex, u64>,
    pub(crate) aspects: Map<NodeIndex, f64>,
    pub(crate) controls: Map<NodeIndex, Control>,
    pub(crate) particles: Map<NodeIndex, Particles>,
    pub(crate) deformations: Map<NodeIndex, Deformation>,
    /// The edges that a skin's routes may go through.
    pub(crate) routed: Bits<EdgeIndex>,
    pub(crate) rests: Rests,
    /// The nodes that may be in a side table, so that freeing the others looks in none.
    pub(crate) detailed: Bits<NodeIndex>,
    /// The position among its siblings of each edge that leaves a node with a control.
    pub(crate) positions: Map<EdgeIndex, u32>,
}

/// A node's indices in the pools of contents and appearances.
#[derive(Clone, Copy)]
pub(crate) struct Holding {
    pub(crate) content: ContentIndex,
    pub(crate) appearance: AppearanceIndex,
}

impl Graph {
    /// Gives valid properties to a node that is new or [cleared](Self::clear).
    #[inline(always)]
    pub(crate) fn fill(&mut self, node: NodeIndex, properties: &mut Properties) {
        self.locals.put(node, &properties.local);
        let content = self.acquire_content(&properties.content);
        let appearance = self.acquire_appearance(&properties.appearance);
        self.holdings.put(node, Holding { content, appearance });
        if let Some(details) = properties.details.take() {
            self.fill_details(node, *details);
        }
    }

    fn fill_details(&mut self, node: NodeIndex, details: Details) {
        self.detailed.insert(node);
        self.names.set(node, details.name);
        self.tags.extend(details.tag.map(|tag| (node, tag)));
        self.aspects.extend(details.aspect.map(|aspect| (node, aspect)));
        self.controls.extend(details.control.map(|control| (node, control)));
        self.particles.extend(details.particles.map(|particles| (node, particles)));
        details.skin.iter().for_each(|skin| skin.mark_edges(&mut self.routed));
        if details.skin.is_some() || !details.morph_weights.is_empty() {
            let Details { skin, morph_weights, .. } = details;
            self.deformations.insert(node, Deformation { skin, morph_weights, revision: 0 });
        }
    }

    /// Returns whether the node may have been in a side table.
    #[inline(always)]
    pub(crate) fn clear(&mut self, node: NodeIndex) -> bool {
        self.locals.clear(node);
        let Holding { content, appearance } = self.holdings[node];
        self.contents.release(content);
        self.appearances.release(appearance);
        let was_detailed = self.detailed.remove(node);
        if was_detailed {
            self.clear_details(node);
        }
        was_detailed
    }

    fn clear_details(&mut self, node: NodeIndex) {
        self.names.set(node, None);
        self.tags.remove(&node);
        self.aspects.remove(&node);
        self.controls.remove(&node);
        self.particles.remove(&node);
        self.deformations.remove(&node);
        self.rests.release(node, Fields::all());
    }

    /// A node's properties as they are shown, posed or not.
    pub(crate) fn properties(&self, node: NodeIndex) -> Properties {
        let deformation = self.deformations.get(&node);
        let details = self.detailed.contains(node).then(|| Details {
            name: self.names.get(node).cloned(),
            tag: self.tags.get(&node).copied(),
            aspect: self.aspects.get(&node).copied(),
            control: self.controls.get(&node).cloned(),
            particles: self.particles.get(&node).cloned(),
            skin: deformation.and_then(|own| own.skin.clone()),
            morph_weights: deformation.map_or_else(Vec::new, |own| own.morph_weights.clone()),
        });
        Properties {
            local: self.locals.get(node),
            content: self.content(node).content.clone(),
            appearance: self.appearance(node).clone(),
            details: details.map(Box::new),
        }
    }

    pub(crate) fn acquire_content(&mut self, content: &Content) -> ContentIndex {
        let store = || StoredContent::new(content, &mut self.resources);
        match content {
            Content::Empty => ContentIndex::EMPTY,
            _ => self.contents.acquire(content, |known| known.content == *content, store),
        }
    }

    pub(crate) fn acquire_appearance(&mut self, appearance: &Appearance) -> AppearanceIndex {
        if appearance.is_empty() {
            return AppearanceIndex::EMPTY;
        }
        let store = || self.resources.share(appearance);
        self.appearances.acquire(appearance, |known| known == appearance, store)
    }

    /// [`fill`](Self::fill) for the usual node, but for its transform. Its content and appearance
    /// are not made unless they are new to the scene.
    #[inline(always)]
    pub(crate) fn fill_body(&mut self, node: NodeIndex, body: &mut Body) {
        let mut content = ContentIndex::EMPTY;
        let mut appearance = AppearanceIndex::EMPTY;
        if let Some(mesh) = &body.mesh {
            let store = || StoredContent::new(&mesh.clone().into(), &mut self.resources);
            content =
                self.contents.acquire(mesh, |known| known.content.bare_mesh() == Some(mesh), store);
        }
        if body.material.is_some() || body.texture.is_some() {
            appearance = self.acquire_appearance(&body.take_appearance());
        } else if let Some(color) = body.color.map(Color::from) {
            let only = || Appearance { color: Some(color), ..Appearance::default() };
            appearance = self.appearances.acquire(
                &ColorKey(color),
                #[inline(always)]
                |known| known.color == Some(color) && known.is_at_most_color(),
                only,
            );
        }
        self.holdings.put(node, Holding { content, appearance });
    }

    #[inline(always)]
    pub(crate) fn content(&self, node: NodeIndex) -> &StoredContent {
        &self.contents[self.holdings[node].content]
    }

    #[inline(always)]
    pub(crate) fn appearance(&self, node: NodeIndex) -> &Appearance {
        &self.appearances[self.holdings[node].appearance]
    }

    #[inline(always)]
    pub(crate) fn control(&self, node: NodeIndex) -> Option<&Control> {
        if self.controls.is_empty() { None } else { self.controls.get(&node) }
    }

    /// The box around a node's own content, in its own space.
    pub(crate) fn bounds(&self, node: NodeIndex) -> Aabb {
        let stored = self.content(node);
        match (&stored.content, self.particles.get(&node)) {
            (Content::Particles, Some(particles)) => particles.bounds(&Transform::IDENTITY),
            _ => stored.bounds(),
        }
    }

    /// Brings [`position`](Self::position) up to date for the edges that leave `node`.
    pub(crate) fn number_children(&mut self, node: NodeIndex) {
        self.positions.extend(self.topology.child_edges(node).zip(0..));
    }

    /// Frees the slot of an edge that is connected to nothing.
    #[inline(always)]
    pub(crate) fn free_edge(&mut self, edge: EdgeIndex) {
        self.topology.edges.remove(edge);
        self.routed.remove(edge);
        if !self.positions.is_empty() {
            self.positions.remove(&edge);
        }
    }

    pub(crate) fn position(&self, edge: EdgeIndex) -> usize {
        self.positions.get(&edge).map_or(0, |&position| position as usize)
    }
}
