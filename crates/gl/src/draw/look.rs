//! What one layer of a batch asks of GL: a shader variant, uniforms and fixed-function state.

use std::sync::Arc;

use pleach_draw::{
    AlphaMode, Batch, DrawList, Fill, MAX_SECTIONS, Physical, Shader, Shading, Texture, UvSet,
};
use pleach_math::{Color, Vec4};
use pleach_mesh::Topology;

use super::physical::uv_rows;
use super::pipeline::{Output, Pipeline};
use crate::resources::{Form, MeshTraits, Unit};
use crate::shaders::{Feature, Style, Variant};

/// A blended surface casts a shadow where its alpha is at least this.
const SHADOW_CUTOFF: f32 = 0.5;

/// One of the draws that make up a batch.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layer {
    /// The mesh's own triangles, lines or points.
    Whole,
    /// Its triangles, except those that show this side: `FRONT` or `BACK`.
    Without(u32),
    /// The edges of its triangles.
    Edges,
    /// Marks the stencil where a section plane lies inside the mesh, or takes those marks away.
    Inside { plane: usize, undo: bool },
    /// A square on a section plane, drawn where the stencil is marked.
    Cap { plane: usize },
    /// The depth of both sides of its triangles, for a shadow map.
    Shadow,
}

/// Who encodes an opaque layer's colour as sRGB.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Encoding {
    Gl,
    Fragment,
    /// The vertex stage, if it knows the colour: for draws with more pixels than triangles.
    Earliest,
}

/// A layer of a batch. Two that are [alike](Self::is_like) draw with no state set between them.
#[derive(Clone, Copy)]
pub(super) struct Look<'a> {
    batch: &'a Batch,
    layer: Layer,
    mesh: MeshTraits,
    encoding: Encoding,
}

