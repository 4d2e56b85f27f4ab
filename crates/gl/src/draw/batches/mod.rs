//! Drawing a list's batches in the bound framebuffer, with as few GL calls as they allow.

mod filtered;

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;

use glow::HasContext;
use pleach_draw::{AlphaMode, Batch, Detail, Fill, LightLimits};
use pleach_mesh::{Mesh, Topology};

use super::caps::Cut;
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
    pose: Option<glow::UniformLocation>,
    first_instance: Option<glow::UniformLocation>,
    vertex_array: Option<glow::VertexArray>,
    unflushed_work: usize,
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
            pose: None,
            first_instance: None,
            vertex_array: None,
            unflushed_work: 0,
            samples: OnceCell::new(),
        }
    }

    /// Draws the faces, caps and edges of each of these batches that can be drawn, and gives the
    /// first error if one could not.
    pub(crate) fn draw(mut self, batches: impl Iterator<Item = usize>) -> Result<(), GlError> {
        let mut outcome = Ok(());
        for index in batches {
            outcome = outcome.and(self.draw_batch(index));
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
        if fill.has_faces() && shows_own_inside(batch) {
            for instance in all() {
                self.draw_layer(batch, Layer::Without(glow::FRONT), instance..instance + 1)?;
                self.draw_layer(batch, Layer::Without(glow::BACK), instance..instance + 1)?;
            }
        } else if fill.has_faces() {
            self.draw_layer(batch, Layer::Whole, all())?;
        }
        for (cut, square) in self.uploaded.cuts(index) {
            self.draw_cap(batch, cut, square)?;
        }
        if fill.has_edges() {
            self.draw_layer(batch, Layer::Edges, all())?;
        }
        Ok(())
    }

    /// Stencil capping. Beyond a point inside a solid, a ray leaves once more than it enters. So
    /// counting the faces beyond the plane marks the cap. Counting them down again is cheaper than
    /// a clear.
    fn draw_cap(&mut self, batch: &'a Batch, cut: &Cut, square: usize) -> Result<(), GlError> {
        let plane = cut.plane;
        let solid = || cut.instance..cut.instance + 1;
        self.draw_layer(batch, Layer::CapStencil { plane, undo: false }, solid())?;
        let capped = self.draw_layer(batch, Layer::Cap { plane }, square..square + 1);
        self.draw_layer(batch, Layer::CapStencil { plane, undo: true }, solid())?;
        capped
    }

    /// `instances` are among the batch's, or for a cap its square.
    fn draw_layer(
        &mut self,
        batch: &'a Batch,
        layer: Layer,
        instances: Range<usize>,
    ) -> Result<(), GlError> {
        if !self.gpu.slice.enter_layer(&self.gpu.device) {
            return Ok(());
        }
        let square = matches!(layer, Layer::Cap { .. }).then(|| Arc::clone(&self.gpu.cap_square));
        let mesh = square.as_ref().unwrap_or(&batch.mesh);
        let list = self.uploaded.list();
        let mut traits = self.gpu.meshes.get(mesh).traits;
        traits.faceted &= !self.gpu.host.first_vertex_provokes;
        let detail = batch.detail.as_ref().filter(|_| square.is_none() && layer != Layer::Edges);
        let ranges = detail.map_or(&[][..], |detail| &list.index_ranges[detail.ranges.clone()]);
        let is_exact = detail.is_none_or(|detail| detail.is_exact);
        let chosen = detail.map_or(mesh.indices().len(), |_| ranges.iter().map(Range::len).sum());
        let samples = self.samples_for_filter(batch, layer, chosen);
        let is_whole = is_exact && chosen == mesh.indices().len() && samples.is_none();
        traits.faceted &= is_exact;
        let pixels = list.size.element_product() as usize;
        // Only who encodes depends on it, so otherwise it must not tell two draws apart.
        let has_large_triangles =
            self.setup.encodes_srgb && mesh.triangle_count() * instances.len() < pixels / 2;
        let draw = Draw { batch, layer, mesh: traits, has_large_triangles, is_whole };
        if !self.current.is_some_and(|current| current.is_like(&draw)) {
            self.set_state(draw)?;
        }
        let mut pieces = self.gpu.slice.pieces(instances, chosen / mesh.topology().corners());
        let outcome = pieces.try_for_each(|piece| match samples {
            Some(samples) => self.draw_filtered(&draw, samples, piece),
            None => self.draw_piece(&draw, mesh, detail, piece),
        });
        self.gpu.slice.leave_layer(&self.gpu.device);
        outcome
    }

    /// The state is set for `draw`.
    fn draw_piece(
        &mut self,
        draw: &Draw,
        mesh: &Arc<Mesh>,
        detail: Option<&Detail>,
        piece: Piece,
    ) -> Result<(), GlError> {
        let batch = draw.batch;
        let instances = &piece.instances;
        let list = self.uploaded.list();
        let ranges = detail.map_or(&[][..], |detail| &list.index_ranges[detail.ranges.clone()]);
        let Gpu { device, meshes, stats, .. } = &mut *self.gpu;
        let gpu_mesh = meshes.get(mesh);
        let mut deformation_counts = None;
        if draw.is_posed() {
            let deformations = gpu_mesh.deformations(device, mesh, &mut stats.bytes_uploaded)?;
            deformations.bind(device);
            deformation_counts = Some(deformations.counts);
        }
        // An upload binds an array of its own, even if it fails.
        let bound = self.vertex_array.take();
        let kind = draw.geometry_kind();
        let levels = detail.filter(|_| kind.has_own_vertices()).map(|detail| &detail.levels);
        let geometry = gpu_mesh.geometry(device, mesh, kind, levels, &mut stats.bytes_uploaded)?;
        self.vertex_array = Some(geometry.array.name());
        if bound != self.vertex_array {
            // SAFETY: see `Device`.
            unsafe { device.bind_vertex_array(self.vertex_array) };
        }

        let mode = if kind == GeometryKind::Points { glow::POINTS } else { glow::TRIANGLES };
        let omits_tips = matches!(kind, GeometryKind::Strokes { .. }) && !draw.has_tips(list);
        let own = 0..if omits_tips { geometry.index_count / 2 } else { geometry.index_count };
        // The levels' indices follow the mesh's own.
        let after = |index: u32| geometry.index_count + index as usize;
        let chosen = ranges.iter().map(|range| after(range.start)..after(range.end));
        let chosen = chosen.filter(|_| levels.is_some());
        stats.instances += instances.len();

        let corners = if mode == glow::POINTS { 1 } else { 3 };
        for indices in piece.clip(chosen.chain(levels.is_none().then_some(own)), corners) {
            let triangles = if mode == glow::TRIANGLES { indices.len() / 3 } else { 0 };
            stats.draws += 1;
            stats.triangles += instances.len() * triangles;
            // On a GPU the budget is never spent, and the first piece is the whole.
            let budget = device.driver.flush_after.unwrap_or(usize::MAX);
            let mut rest = instances.clone();
            while !rest.is_empty() && !indices.is_empty() {
                let room = (budget - self.unflushed_work).div_ceil(triangles.max(1));
                let piece = rest.start..rest.start + room.min(rest.len());
                rest.start = piece.end;
                self.unflushed_work += DRAW_WORK + piece.len() * triangles;
                let buffer = self.uploaded.buffers().instances();
                // SAFETY: the array is bound. An uploaded list's buffers hold these instances, and
                // its ranges are within their levels.
                unsafe {
                    if let Some([vertices, channels, targets]) = deformation_counts {
                        let first =
                            (batch.poses.start + piece.start - batch.instances.start) as i32;
                        device.uniform_4_i32(
                            self.pose.as_ref(),
                            first,
                            vertices,
                            channels,
                            targets,
                        );
                    }
                    if let Some(first) = &self.first_instance {
                        device.uniform_1_i32(Some(first), piece.start as i32);
                    }
                    geometry.draw(device, mode, indices.clone(), buffer, piece);
                    if self.unflushed_work >= budget {
                        self.unflushed_work = 0;
                        device.flush();
                    }
                }
            }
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
        self.pose = program.pose;
        self.first_instance = program.first_instance;
        let pipeline = Pipeline::new(&draw, variant.features, &self.setup, list);
        material_uniforms::set(device, program, &draw, &pipeline, list);
        for (map, texture) in draw.maps() {
            stats.bytes_uploaded += textures.bind(device, map, texture)?;
        }
        self.pipeline.change_to(device, pipeline);
        self.current = Some(draw);
        Ok(())
    }
}

impl Drop for BatchRenderer<'_> {
    fn drop(&mut self) {
        self.pipeline.change_to(&self.gpu.device, Pipeline::default());
    }
}

/// Whether the far side of a solid shows through its near side, and so must be drawn first.
fn shows_own_inside(batch: &Batch) -> bool {
    batch.state.blended
        && batch.material.alpha != AlphaMode::Add
        && batch.is_two_sided()
        && batch.mesh.is_closed()
}
