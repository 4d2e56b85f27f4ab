//! Drawing a list's batches in the bound framebuffer, with as few GL calls as they allow.

mod backlog;
mod calls;
mod filtered;
mod pulled;

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;

use backlog::Backlog;
use calls::Calls;
use glow::HasContext;
use pleach_draw::{Batch, Detail, Fill, LightLimits};
use pleach_mesh::{Mesh, Topology};

use super::filter::Samples;
use super::layer::{Draw, Layer};
use super::pipeline::Pipeline;
use super::slice::Piece;
use super::{Gpu, UploadedList, features, material_uniforms};
use crate::GlError;
use crate::resources::GeometryKind;
use crate::shaders::Features;

/// Where work is flushed in pieces, a draw call costs about as much as this many triangles.
const DRAW_WORK: usize = 60;

/// The strokes that are made from one primitive have about this many triangles at most.
const STROKE_WORK: usize = 6;

/// What one pass asks of all its draws.
#[derive(Clone, Copy)]
pub(crate) struct PassSetup {
    /// The pass's own shader bits.
    pub features: Features,
    /// What its shaders must have room for.
    pub lights: LightLimits,
    /// Whether blended surfaces are blended. If not, they replace what is behind them.
    pub blends: bool,
    /// Whether opaque surfaces encode their own colour as sRGB.
    pub encodes_srgb: bool,
    /// Whether the depths of the opaque surfaces are bound.
    pub has_opaque_depth: bool,
    /// Whether the picture of what is behind glass is. If not, glass is drawn as any other surface.
    pub has_backdrop: bool,
}

impl PassSetup {
    /// Surfaces as they look.
    pub(crate) fn new(list: &UploadedList) -> Self {
        Self {
            features: if list.writes_depth { Features::WRITES_DEPTH } else { Features::empty() },
            lights: list.lights,
            blends: true,
            encodes_srgb: false,
            has_opaque_depth: false,
            has_backdrop: false,
        }
    }
}

/// Draws for one pass. It takes GL in the state that a frame starts from, and leaves it so.
pub(crate) struct BatchRenderer<'a> {
    gpu: &'a mut Gpu,
    uploaded: UploadedList<'a>,
    setup: PassSetup,
    /// The draw that the program, uniforms, textures and pipeline are set for.
    current: Option<Draw<'a>>,
    pipeline: Pipeline,
    program: Option<glow::Program>,
    packing: Option<glow::UniformLocation>,
    vertex_array: Option<glow::VertexArray>,
    pose: Option<glow::UniformLocation>,
    first_instance: Option<glow::UniformLocation>,
    /// Those of the mesh that is being drawn, if it is posed.
    deformation_counts: Option<[i32; 3]>,
    backlog: Backlog,
    /// GL is asked for them when a draw is first filtered.
    samples: OnceCell<Option<Samples>>,
}

impl<'a> BatchRenderer<'a> {
    pub(crate) fn new(gpu: &'a mut Gpu, uploaded: UploadedList<'a>, setup: PassSetup) -> Self {
        uploaded.buffers().bind(&gpu.device);
        let mut pipeline = Pipeline::default();
        pipeline.change_to(&gpu.device, Pipeline { shader_srgb: setup.encodes_srgb, ..pipeline });
        Self {
            gpu,
            uploaded,
            setup,
            current: None,
            pipeline,
            program: None,
            packing: None,
            vertex_array: None,
            pose: None,
            first_instance: None,
            deformation_counts: None,
            backlog: Backlog::default(),
            samples: OnceCell::new(),
        }
    }

    /// Draws the faces, caps and edges of each of these batches that can be drawn, and gives the
    /// first error if one could not.
    pub(crate) fn draw(mut self, batches: impl Iterator<Item = usize>) -> Result<(), GlError> {
        let mut outcome = Ok(());
        let steps = self.uploaded.cap_steps();
        self.gpu.capped.clear();
        for index in batches {
            outcome = outcome.and(self.draw_batch(index));
            self.gpu.capped.extend(steps.first().map(|_| index));
        }
        self.gpu.capped.sort_unstable();
        for step in steps {
            if self.gpu.capped.binary_search(&step.capped).is_ok() {
                let batch = &self.uploaded.list().batches[step.batch];
                outcome = outcome.and(self.draw_layer(batch, step.layer, step.instances.clone()));
            }
        }
        outcome
    }

