//! What a mesh's strokes are made from, [packed](super::packed) into textures of its own.
//!
//! Core GL has no wide lines, so each is a few triangles that the vertex stage spreads on the screen.

use std::ops::Range;
use std::sync::{Arc, Weak};

use pleach_mesh::{Levels, Mesh};

use super::Unit;
use super::data_textures::{DataTexture, Texel};
use super::edges::edges;
use super::packed::{VertexSource, pack, pack_vertex};
use crate::GlError;
use crate::device::Device;

#[derive(Default)]
pub(crate) struct Strokes {
    /// The scalar that its vertices have.
    pub scalar_index: Option<usize>,
    /// Its lines, or the triangles whose crossings of a section plane outline its cap.
    primitives: Option<Packed>,
    /// The levels whose indices those are, if they are not the mesh's.
    levels: Option<Weak<Levels>>,
    edges: Option<PackedEdges>,
}

/// Vertices, and then a texel for each stroke.
pub(crate) struct Packed {
    texture: DataTexture,
    first: usize,
}

pub(crate) struct PackedEdges {
    pub packed: Packed,
    /// How far each bends, which falls.
    bends: Box<[f32]>,
    /// It has all those that bend by more than this.
    least: f32,
    /// A pose finds a vertex by its place, so then it has the vertices that no edge has too.
    is_posed: bool,
}

impl Strokes {
    pub(super) fn new(scalar_index: Option<usize>) -> Self {
        Self { scalar_index, ..Self::default() }
    }

    /// The primitives of this `mesh` or, once it has been given them, of its levels. The first of those
    /// are the mesh's own in another order. What is new is added to `uploaded`.
    pub(crate) fn primitives(
        &mut self,
        device: &Arc<Device>,
        mesh: &Mesh,
        levels: Option<&Arc<Levels>>,
        uploaded: &mut usize,
    ) -> Result<&Packed, GlError> {
        if let Some(levels) =
            levels.filter(|&it| self.levels.as_ref().map(Weak::as_ptr) != Some(Arc::as_ptr(it)))
        {
            self.primitives = None;
            self.levels = Some(Arc::downgrade(levels));
        }
        match &mut self.primitives {
            Some(packed) => Ok(packed),
            none => {
                self.levels.take_if(|_| levels.is_none());
                let indices = levels.map_or(mesh.indices(), |levels| levels.indices());
                let mut texels = Vec::new();
                pack(VertexSource::new(mesh, self.scalar_index), indices, 0, &mut texels);
                let count = indices.len() / mesh.topology().corners();
                Ok(none.insert(Packed::new(device, &texels, count, uploaded)?))
            }
        }
    }

    /// The edges of this `mesh`: at least those that bend by more than `least`.
    pub(crate) fn edges(
        &mut self,
        device: &Arc<Device>,
        mesh: &Mesh,
        least: f32,
        is_posed: bool,
        uploaded: &mut usize,
    ) -> Result<&PackedEdges, GlError> {
        let lacking = self.edges.take_if(|held| held.least > least || (is_posed && !held.is_posed));
        match &mut self.edges {
            Some(held) => Ok(held),
            none => {
                let least = lacking.as_ref().map_or(least, |old| old.least.min(least));
                let is_posed = is_posed || lacking.is_some_and(|old| old.is_posed);
                let edges =
                    PackedEdges::new(device, mesh, self.scalar_index, least, is_posed, uploaded);
                Ok(none.insert(edges?))
            }
        }
    }
}

impl Packed {
    /// The last `count` of the texels are the strokes.
    fn new(
        device: &Arc<Device>,
        texels: &[Texel],
        count: usize,
        uploaded: &mut usize,
    ) -> Result<Self, GlError> {
        let texture = DataTexture::new(device, Unit::Packed, texels.len())?;
        *uploaded += texture.write(device, 0, texels)?;
        Ok(Self { texture, first: texels.len() - count })
    }

    /// Binds the texture, and says where in it the strokes start.
    pub(crate) fn bind(&self, device: &Device) -> usize {
        self.texture.bind(device);
        self.first
    }
}

impl PackedEdges {
    fn new(
        device: &Arc<Device>,
        mesh: &Mesh,
        scalar_index: Option<usize>,
        least: f32,
        is_posed: bool,
        uploaded: &mut usize,
    ) -> Result<Self, GlError> {
        let source = VertexSource::new(mesh, scalar_index);
        let edges = edges(mesh, least);
        let mut is_kept = vec![is_posed; mesh.positions().len()];
        edges.iter().flat_map(|edge| edge.vertices).for_each(|own| is_kept[own as usize] = true);
        let mut texels = Vec::new();
        let mut places = Vec::with_capacity(is_kept.len());
        for (vertex, is_kept) in is_kept.into_iter().enumerate() {
            places.push(texels.len() as u32);
            if is_kept {
                pack_vertex(source, vertex, &mut texels);
            }
        }
        texels.extend(edges.iter().map(|edge| edge.vertices.map(|own| places[own as usize])));
        let packed = Packed::new(device, &texels, edges.len(), uploaded)?;
        Ok(Self { packed, bends: edges.iter().map(|edge| edge.bend).collect(), least, is_posed })
    }

    /// The edges that bend by more than the start of a range, and no more than its end.
    pub(crate) fn bending(&self, by: Range<f32>) -> Range<usize> {
        let past = |angle: f32| self.bends.partition_point(|&bend| bend > angle);
        past(by.end)..past(by.start)
    }
}
