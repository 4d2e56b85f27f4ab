//! The table's blocks as a spatial cache sees them: boxes that every update keeps current.

use pleach_math::Aabb;
use pleach_mesh::Topology;

use crate::appearance::Look;
use crate::id::Row;
use crate::store::{Index, ones};
use crate::table::BLOCK;
use crate::{Material, Occurrence, Revision, View};

/// The paths that have [`LEN`](Self::LEN) consecutive [indices](crate::PathId::index). They were
/// usually made together, and so are usually near one another.
#[derive(Clone, Copy, Debug)]
pub struct PathBlock<'a> {
    view: View<'a>,
    index: usize,
}

impl<'a> View<'a> {
    /// The number of blocks, which never falls.
    pub fn block_count(self) -> usize {
        self.table.blocks().len()
    }

    /// The block at `index`, if that is below the [count](Self::block_count).
    #[inline]
    pub fn block(self, index: usize) -> Option<PathBlock<'a>> {
        (index < self.table.blocks().len()).then_some(PathBlock { view: self, index })
    }

    /// The path that has this [index](crate::PathId::index) now, if one has.
    #[inline]
    pub fn occurrence_with_index(self, index: usize) -> Option<Occurrence<'a>> {
        let block = self.table.blocks().get(index / PathBlock::LEN)?;
        (block.live >> (index % PathBlock::LEN) & 1 != 0)
            .then(|| self.occurrence_at(Row::new(index as u32)))
    }

    /// Whether any path may be [on top](Occurrence::is_on_top), or in other layers than the default.
    pub fn has_layers(self) -> bool {
        self.table.has_layers()
    }

    /// A width in logical pixels that no line or point exceeds, unless the scene has none. It
    /// costs a look at each distinct content and appearance.
    pub fn widest_line(self) -> Option<f32> {
        let parts = self.scene.graph.contents.values().flat_map(|stored| stored.content.parts());
        let strokes = parts.filter(|part| part.mesh.topology() != Topology::Triangles);
        let own = strokes.map(|part| part.material.as_ref().map_or(0.0, |own| own.line_width));
        let instances = self.scene.graph.contents.values().filter_map(|it| it.content.instances());
        let instanced = instances.filter(|own| own.mesh.topology() != Topology::Triangles);
        let widest =
            own.chain(instanced.map(|_| 0.0)).reduce(f32::max)?.max(Material::default().line_width);
        let inherited = self.table.looks().filter_map(Look::material);
        Some(inherited.map(|material| material.line_width).fold(widest, f32::max))
    }
}

impl<'a> PathBlock<'a> {
    /// How many indices a block covers.
    pub const LEN: usize = BLOCK as usize;

    /// A world box around the content of the [`boxed`](Self::boxed) paths, to `f32` rounding.
    #[inline]
    pub fn bounds(self) -> Aabb {
        let block = &self.view.table.blocks()[self.index];
        if block.boxed == 0 { Aabb::EMPTY } else { block.bounds }
    }

    /// The paths of the visible meshes that the box holds.
    #[inline]
    pub fn boxed(self) -> impl Iterator<Item = Occurrence<'a>> {
        self.occurrences(self.view.table.blocks()[self.index].boxed)
    }

    /// The paths whose content may be seen outside the box, such as billboards and lights.
    #[inline]
    pub fn loose(self) -> impl Iterator<Item = Occurrence<'a>> {
        self.occurrences(self.view.table.blocks()[self.index].loose)
    }

    /// Whether any of its paths may have moved, changed, come or gone since an earlier view of the
    /// same scene.
    #[inline]
    pub fn changed_since(self, earlier: Revision) -> bool {
        self.view.table.blocks()[self.index].revision >= earlier.count
    }

    #[inline]
    fn occurrences(self, rows: u64) -> impl Iterator<Item = Occurrence<'a>> {
        ones(rows).map(move |bit| self.view.occurrence_at(Row::in_block(self.index, bit)))
    }
}