impl<'a> Look<'a> {
    pub(super) fn new(
        batch: &'a Batch,
        mesh: MeshTraits,
        layer: Layer,
        encoding: Encoding,
    ) -> Self {
        Self { batch, layer, mesh, encoding }
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        let key = |&Look { batch, layer, mesh, .. }: &Look<'a>| {
            let texture = &batch.texture;
            (
                Arc::as_ptr(&batch.material),
                texture,
                (batch.state, batch.poses.is_empty()),
                batch.sections.clone(),
                layer,
                mesh,
            )
        };
        key(self) == key(other) && self.encoding == other.encoding
    }

    pub(super) fn form(&self) -> Form {
        let needs_own_vertices = || self.mesh.colors || self.textures().next().is_some();
        match self.mesh.topology {
            Topology::Points => Form::Points,
            _ if !self.is_faces() => Form::Strokes { posed: self.is_posed() },
            _ if self.is_faceted() && !needs_own_vertices() => Form::Facets,
            _ => Form::Faces,
        }
    }

    /// Each texture that the layer reads, with its unit.
    pub(super) fn textures(&self) -> impl Iterator<Item = (Unit, &'a Texture)> + use<'a> {
        let all = Unit::MAPS.into_iter().zip(self.maps()).chain([(Unit::Color, self.texture())]);
        all.filter_map(|(unit, texture)| Some((unit, texture?)))
    }

    fn texture(&self) -> Option<&'a Texture> {
        self.batch.texture.as_ref().filter(|_| self.is_surface())
    }

    fn maps(&self) -> [Option<&'a Texture>; 4] {
        self.physical().filter(|_| self.is_surface()).map_or([None; 4], Physical::maps)
    }

    pub(super) fn physical(&self) -> Option<&'a Physical> {
        self.batch.material.as_physical().filter(|_| self.is_lit())
    }

    pub(super) fn is_posed(&self) -> bool {
        !self.batch.poses.is_empty()
    }

    pub(super) fn shader(&self) -> Option<&'a Shader> {
        match &self.batch.material.shading {
            Shading::Custom(shader) => Some(shader),
            _ => None,
        }
    }

    /// `unlit` and `lit` hold what the whole picture asks of shaders of each sort.
    pub(super) fn variant(&self, unlit: Variant, lit: Variant) -> Variant {
        let Self { batch: Batch { material, state, .. }, layer, mesh, encoding } = *self;
        let (is_lit, is_custom) = (self.is_lit(), self.is_shaded() && self.shader().is_some());
        let displaced = self.shader().is_some_and(|shader| shader.vertex.is_some());
        let cutout = matches!(material.alpha, AlphaMode::Cutout(_));
        let alpha_counts = !cutout && material.alpha != AlphaMode::Opaque;
        let has_backs = self.is_faces() && self.is_two_sided();
        // Then light is the same all over a face, so working it out once gives the same picture.
        let is_evenly_lit = is_lit
            && self.is_faceted()
            && material.shading == Shading::Lambert
            && !(has_backs
                || mesh.colors
                || lit.has(Feature::LocalLights)
                || lit.has(Feature::Shadows));
        let is_final = is_evenly_lit && self.texture().is_none() && !state.blended;
        let [metallic_roughness, normal, occlusion, emissive] =
            self.maps().map(|map| map.is_some());
        let reads_uvs = self.textures().next().is_some() || self.shader().is_some();
        let reads_second_uvs = self.textures().any(|(_, own)| own.uv_set == UvSet::Second);
        let (is_posed, is_blended) = (self.is_posed(), self.is_blended());
        (if is_lit || is_custom { lit } else { unlit })
            .with_influences(if is_posed { mesh.influences } else { 0 })
            .with(Feature::Strokes, matches!(self.form(), Form::Strokes { .. }))
            .with(Feature::Points, self.form() == Form::Points)
            .with(Feature::Normals, mesh.normals)
            .with(Feature::Uvs, mesh.uvs && reads_uvs)
            .with(Feature::SecondUvs, mesh.second_uvs && reads_second_uvs)
            .with(Feature::Tangents, mesh.tangents && normal)
            .with(Feature::Posed, is_posed)
            .with(Feature::Morphed, is_posed && mesh.morphs)
            .with(Feature::Refaceted, is_posed && mesh.loses_normals && (is_lit || is_custom))
            .with(Feature::VertexColors, mesh.colors && !state.highlighted)
            .with(Feature::Displaced, displaced)
            .with(Feature::Textured, self.texture().is_some())
            .with(Feature::Custom, is_custom)
            .with(Feature::Lit, is_lit)
            .with(Feature::Faceted, is_lit && self.is_faceted())
            .with(Feature::EvenlyLit, is_evenly_lit)
            .with(Feature::Encoded, encoding != Encoding::Gl && !is_blended)
            .with(Feature::EncodedEarly, encoding == Encoding::Earliest && is_final)
            .with(Feature::BlinnPhong, is_lit && material.shading == Shading::BlinnPhong)
            .with(Feature::Physical, self.physical().is_some())
            .with(Feature::MetallicRoughnessMap, metallic_roughness)
            .with(Feature::NormalMap, normal)
            .with(Feature::OcclusionMap, occlusion)
            .with(Feature::PackedOcclusion, occlusion && self.maps()[2] == self.maps()[0])
            .with(Feature::EmissiveMap, emissive)
            .with(Feature::Outline, layer == Layer::Edges && state.fill == Fill::FacesAndEdges)
            .with(Feature::TwoSided, has_backs && (is_lit || is_custom))
            .with(Feature::Cutout, self.cutoff().is_some())
            .with(Feature::Blended, is_blended)
            .with(Feature::SurfaceAlpha, is_blended && alpha_counts)
            .with(Feature::Sections, !self.batch.sections.is_empty())
    }

    pub(super) fn style(&self, list: &DrawList) -> Style {
        let material = &*self.batch.material;
        let own_or_share = |own: Option<Color>, share: f32| match own {
            Some(own) if !self.batch.state.recolored => own.rgb().extend(0.0),
            _ => Vec4::W * share,
        };
        let [u_row, v_row] = uv_rows(self.texture());
        let Pipeline { mirrored, setback, .. } = self.pipeline(list);
        Style {
            ambient: own_or_share(material.ambient, 1.0),
            specular: own_or_share(material.specular, 0.25),
            emissive: material.emissive.rgb(),
            shininess: material.shininess,
            u_row: u_row.truncate(),
            cutoff: self.cutoff().unwrap_or(0.0),
            v_row: v_row.truncate(),
            line_width: self.line_width(list),
            handedness: if mirrored { -1.0 } else { 1.0 },
            setback,
            uv_set: u_row.w,
            padding: 0.0,
        }
    }

    /// The planes that cut this layer. The rest of the array keeps everything.
    pub(super) fn sections(&self, list: &DrawList) -> [Vec4; MAX_SECTIONS] {
        let planes = list.sections.get(self.batch.sections.clone()).unwrap_or_default();
        let cuts = |index| match self.layer {
            Layer::Inside { plane, .. } => index == plane,
            Layer::Cap { plane } => index != plane,
            _ => true,
        };
        std::array::from_fn(|i| planes.get(i).copied().filter(|_| cuts(i)).unwrap_or(Vec4::W))
    }

    pub(super) fn pipeline(&self, list: &DrawList) -> Pipeline {
        let Batch { material, state, sections, .. } = self.batch;
        let output = match material.alpha {
            _ if !self.is_blended() => Output::Opaque,
            AlphaMode::Add => Output::Add,
            _ => Output::Blend,
        };
        let is_faces = self.is_faces();
        let has_edges = is_faces && state.fill == Fill::FacesAndEdges;
        let usual = Pipeline {
            culled: None,
            mirrored: state.mirrored,
            output,
            stenciled: false,
            encoded: false,
            clipped: !sections.is_empty(),
            setback: if has_edges { 0.5 + self.line_width(list) / 2.0 } else { 0.0 },
        };
        match self.layer {
            Layer::Whole if is_faces && !self.is_two_sided() => {
                Pipeline { culled: Some(glow::BACK), ..usual }
            }
            Layer::Whole | Layer::Edges => usual,
            Layer::Shadow => Pipeline { setback: 0.0, ..usual },
            Layer::Without(side) => Pipeline { culled: Some(side), ..usual },
            Layer::Inside { undo, .. } => {
                Pipeline { mirrored: undo, output: Output::Count, ..usual }
            }
            Layer::Cap { .. } => Pipeline { mirrored: false, stenciled: true, ..usual },
        }
    }

    /// Whether strokes need their tips. Thin ones leave no notch, and blended ones would overlap.
    pub(super) fn has_tips(&self, list: &DrawList) -> bool {
        self.line_width(list) >= 2.0 && !self.batch.state.blended
    }

    fn is_two_sided(&self) -> bool {
        self.mesh.two_sided || self.batch.material.two_sided
    }

    fn is_faces(&self) -> bool {
        self.mesh.topology == Topology::Triangles && self.layer != Layer::Edges
    }

    /// A user's shader is promised each vertex's own normal.
    fn is_faceted(&self) -> bool {
        self.mesh.faceted && self.is_faces() && self.shader().is_none() && !self.is_posed()
    }

    /// Whether the layer has the surface's texture and alpha.
    fn is_surface(&self) -> bool {
        match self.layer {
            Layer::Shadow => {
                self.cutoff().is_some() && self.batch.material.alpha != AlphaMode::Opaque
            }
            layer => matches!(layer, Layer::Whole | Layer::Without(_)),
        }
    }

    fn is_shaded(&self) -> bool {
        self.is_surface() || matches!(self.layer, Layer::Cap { .. })
    }

    /// Whether a built-in formula answers the lights.
    fn is_lit(&self) -> bool {
        let has_formula =
            !matches!(self.batch.material.shading, Shading::Unlit | Shading::Custom(_));
        has_formula && self.mesh.normals && self.is_shaded() && self.layer != Layer::Shadow
    }

    fn is_blended(&self) -> bool {
        self.batch.state.blended && self.layer != Layer::Shadow
    }

    /// The alpha below which fragments are cut out.
    fn cutoff(&self) -> Option<f32> {
        match (self.batch.material.alpha, self.layer) {
            (AlphaMode::Cutout(own), Layer::Whole | Layer::Without(_) | Layer::Shadow) => Some(own),
            (_, Layer::Shadow) => self.batch.state.blended.then_some(SHADOW_CUTOFF),
            _ => None,
        }
    }

    fn line_width(&self, list: &DrawList) -> f32 {
        self.batch.material.line_width * list.pixel_scale
    }
}
