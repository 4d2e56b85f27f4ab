//! Drawing a list's batches on the bound canvas, with as few GL calls as they allow.

use std::ops::Range;
use std::sync::Arc;

use glow::HasContext;
use pleach_draw::{AlphaMode, Batch, DrawList, Fill, LightKind};
use pleach_mesh::{Mesh, Topology};

use super::look::{Encoding, Layer, Look};
use super::pipeline::{Output, Pipeline};
use super::{Caps, Projection, physical};
use crate::device::Device;
use crate::resources::{Buffers, Form, Meshes, Textures};
use crate::shaders::{Feature, Programs, Variant};
use crate::{GlError, RenderStats};

/// llvmpipe starts to rasterise only at a flush. One after about this many triangles' worth of work
/// lets its threads fill one piece of the picture while it shades the vertices of the next.
const LLVMPIPE_WORK: usize = 70_000;

/// A draw call costs llvmpipe about as much as this many triangles.
const DRAW_WORK: usize = 60;

/// What batches draw with, kept until the scene lets go of it.
#[derive(Default)]
pub(crate) struct Caches {
    meshes: Meshes,
    textures: Textures,
    programs: Programs,
}

impl Caches {
    pub(crate) fn release_unused(&mut self) {
        self.meshes.release_unused();
        self.textures.release_unused();
        self.programs.release_unused();
    }
}

pub(crate) struct Pass<'a> {
    device: &'a Arc<Device>,
    caches: &'a mut Caches,
    list: &'a DrawList,
    caps: &'a Caps,
    instances: glow::Buffer,
    unlit: Variant,
    lit: Variant,
    /// GL's default, which a host may have changed and glow cannot change back.
    last_vertex_provokes: bool,
    /// Whether opaque layers encode their own colour.
    encodes: bool,
    look: Option<Look<'a>>,
    pipeline: Pipeline,
    program: Option<glow::Program>,
    pose: Option<glow::UniformLocation>,
    first_instance: Option<glow::UniformLocation>,
    array: Option<glow::VertexArray>,
    unflushed_work: usize,
    stats: RenderStats,
}

impl<'a> Pass<'a> {
    /// # Safety
    /// `buffers` hold the list's instances and then the caps' squares, and every batch's range
    /// lies within the list's.
    pub(crate) unsafe fn new(
        device: &'a Arc<Device>,
        caches: &'a mut Caches,
        list: &'a DrawList,
        projection: &Projection,
        caps: &'a Caps,
        buffers: &Buffers,
    ) -> Self {
        buffers.bind(device);
        let unlit =
            Variant::default().with(Feature::WritesDepth, projection.written_depth.is_some());
        let any_local =
            list.lights.iter().any(|placed| placed.light.kind != LightKind::Directional);
        let provoking = match device.is_es {
            true => glow::LAST_VERTEX_CONVENTION,
            // SAFETY: the parameter is one number.
            false => unsafe { device.get_parameter_i32(glow::PROVOKING_VERTEX) as u32 },
        };
        Self {
            device,
            caches,
            list,
            caps,
            instances: buffers.instances.name(),
            unlit,
            lit: unlit
                .with_lights(list.lights.len())
                .with(Feature::LocalLights, any_local)
                .with(Feature::Shadows, !list.shadows.is_empty()),
            last_vertex_provokes: provoking == glow::LAST_VERTEX_CONVENTION,
            encodes: false,
            look: None,
            pipeline: Pipeline::default(),
            program: None,
            pose: None,
            first_instance: None,
            array: None,
            unflushed_work: 0,
            stats: RenderStats::default(),
        }
    }

    /// Draws on a canvas that has just been begun.
    pub(crate) fn paint(self) -> Result<RenderStats, GlError> {
        let encodes = self.device.encodes_in_shaders();
        Self { encodes, pipeline: Pipeline { encoded: encodes, ..self.pipeline }, ..self }.run()
    }

