//! The nodes: their topology, and columns for all that they hold.

mod properties;
mod rests;

use pleach_math::{Aabb, Color, Transform};
use pleach_mesh::Mesh;
pub(crate) use properties::{Details, Properties, validate_aspect, validate_morph_weights};
use rests::Rests;
pub(crate) use rests::whole_transform;

use crate::appearance::ColorKey;
use crate::build::Plain;
use crate::content::{Particles, StoredContent};
use crate::deform::Deformation;
use crate::field::Fields;
use crate::local::Locals;
use crate::names::NameIndex;
use crate::store::{Bits, Interner, Pool, Side, put};
use crate::topology::Topology;
use crate::{Appearance, Content, Control, Material, Texture};

#[derive(Default)]
pub(crate) struct Graph {
    pub(crate) topology: Topology,
    pub(crate) locals: Locals,
    pub(crate) holdings: Vec<Holding>,
    pub(crate) contents: Pool<StoredContent>,
    pub(crate) appearances: Pool<Appearance>,
    pub(crate) resources: Resources,
    pub(crate) names: NameIndex,
    pub(crate) tags: Side<u64>,
    pub(crate) aspects: Side<f64>,
    pub(crate) controls: Side<Control>,
    pub(crate) particles: Side<Particles>,
    pub(crate) deformations: Side<Deformation>,
    /// The edges that a skin's routes may go through.
    pub(crate) routed: Bits,
    pub(crate) rests: Rests,
    /// The nodes that may be in a side table, so that freeing the others looks in none.
    pub(crate) detailed: Bits,
    /// The position among its siblings of each edge that leaves a node with a control.
    pub(crate) positions: Side<u32>,
}

/// A node's indices in the pools of contents and appearances.
#[derive(Clone, Copy)]
pub(crate) struct Holding {
    pub(crate) content: u32,
    pub(crate) appearance: u32,
}

/// Meshes, materials and textures. They are owned by the contents and appearances that use them.
#[derive(Default)]
pub(crate) struct Resources {
    pub(crate) meshes: Interner<Mesh>,
    pub(crate) materials: Interner<Material>,
    pub(crate) textures: Interner<Texture>,
}

impl Resources {
    /// An equal appearance that uses the scene's one copy of its material and its texture.
    pub(crate) fn share(&mut self, appearance: &Appearance) -> Appearance {
        Appearance {
            material: appearance.material.as_ref().map(|own| self.materials.share(own)),
            texture: appearance.texture.as_ref().map(|own| self.textures.share(own)),
            ..appearance.clone()
        }
    }
}

impl Graph {
    /// Gives valid properties to a node that is new or [cleared](Self::clear).
    #[inline(always)]
    pub(crate) fn fill(&mut self, node: u32, properties: &mut Properties) {
        self.locals.put(node, &properties.local);
        let content = self.acquire_content(&properties.content);
        let appearance = self.acquire_appearance(&properties.appearance);
        put(&mut self.holdings, node, Holding { content, appearance });
        if let Some(details) = properties.details.take() {
            self.fill_details(node, *details);
        }
    }

    fn fill_details(&mut self, node: u32, details: Details) {
        self.detailed.insert(node);
        self.names.set(node, details.name);
        self.tags.extend(details.tag.map(|tag| (node, tag)));
        self.aspects.extend(details.aspect.map(|aspect| (node, aspect)));
        self.controls.extend(details.control.map(|control| (node, control)));
        self.particles.extend(details.particles.map(|particles| (node, particles)));
        details.skin.iter().for_each(|skin| skin.mark_edges(&mut self.routed));
        if details.skin.is_some() || !details.morph_weights.is_empty() {
            self.deformations.insert(node, Deformation::new(details.skin, details.morph_weights));
        }
    }

