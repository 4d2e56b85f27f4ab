//! What is round one path: its node's parents and children, and what those are drawn with.

use std::collections::HashMap;
use std::sync::Arc;

use egui::Color32;
use pleach_graph::{Material, NodeId, Occurrence, PathId, View};

use crate::inspector::desk::{counted, short_name, title};
use crate::inspector::icons::Icon;
use crate::inspector::theme;

/// A column has this many cards, of which the last may stand for the rest.
pub(super) const MOST_CARDS: usize = 6;
pub(super) const HEADINGS: [&str; 5] =
    ["Parents", "Selection", "Children", "Meshes, materials", "Textures"];
const SELECTION: usize = 1;
const CHILDREN: usize = 2;

/// A thing that a scene stores once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Thing {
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
    thing: Thing,
    pub(super) title: String,
    pub(super) color: Color32,
    /// How many paths end at it, or are drawn with it.
    pub(super) paths: usize,
    /// What a click selects.
    pub(super) path: Option<PathId>,
}

/// A column, and a place in it.
pub(super) type Place = (usize, usize);

#[derive(Default)]
pub(super) struct Neighbourhood {
    pub(super) columns: [Vec<Card>; 5],
    pub(super) arrows: Vec<[Place; 2]>,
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
            let place = this.add_node(0, parent);
            this.arrows.push([place, middle]);
        }
        this.add_resources(middle, at);
        for child in at.children().take(4 * MOST_CARDS) {
            let place = this.add_node(CHILDREN, child);
            this.arrows.push([middle, place]);
            if this.columns[CHILDREN][place.1].thing != Thing::Rest {
                this.add_resources(place, child);
            }
        }
        this.arrows.sort_unstable();
        this.arrows.dedup();
        this.count_users(view);
        this
    }

    /// Finds a card's place, and gives it one if it is new.
    fn add(&mut self, column: usize, card: Card) -> Place {
        let cards = &mut self.columns[column];
        let known = cards.iter().position(|known| known.thing == card.thing);
        if known.is_none() && cards.len() < MOST_CARDS {
            let rest = Card::new(Thing::Rest, "and more".into(), theme::HOVER);
            cards.push(if cards.len() + 1 < MOST_CARDS { card } else { rest });
        }
        (column, known.unwrap_or(cards.len() - 1))
    }

    fn add_node(&mut self, column: usize, at: Occurrence<'_>) -> Place {
        let node = at.node();
        let card = Card::new(Thing::Node(node.id()), title(node).into(), Icon::of(node).1);
        self.add(column, Card { paths: node.path_count(), path: Some(at.id()), ..card })
    }

    fn add_resources(&mut self, user: Place, at: Occurrence<'_>) {
        for ((_, surface), mesh) in at.parts().zip(at.meshes()).take(MOST_CARDS) {
            let name = mesh.name().map_or_else(
                || counted(mesh.triangle_count(), "triangle"),
                |name| short_name(name).into(),
            );
            let place =
                self.add(3, Card::new(Thing::Mesh(Arc::as_ptr(mesh).addr()), name, theme::MESH));
            self.arrows.push([user, place]);
            let (material, mut wearer) = (surface.material, user);
            if **material != Material::default() {
                let name = short_name(material.name.as_deref().unwrap_or("material")).into();
                wearer = self.add(
                    3,
                    Card::new(Thing::Material(Arc::as_ptr(material).addr()), name, theme::MATERIAL),
                );
                self.arrows.push([user, wearer]);
            }
            let inherited =
                surface.texture.filter(|&texture| material.texture.as_ref() != Some(texture));
            let textures = material.textures().map(|texture| (wearer, texture));
            for (user, texture) in textures.chain(inherited.map(|texture| (user, texture))) {
                let size = texture.image.pixels().0.size();
                let name = format!("{} × {}", size.x, size.y);
                let place =
                    self.add(4, Card::new(Thing::Image(texture.image.id()), name, theme::TEXTURE));
                self.arrows.push([user, place]);
            }
        }
    }

    fn count_users(&mut self, view: View<'_>) {
        let cards = self.columns[3..].iter_mut().flatten();
        let mut counts: HashMap<_, _> = cards.map(|card| (card.thing, &mut card.paths)).collect();
        let mut used = Vec::new();
        for at in view.occurrences().take(if counts.is_empty() { 0 } else { usize::MAX }) {
            for ((_, surface), mesh) in at.parts().zip(at.meshes()) {
                let textures = surface.texture.into_iter().chain(surface.material.textures());
                let images = textures.map(|texture| Thing::Image(texture.image.id()));
                let own = [
                    Thing::Mesh(Arc::as_ptr(mesh).addr()),
                    Thing::Material(Arc::as_ptr(surface.material).addr()),
                ];
                for thing in images.chain(own) {
                    if let Some(count) = counts.get_mut(&thing)
                        && !used.contains(&thing)
                    {
                        **count += 1;
                        used.push(thing);
                    }
                }
            }
            used.clear();
        }
    }
}

impl Card {
    fn new(thing: Thing, title: String, color: Color32) -> Self {
        Self { thing, title, color, paths: 0, path: None }
    }
}