    /// Likewise for the depths alone of all the batches, from both sides.
    pub(crate) fn draw_casters(mut self) -> Result<(), GlError> {
        let mut outcome = Ok(());
        for batch in &self.uploaded.list().batches {
            outcome = outcome.and(self.draw_layer(batch, Layer::Caster, batch.instances.clone()));
        }
        outcome
    }

    fn draw_batch(&mut self, index: usize) -> Result<(), GlError> {
        let batch = &self.uploaded.list().batches[index];
        let all = || batch.instances.clone();
        let is_triangles = batch.mesh.topology() == Topology::Triangles;
        let fill = if is_triangles { batch.state.fill } else { Fill::Faces };
        if fill.has_faces() {
            self.draw_layer(batch, Layer::Whole, all())?;
        }
        if fill.has_edges() {
            self.draw_layer(batch, Layer::Edges, all())?;
        }
        if fill.has_edges() && fill.has_faces() && batch.state.style.edges.silhouettes {
            self.draw_layer(batch, Layer::Silhouettes, all())?;
        }
        Ok(())
    }

    /// `instances` are among the batch's, or those that a step of capping names.
    fn draw_layer(
        &mut self,
        batch: &'a Batch,
        layer: Layer,
        instances: Range<usize>,
    ) -> Result<(), GlError> {
        if !self.gpu.slice.enter_layer(&self.gpu.device) {
            return Ok(());
        }
        let square = layer.is_square().then(|| Arc::clone(&self.gpu.cap_square));
        let mesh = square.as_ref().unwrap_or(&batch.mesh);
        let list = self.uploaded.list();
        let mut traits = self.gpu.meshes.get(mesh).traits;
        traits.faceted &= !self.gpu.host.first_vertex_provokes;
        let detail = batch.detail.as_ref().filter(|_| square.is_none());
        let ranges = detail.map_or(&[][..], |detail| &list.index_ranges[detail.ranges.clone()]);
        let is_exact = detail.is_none_or(|detail| detail.is_exact);
        let chosen = detail.map_or(mesh.indices().len(), |_| ranges.iter().map(Range::len).sum());
        // The filter knows only the list's own instances, as faces or points.
        let is_listed = instances.end <= list.instances.len() && !layer.is_strokes();
        let samples = self.samples_for_filter(batch, layer, chosen).filter(|_| is_listed);
        let is_whole = is_exact && chosen == mesh.indices().len() && samples.is_none();
        traits.faceted &= is_exact;
        let pixels = list.size.element_product() as usize;
        // Only who encodes depends on it, so otherwise it must not tell two draws apart.
        let has_large_triangles =
            self.setup.encodes_srgb && mesh.triangle_count() * instances.len() < pixels / 2;
        let draw =
            Draw { batch, layer, mesh: traits, has_large_triangles, is_whole, is_streamed: false };
        if !draw.is_mixed() {
            self.prepare(draw)?;
        }
        let weight = if draw.geometry_kind() == GeometryKind::Strokes { STROKE_WORK } else { 1 };
        let mut pieces =
            self.gpu.slice.pieces(instances, weight * chosen / mesh.topology().corners());
        let outcome = pieces.try_for_each(|piece| match (samples, draw.geometry_kind()) {
            _ if draw.is_mixed() => self.draw_mixed(draw, piece),
            (Some(samples), _) => self.draw_filtered(&draw, samples, piece),
            (None, GeometryKind::Strokes) => self.draw_strokes(&draw, piece),
            (None, _) => self.draw_buffered(&draw, mesh, detail, piece),
        });
        self.gpu.slice.leave_layer(&self.gpu.device);
        outcome
    }