    /// Returns whether the node may have been in a side table.
    #[inline(always)]
    pub(crate) fn clear(&mut self, node: u32) -> bool {
        self.locals.clear(node);
        let Holding { content, appearance } = self.holdings[node as usize];
        self.contents.release(content);
        self.appearances.release(appearance);
        let was_detailed = self.detailed.remove(node);
        if was_detailed {
            self.clear_details(node);
        }
        was_detailed
    }

    fn clear_details(&mut self, node: u32) {
        self.names.set(node, None);
        self.tags.remove(&node);
        self.aspects.remove(&node);
        self.controls.remove(&node);
        self.particles.remove(&node);
        self.deformations.remove(&node);
        self.rests.release(node, Fields::all());
    }

    /// A node's properties as they are shown, posed or not.
    pub(crate) fn properties(&self, node: u32) -> Properties {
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

    pub(crate) fn acquire_content(&mut self, content: &Content) -> u32 {
        let store = || StoredContent::new(content, &mut self.resources);
        match content {
            Content::Empty => 0,
            _ => self.contents.acquire(content, |known| known.content == *content, store),
        }
    }

    pub(crate) fn acquire_appearance(&mut self, appearance: &Appearance) -> u32 {
        if appearance.is_empty() {
            return 0;
        }
        let store = || self.resources.share(appearance);
        self.appearances.acquire(appearance, |known| known == appearance, store)
    }

    /// [`fill`](Self::fill) for the usual node, without making its content and appearance unless
    /// they are new to the scene.
    #[inline(always)]
    pub(crate) fn fill_plain(&mut self, node: u32, plain: &mut Plain) {
        self.locals.write(node, &plain.trs);
        let (mut content, mut appearance) = (0, 0);
        if let Some(mesh) = &plain.mesh {
            let store = || StoredContent::new(&mesh.clone().into(), &mut self.resources);
            content =
                self.contents.acquire(mesh, |known| known.content.bare_mesh() == Some(mesh), store);
        }
        if plain.material.is_some() || plain.texture.is_some() {
            appearance = self.acquire_appearance(&plain.take_appearance());
        } else if let Some(color) = plain.color.map(Color::from) {
            let only = || Appearance { color: Some(color), ..Appearance::default() };
            let is_it = |known: &Appearance| known.color == Some(color) && known.is_at_most_color();
            appearance = self.appearances.acquire(&ColorKey(color), is_it, only);
        }
        put(&mut self.holdings, node, Holding { content, appearance });
    }

    #[inline(always)]
    pub(crate) fn content(&self, node: u32) -> &StoredContent {
        &self.contents[self.holdings[node as usize].content]
    }

    #[inline(always)]
    pub(crate) fn appearance(&self, node: u32) -> &Appearance {
        &self.appearances[self.holdings[node as usize].appearance]
    }

    #[inline(always)]
    pub(crate) fn control(&self, node: u32) -> Option<&Control> {
        if self.controls.is_empty() { None } else { self.controls.get(&node) }
    }

    /// The box around a node's own content, in its own space.
    pub(crate) fn bounds(&self, node: u32) -> Aabb {
        let stored = self.content(node);
        match (&stored.content, self.particles.get(&node)) {
            (Content::Particles, Some(particles)) => particles.bounds(&Transform::IDENTITY),
            _ => stored.bounds,
        }
    }

    /// Brings [`position`](Self::position) up to date for the edges that leave `node`.
    pub(crate) fn number_children(&mut self, node: u32) {
        self.positions.extend(self.topology.child_edges(node).zip(0..));
    }

    /// Lets the slot of a suspended edge be used again.
    #[inline(always)]
    pub(crate) fn release_edge(&mut self, edge: u32) {
        self.topology.edges.release(edge);
        self.routed.remove(edge);
        if !self.positions.is_empty() {
            self.positions.remove(&edge);
        }
    }

    pub(crate) fn position(&self, edge: u32) -> usize {
        self.positions.get(&edge).map_or(0, |&position| position as usize)
    }
}
