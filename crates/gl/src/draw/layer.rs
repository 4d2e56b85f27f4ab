//! One layer of one batch, and the facts about it that decide how it is drawn.

use std::sync::Arc;

use pleach_draw::{
    AlphaMode, Batch, DrawList, MapKind, MaterialMap, Physical, Shader, Shading, Texture,
};
use pleach_mesh::Topology;

use crate::resources::{GeometryKind, MeshTraits};

/// A blended surface casts a shadow where its alpha is at least this.
const SHADOW_CUTOFF: f32 = 0.5;

/// One of the draws that make up a batch.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layer {
    /// The mesh's own triangles, lines or points.
    Whole,
    /// The borders and creases of its triangles.
    Edges,
    /// Those of their other edges where the surface turns away from the eye.
    Silhouettes,
    /// Changes the stencil, for the caps on a section plane.
    CapStencil { plane: usize, op: StencilOp },
    /// A square on a section plane, drawn where the stencil has a count.
    Cap { plane: usize, round: u32 },
    /// The lines along which a section plane crosses its triangles.
    CapOutline { plane: usize },
    /// The depth of both sides of its triangles, for a shadow map.
    Caster,
}

/// What a draw does to the stencil, whatever its depth.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum StencilOp {
    /// Where it is not claimed, it goes up at the mesh's front faces and down at its back faces.
    Count,
    /// Where it has a count within a square, that gives way to a claim.
    Claim,
    /// It goes back to zero at the mesh's faces.
    Erase,
}

impl Layer {
    /// Whether it is lines that are made from the mesh's triangles.
    pub(super) fn is_strokes(self) -> bool {
        matches!(self, Self::Edges | Self::Silhouettes | Self::CapOutline { .. })
    }

    /// Whether it draws squares in place of the mesh.
    pub(super) fn is_square(self) -> bool {
        matches!(self, Self::Cap { .. } | Self::CapStencil { op: StencilOp::Claim, .. })
    }
}

/// A layer of a batch. Two that are [alike](Self::is_like) draw with no state set between them.
#[derive(Clone, Copy)]
pub(super) struct Draw<'a> {
    pub batch: &'a Batch,
    pub layer: Layer,
    pub mesh: MeshTraits,
    /// Whether it probably has more pixels than triangles, so that work is cheaper for each vertex.
    pub has_large_triangles: bool,
    /// Whether it has all its mesh's own triangles, and no others.
    pub is_whole: bool,
    /// Whether the vertices of a mixed batch come in a stream, and are not pulled.
    pub is_streamed: bool,
}