    /// Draws every batch that can be drawn, and gives the first error if one could not.
    fn run(mut self) -> Result<RenderStats, GlError> {
        let mut outcome = Ok(());
        let mut cuts = 0..0;
        for (index, batch) in self.list.batches.iter().enumerate() {
            let own = self.caps.cuts[cuts.end..].iter().take_while(|cut| cut.batch == index);
            cuts = cuts.end..cuts.end + own.count();
            outcome = outcome.and(self.batch(batch, cuts.clone()));
        }
        self.pipeline.change_to(self.device, Pipeline::default());
        outcome.map(|()| self.stats)
    }

    /// As [`run`](Self::run), with each fragment's instance and distance in place of its colour.
    pub(crate) fn survey(self) -> Result<RenderStats, GlError> {
        let unlit = self.unlit.with(Feature::Surveyed, true);
        // A user's shader may work its alpha out from the lights.
        let lit = unlit.with_lights(self.list.lights.len()).with(Feature::LocalLights, true);
        Self { unlit, lit, ..self }.run()
    }

    /// As [`run`](Self::run), for the casters of a shadow map.
    pub(super) fn cast(mut self) -> Result<RenderStats, GlError> {
        let mut outcome = Ok(());
        for batch in &self.list.batches {
            let all = batch.instances.clone();
            outcome = outcome.and(self.layer(batch, &batch.mesh, Layer::Shadow, all));
        }
        self.pipeline.change_to(self.device, Pipeline::default());
        outcome.map(|()| self.stats)
    }

    fn batch(&mut self, batch: &'a Batch, cuts: Range<usize>) -> Result<(), GlError> {
        if self.unlit.has(Feature::Surveyed) && batch.material.alpha == AlphaMode::Add {
            return Ok(());
        }
        let (mesh, all) = (&batch.mesh, || batch.instances.clone());
        let fill =
            if mesh.topology() == Topology::Triangles { batch.state.fill } else { Fill::Faces };
        if fill != Fill::Wireframe && shows_own_inside(batch) {
            for instance in all() {
                self.layer(batch, mesh, Layer::Without(glow::FRONT), instance..instance + 1)?;
                self.layer(batch, mesh, Layer::Without(glow::BACK), instance..instance + 1)?;
            }
        } else if fill != Fill::Wireframe {
            self.layer(batch, mesh, Layer::Whole, all())?;
        }
        for cut in cuts {
            self.cap(batch, cut)?;
        }
        if fill != Fill::Faces {
            self.layer(batch, mesh, Layer::Edges, all())?;
        }
        Ok(())
    }

    /// Beyond a point inside a solid, a ray leaves once more than it enters. So counting the faces
    /// beyond the plane marks the cap. Counting them down again is cheaper than a clear.
    fn cap(&mut self, batch: &'a Batch, cut: usize) -> Result<(), GlError> {
        let (caps, square) = (self.caps, self.list.instances.len() + cut);
        let (plane, instance) = (caps.cuts[cut].plane, caps.cuts[cut].instance);
        self.layer(
            batch,
            &batch.mesh,
            Layer::Inside { plane, undo: false },
            instance..instance + 1,
        )?;
        let capped = self.layer(batch, &caps.square, Layer::Cap { plane }, square..square + 1);
        self.layer(
            batch,
            &batch.mesh,
            Layer::Inside { plane, undo: true },
            instance..instance + 1,
        )?;
        capped
    }