    /// Draws faces or points from their mesh's own buffers. The state is set for `draw`.
    fn draw_buffered(
        &mut self,
        draw: &Draw,
        mesh: &Arc<Mesh>,
        detail: Option<&Detail>,
        piece: Piece,
    ) -> Result<(), GlError> {
        let instances = &piece.instances;
        let uniforms = self.instance_uniforms(draw.batch);
        let Gpu { device, meshes, stats, .. } = &mut *self.gpu;
        // An upload binds an array of its own, even if it fails.
        let bound = self.vertex_array.take();
        let kind = draw.geometry_kind();
        let detail = detail.filter(|_| kind.has_own_vertices());
        let levels = detail.map(|detail| &detail.levels);
        let uploaded = &mut stats.bytes_uploaded;
        let geometry = meshes.geometry(device, mesh, kind, levels, uploaded)?;
        self.vertex_array = Some(geometry.array.name());
        if bound != self.vertex_array {
            // SAFETY: see `Device`.
            unsafe { device.bind_vertex_array(self.vertex_array) };
        }
        if let Some(index) = draw.scalar_index() {
            *uploaded += geometry.point_at_scalar(device, mesh, index)?;
        }

        let mode = if kind == GeometryKind::Points { glow::POINTS } else { glow::TRIANGLES };
        let list = self.uploaded.list();
        let ranges = detail.map_or(&[][..], |detail| &list.index_ranges[detail.ranges.clone()]);
        // The levels' indices follow the mesh's own.
        let after = |index: u32| geometry.index_count + index as usize;
        let chosen = ranges.iter().map(|range| after(range.start)..after(range.end));
        let buffer = self.uploaded.buffers().instances();
        stats.instances += instances.len();
        let own = 0..geometry.index_count;
        for indices in
            piece.clip(chosen.chain(levels.is_none().then_some(own)), mesh.topology().corners())
        {
            let triangles = if mode == glow::TRIANGLES { indices.len() / 3 } else { 0 };
            stats.draws += 1;
            stats.triangles += instances.len() * triangles;
            let mut calls = Calls::new(instances.clone(), triangles);
            while let Some(call) = calls.next(device, &mut self.backlog) {
                uniforms.set(device, call.start);
                // SAFETY: the array is bound. An uploaded list's buffers hold these instances, and
                // its ranges are within their levels.
                unsafe { geometry.draw(device, mode, indices.clone(), buffer, call) };
            }
        }
        Ok(())
    }

    /// Sets the state for a draw, and binds what deforms its mesh.
    #[inline]
    fn prepare(&mut self, draw: Draw<'a>) -> Result<(), GlError> {
        if !self.current.is_some_and(|current| current.is_like(&draw)) {
            self.set_state(draw)?;
        }
        self.deformation_counts = None;
        if draw.is_posed() {
            let Gpu { device, meshes, stats, .. } = &mut *self.gpu;
            let mesh = &draw.batch.mesh;
            let deformations =
                meshes.get(mesh).deformations(device, mesh, &mut stats.bytes_uploaded)?;
            deformations.bind(device);
            self.deformation_counts = Some(deformations.counts);
        }
        Ok(())
    }

    fn set_state(&mut self, draw: Draw<'a>) -> Result<(), GlError> {
        let Gpu { device, programs, textures, stats, .. } = &mut *self.gpu;
        let list = self.uploaded.list();
        self.current = None;
        let variant = features::variant(&draw, &self.setup, list);
        let program = programs.get(device, variant, draw.shader())?;
        if self.program.replace(program.name()) != self.program {
            // SAFETY: see `Device`.
            unsafe { device.use_program(self.program) };
        }
        self.packing.clone_from(&program.packing);
        self.pose.clone_from(&program.pose);
        self.first_instance.clone_from(&program.first_instance);
        let pipeline = Pipeline::new(&draw, variant.features, &self.setup, list);
        material_uniforms::set(device, program, &draw, &pipeline, list);
        for (map, texture) in draw.maps() {
            if let Some(slot) = variant.maps.slot(map.kind) {
                stats.bytes_uploaded += textures.bind(device, slot, map, texture)?;
            }
        }
        self.pipeline.change_to(device, pipeline);
        if variant.features.contains(Features::PANORAMA) {
            self.gpu.bind_panorama(list)?;
        }
        self.current = Some(draw);
        Ok(())
    }
}

impl Drop for BatchRenderer<'_> {
    fn drop(&mut self) {
        self.backlog.clear(&self.gpu.device);
        self.pipeline.change_to(&self.gpu.device, Pipeline::default());
    }
}