impl<'a> Draw<'a> {
    pub(super) fn is_like(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.batch.material, &other.batch.material)
            && self.batch.texture == other.batch.texture
            && self.batch.color_map == other.batch.color_map
            && self.scalar_index().is_some() == other.scalar_index().is_some()
            && self.batch.state == other.batch.state
            && self.batch.sections == other.batch.sections
            && self.hides_backs() == other.hides_backs()
            && self.is_posed() == other.is_posed()
            && self.is_mixed() == other.is_mixed()
            && self.layer == other.layer
            && self.mesh == other.mesh
            && self.has_large_triangles == other.has_large_triangles
    }

    pub(super) fn geometry_kind(&self) -> GeometryKind {
        let needs_own_vertices = || {
            self.mesh.colors
                || self.maps().next().is_some()
                || self.is_anisotropic()
                || self.scalar_index().is_some()
        };
        match self.mesh.topology {
            Topology::Points => GeometryKind::Points,
            _ if !self.is_faces() => GeometryKind::Strokes,
            _ if self.is_faceted() && !needs_own_vertices() && self.is_whole => {
                GeometryKind::Facets
            }
            _ => GeometryKind::Faces,
        }
    }

    /// Each map that the layer samples, with its texture.
    pub(super) fn maps(&self) -> impl Iterator<Item = (&'static MaterialMap, &'a Texture)> {
        MaterialMap::of(&self.batch.material)
            .iter()
            .filter_map(|map| Some((map, self.map(map.kind)?)))
    }

    pub(super) fn map(&self, kind: MapKind) -> Option<&'a Texture> {
        let material = &*self.batch.material;
        let map = kind.map();
        let texture = match kind {
            MapKind::BaseColor => self.batch.texture.as_ref(),
            _ => map.get(material),
        }?;
        let is_sampled = match kind {
            MapKind::BaseColor => self.is_surface(),
            // A mesh with no normals is not lit, and still glows.
            MapKind::Emissive => self.is_surface() && self.layer != Layer::Caster,
            MapKind::Transmission | MapKind::MetallicRoughness if self.is_glass_caster() => true,
            _ => self.is_surface() && self.physical().is_some_and(|own| map.applies_to(own)),
        };
        is_sampled.then_some(texture)
    }

    pub(super) fn physical(&self) -> Option<&'a Physical> {
        self.batch.material.as_physical().filter(|_| self.is_lit())
    }

    pub(super) fn is_anisotropic(&self) -> bool {
        self.physical().is_some_and(Physical::has_anisotropy)
    }

    pub(super) fn is_glass_caster(&self) -> bool {
        self.layer == Layer::Caster && self.batch.material.is_glass()
    }

    pub(super) fn shader(&self) -> Option<&'a Shader> {
        match &self.batch.material.shading {
            Shading::Custom(shader) => Some(shader),
            _ => None,
        }
    }

    pub(super) fn is_posed(&self) -> bool {
        !self.batch.poses.is_empty() && !self.layer.is_square()
    }

    pub(super) fn is_mixed(&self) -> bool {
        !self.batch.meshes.is_empty() && !self.is_streamed
    }

    pub(super) fn is_two_sided(&self) -> bool {
        (self.mesh.two_sided || self.batch.material.two_sided) && !self.hides_backs()
    }

    fn hides_backs(&self) -> bool {
        self.batch.detail.as_ref().is_some_and(|detail| detail.hides_backs)
    }

    pub(super) fn is_faces(&self) -> bool {
        self.mesh.topology == Topology::Triangles && !self.layer.is_strokes()
    }

    /// Whether it is flat shaded. A user's shader is promised each vertex's own normal.
    pub(super) fn is_faceted(&self) -> bool {
        self.mesh.faceted && self.is_faces() && self.shader().is_none() && !self.is_posed()
    }

    /// Whether a built-in formula lights it.
    pub(super) fn is_lit(&self) -> bool {
        self.batch.material.shading.is_lit()
            && self.mesh.normals
            && self.is_shaded()
            && self.layer != Layer::Caster
    }

    /// Whether the user's `shade` gives it its colour.
    pub(super) fn is_custom(&self) -> bool {
        self.shader().is_some() && self.is_shaded()
    }

    pub(super) fn is_blended(&self) -> bool {
        self.batch.state.blended && self.layer != Layer::Caster
    }

    /// The alpha below which fragments are cut out.
    pub(super) fn alpha_cutoff(&self) -> Option<f32> {
        match (self.batch.material.alpha, self.layer) {
            (AlphaMode::Cutout(own), Layer::Whole | Layer::Caster) => Some(own),
            (_, Layer::Caster) => self.batch.state.blended.then_some(SHADOW_CUTOFF),
            _ => None,
        }
    }

    /// In physical pixels.
    pub(super) fn line_width(&self, list: &DrawList) -> f32 {
        let of_edges = self
            .batch
            .state
            .style
            .edges
            .width
            .filter(|_| self.mesh.topology == Topology::Triangles);
        of_edges.unwrap_or(self.batch.material.line_width) * list.pixel_scale
    }

    /// Whether strokes need their tips. Thin ones leave no notch, and blended ones would overlap.
    pub(super) fn has_tips(&self, list: &DrawList) -> bool {
        self.line_width(list) >= 2.0 && !self.batch.state.blended
    }

    /// Whether the layer has the surface's maps and alpha.
    fn is_surface(&self) -> bool {
        match self.layer {
            Layer::Whole => !self.is_paper(),
            Layer::Caster => {
                self.alpha_cutoff().is_some() && self.batch.material.alpha != AlphaMode::Opaque
            }
            _ => false,
        }
    }

    fn is_shaded(&self) -> bool {
        self.is_surface() || (matches!(self.layer, Layer::Cap { .. }) && !self.is_paper())
    }
}