    fn layer(
        &mut self,
        batch: &'a Batch,
        mesh: &Arc<Mesh>,
        layer: Layer,
        mut instances: Range<usize>,
    ) -> Result<(), GlError> {
        let (device, mut traits) = (self.device, self.caches.meshes.get(mesh).traits);
        traits.faceted &= self.last_vertex_provokes;
        let encoding = self.encoding(mesh.triangle_count() * instances.len());
        let look = Look::new(batch, traits, layer, encoding);
        if !self.look.is_some_and(|current| current.is_like(&look)) {
            self.set_look(look)?;
        }
        let uploaded = &mut self.stats.bytes_uploaded;
        let bound = self.array.take();
        let known = self.caches.meshes.get(mesh);
        let shapes = look.is_posed().then(|| known.shapes(device, mesh, uploaded)).transpose()?;
        let counts = shapes.inspect(|shapes| shapes.bind(device)).map(|shapes| shapes.counts);
        let geometry = known.geometry(device, mesh, look.form(), uploaded)?;
        self.array = Some(geometry.array.name());
        if bound != self.array {
            // SAFETY: see `Device`.
            unsafe { device.bind_vertex_array(self.array) };
        }
        let (mode, indices) = match look.form() {
            Form::Points => (glow::POINTS, geometry.index_count),
            Form::Strokes { .. } if !look.has_tips(self.list) => {
                (glow::TRIANGLES, geometry.index_count / 2)
            }
            _ => (glow::TRIANGLES, geometry.index_count),
        };
        let triangles = if mode == glow::TRIANGLES { indices / 3 } else { 0 };
        self.stats.draws += 1;
        self.stats.instances += instances.len();
        self.stats.triangles += instances.len() * triangles;

        let budget = if device.is_llvmpipe { LLVMPIPE_WORK } else { usize::MAX };
        while !instances.is_empty() && indices > 0 {
            let room = (budget - self.unflushed_work).div_ceil(triangles.max(1));
            let piece = instances.start..instances.start + room.min(instances.len());
            instances.start = piece.end;
            self.unflushed_work += DRAW_WORK + piece.len() * triangles;
            // SAFETY: the array is bound, and `new` was promised that the instances are there.
            unsafe {
                if let Some([vertices, channels, targets]) = counts {
                    let first = (batch.poses.start + piece.start - batch.instances.start) as i32;
                    device.uniform_4_i32(self.pose.as_ref(), first, vertices, channels, targets);
                }
                if let Some(first) = &self.first_instance {
                    device.uniform_1_i32(Some(first), piece.start as i32);
                }
                geometry.draw(device, mode, indices, self.instances, piece);
                if self.unflushed_work >= budget {
                    self.unflushed_work = 0;
                    device.flush();
                }
            }
        }
        Ok(())
    }

    fn encoding(&self, triangles: usize) -> Encoding {
        match self.encodes {
            false => Encoding::Gl,
            true if triangles < self.list.size.element_product() as usize / 2 => Encoding::Earliest,
            true => Encoding::Fragment,
        }
    }

    fn set_look(&mut self, look: Look<'a>) -> Result<(), GlError> {
        let (device, list) = (self.device, self.list);
        self.look = None;
        let ignores_headlight = list.environment.is_sole_light && look.physical().is_some();
        let variant =
            look.variant(self.unlit, if ignores_headlight { self.unlit } else { self.lit });
        let program = self.caches.programs.get(device, variant, look.shader())?;
        if self.program.replace(program.name()) != self.program {
            // SAFETY: see `Device`.
            unsafe { device.use_program(self.program) };
        }
        program.set(device, look.style(list), &look.sections(list), look.shader());
        (self.pose, self.first_instance) = (program.pose, program.first_instance);
        if let Some(own) = look.physical() {
            program.set_physical(device, &physical::constants(own, &list.environment));
        }
        for (unit, texture) in look.textures() {
            self.stats.bytes_uploaded += self.caches.textures.bind(device, unit, texture)?;
        }
        let mut pipeline =
            Pipeline { encoded: variant.has(Feature::Encoded), ..look.pipeline(list) };
        if variant.has(Feature::Surveyed) && pipeline.output == Output::Blend {
            pipeline.output = Output::Opaque;
        }
        self.pipeline.change_to(device, pipeline);
        self.look = Some(look);
        Ok(())
    }
}

/// Whether the far side of a solid shows through its near side, and so must be drawn first.
fn shows_own_inside(batch: &Batch) -> bool {
    batch.state.blended
        && batch.material.alpha != AlphaMode::Add
        && (batch.material.two_sided || batch.mesh.is_two_sided())
        && batch.mesh.is_closed()
}
