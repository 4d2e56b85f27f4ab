//! What is round one path: its node's parents and children, and what those are drawn with.

use std::collections::HashMap;
use std::sync::Arc;

use egui::Color32;
use pleach_graph::{Material, NodeId, Occurrence, PathId, View};

use crate::text::{counted, short_name, title};
use crate::widgets::icons::Icon;
use crate::widgets::theme;
use crate::widgets::thumbnails::size_text;

/// A column has this many cards, of which the last may stand for the rest.
pub(super) const MOST_CARDS: usize = 6;
pub(super) const HEADINGS: [&str; 5] =
    ["Parents", "Selection", "Children", "Meshes, materials", "Textures"];
const PARENTS: usize = 0;
const SELECTION: usize = 1;
const CHILDREN: usize = 2;
const RESOURCES: usize = 3;
const TEXTURES: usize = 4;

/// What a card stands for: something that a scene stores once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Identity {
    Node(NodeId),
    /// By address.
    Mesh(usize),
    /// By address.
    Material(usize),
    Image(u64),
    /// All that a column has no room for.
    Rest,
}

pub(super) struct Card {
    identity: Identity,
    pub(super) title: String,
    pub(super) color: Color32,
    /// How many paths end at it, or are drawn with it.
    pub(super) paths: usize,
    /// What a click selects.
    pub(super) path: Option<PathId>,
}

/// A column, and a place in it.
pub(super) type Cell = (usize, usize);

#[derive(Default)]
pub(super) struct Neighbourhood {
    pub(super) columns: [Vec<Card>; 5],
    pub(super) arrows: Vec<[Cell; 2]>,
}

impl Neighbourhood {
    /// It costs a visit to every path, to count the users of meshes, materials and textures.
    pub(super) fn of(view: View<'_>, at: Occurrence<'_>) -> Self {
        let mut this = Self::default();
        let middle = this.add_node(SELECTION, at);
        let others =
            at.node().parents().filter(|edge| Some(edge.id) != at.edge().map(|own| own.id));
        let others = others.filter_map(|edge| view.occurrence(edge.parent.paths().next()?).ok());
        for parent in at.parent().into_iter().chain(others).take(4 * MOST_CARDS) {
            let cell = this.add_node(PARENTS, parent);
            this.arrows.push([cell, middle]);
        }
        this.add_resources(middle, at);
        for child in at.children().take(4 * MOST_CARDS) {
            let cell = this.add_node(CHILDREN, child);
            this.arrows.push([middle, cell]);
            if this.columns[CHILDREN][cell.1].identity != Identity::Rest {
                this.add_resources(cell, child);
            }
        }
        this.arrows.sort_unstable();
        this.arrows.dedup();
        this.count_users(view);
        this
    }

    /// Finds a card's place, and gives it one if it is new.
    fn add(&mut self, column: usize, card: Card) -> Cell {
        let cards = &mut self.columns[column];
        let known = cards.iter().position(|known| known.identity == card.identity);
        if known.is_none() && cards.len() < MOST_CARDS {
            let rest = Card::new(Identity::Rest, "and more".into(), theme::HOVER);
            cards.push(if cards.len() + 1 < MOST_CARDS { card } else { rest });
        }
        (column, known.unwrap_or(cards.len() - 1))
    }

    fn add_node(&mut self, column: usize, at: Occurrence<'_>) -> Cell {
        let node = at.node();
        let card = Card::new(Identity::Node(node.id()), title(node), Icon::of(node).1);
        self.add(column, Card { paths: node.path_count(), path: Some(at.id()), ..card })
    }

    fn add_resources(&mut self, user: Cell, at: Occurrence<'_>) {
        for ((_, surface), mesh) in at.parts().zip(at.meshes()).take(MOST_CARDS) {
            let name =
                mesh.name().map_or_else(|| counted(mesh.triangle_count(), "triangle"), short_name);
            let cell = self.add(
                RESOURCES,
                Card::new(Identity::Mesh(Arc::as_ptr(mesh).addr()), name, theme::MESH),
            );
            self.arrows.push([user, cell]);
            let material = surface.material;
            // The card that the material's textures hang from. A default material has none.
            let mut owner = user;
            if **material != Material::default() {
                let name = short_name(material.name.as_deref().unwrap_or("material"));
                owner = self.add(
                    RESOURCES,
                    Card::new(
                        Identity::Material(Arc::as_ptr(material).addr()),
                        name,
                        theme::MATERIAL,
                    ),
                );
                self.arrows.push([user, owner]);
            }
            let inherited =
                surface.texture.filter(|&texture| material.texture.as_ref() != Some(texture));
            let textures = material.textures().map(|texture| (owner, texture));
            for (user, texture) in textures.chain(inherited.map(|texture| (user, texture))) {
                let name = size_text(&texture.image);
                let cell = self.add(
                    TEXTURES,
                    Card::new(Identity::Image(texture.image.id()), name, theme::TEXTURE),
                );
                self.arrows.push([user, cell]);
            }
        }
    }

    fn count_users(&mut self, view: View<'_>) {
        let cards = self.columns[RESOURCES..].iter_mut().flatten();
        let mut counts: HashMap<_, _> =
            cards.map(|card| (card.identity, &mut card.paths)).collect();
        let mut used = Vec::new();
        for at in view.occurrences().take(if counts.is_empty() { 0 } else { usize::MAX }) {
            for ((_, surface), mesh) in at.parts().zip(at.meshes()) {
                let textures = surface.texture.into_iter().chain(surface.material.textures());
                let images = textures.map(|texture| Identity::Image(texture.image.id()));
                let own = [
                    Identity::Mesh(Arc::as_ptr(mesh).addr()),
                    Identity::Material(Arc::as_ptr(surface.material).addr()),
                ];
                for identity in images.chain(own) {
                    if let Some(count) = counts.get_mut(&identity)
                        && !used.contains(&identity)
                    {
                        **count += 1;
                        used.push(identity);
                    }
                }
            }
            used.clear();
        }
    }
}

impl Card {
    fn new(identity: Identity, title: String, color: Color32) -> Self {
        Self { identity, title, color, paths: 0, path: None }
    }
}
