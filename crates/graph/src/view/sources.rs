//! Where along a path each inherited property comes from.

use crate::appearance::{Look, Taken};
use crate::{Occurrence, Part, PathId};

/// What gives a surface one of its properties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Source {
    /// Nothing sets it.
    #[default]
    Default,
    /// The mesh part's own material.
    Part,
    /// The node at the end of this path.
    Node(PathId),
    /// A setting on this one occurrence.
    Path(PathId),
}

/// The [`Source`] of each property of a [`Surface`](crate::Surface).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the fields are those of an appearance")]
#[non_exhaustive]
pub struct Sources {
    pub color: Source,
    pub material: Source,
    pub texture: Source,
    pub color_map: Source,
    pub opacity: Source,
    pub fill: Source,
    pub edges: Source,
    pub caps: Source,
    pub dashes: Source,
    pub decal: Source,
    pub on_top: Source,
    pub layers: Source,
}

impl Sources {
    fn note(&mut self, taken: Taken, source: Source) {
        let Self {
            color,
            material,
            texture,
            color_map,
            opacity,
            fill,
            edges,
            caps,
            dashes,
            decal,
            on_top,
            layers,
        } = self;
        let fields = [
            (color, taken.color),
            (material, taken.material),
            (texture, taken.texture),
            (color_map, taken.color_map),
            (opacity, taken.opacity),
            (fill, taken.fill),
            (edges, taken.edges),
            (caps, taken.caps),
            (dashes, taken.dashes),
            (decal, taken.decal),
            (on_top, taken.on_top),
            (layers, taken.layers),
        ];
        fields.into_iter().filter(|&(_, taken)| taken).for_each(|(field, _)| *field = source);
    }
}

impl Occurrence<'_> {
    /// Where the look of a mesh part, or of a mesh with no material of its own, comes from. It
    /// costs the length of the path.
    pub fn sources(self, part: Option<&Part>) -> Sources {
        let mut look = Look::default();
        let mut sources = Sources::default();
        for path in self.ancestry().collect::<Vec<_>>().into_iter().rev() {
            let node = path.node().appearance();
            let id = path.id();
            let [by_node, by_path] = look.descend(node, path.settings(), path.row);
            sources.note(by_node, Source::Node(id));
            sources.note(by_path, Source::Path(id));
        }
        let (surface, shown) = look.resolve(part.and_then(|part| part.material.as_ref()));
        if !shown.material && part.is_some_and(|part| part.material.is_some()) {
            sources.material = Source::Part;
        }
        if !shown.color {
            sources.color = sources.material;
        }
        if !shown.color_map {
            sources.color_map = Source::Default;
        }
        if !shown.texture {
            sources.texture = surface.texture.map_or(Source::Default, |_| sources.material);
        }
        sources
    }
}
