//! Drawing what the [primitive filter](crate::draw::filter) leaves of a layer.

use std::sync::Arc;

use glow::HasContext;
use pleach_draw::{Batch, Instance};
use pleach_mesh::{Mesh, Topology};

use super::{BatchRenderer, DRAW_WORK};
use crate::GlError;
use crate::draw::Gpu;
use crate::draw::filter::{
    Filter, PointStyle, Samples, Survivors, filter_mixed, is_worth_filtering,
};
use crate::draw::layer::{Draw, Layer};
use crate::draw::slice::Piece;
use crate::resources::{GeometryKind, MeshTraits, scalar_values};
use crate::shaders::Features;

/// The shader makes wider points round.
const WIDEST_SQUARE: f32 = 2.0;

/// The stream of this many instances of a mixed batch stays in the cache.
const MOST_STREAMED: usize = 512;

/// Those with which fragments know their instance: `INSTANCE_VARYING` in `common.glsl`.
const NUMBERS_INSTANCES: Features = Features::ID_BUFFER
    .union(Features::FRAGMENT_LISTS)
    .union(Features::PEELS)
    .union(Features::PEELED)
    .union(Features::BEHIND_PEELED);

impl<'a> BatchRenderer<'a> {
    /// The samples to filter a layer against, if it is to be filtered. Each of its instances has
    /// this many indices.
    #[inline]
    pub(super) fn samples_for_filter(
        &self,
        batch: &Batch,
        layer: Layer,
        indices: usize,
    ) -> Option<Samples> {
        let device = &self.gpu.device;
        let is_filtered = device.driver.filters_primitives
            && is_worth_filtering(batch, indices)
            && layer != Layer::Edges
            && batch.poses.is_empty()
            && !batch.is_displaced();
        let bound = || Samples::bound(device, self.uploaded.projection);
        is_filtered.then(|| *self.samples.get_or_init(bound))?
    }

    /// The state is set for `draw`.
    pub(super) fn draw_filtered(
        &mut self,
        draw: &Draw,
        samples: Samples,
        piece: Piece,
    ) -> Result<(), GlError> {
        let list = self.uploaded.list();
        let Batch { mesh, detail, .. } = draw.batch;
        let own = 0..mesh.indices().len() as u32;
        let (indices, ranges) = match detail {
            None => (mesh.indices(), std::slice::from_ref(&own)),
            Some(detail) => (detail.levels.indices(), &list.index_ranges[detail.ranges.clone()]),
        };
        let corners = mesh.topology().corners();
        let runs = ranges.iter().map(|run| run.start as usize..run.end as usize);
        let runs = Vec::from_iter(piece.clip(runs, corners).filter_map(|run| indices.get(run)));
        let instances = piece.instances;
        let primitives =
            runs.iter().map(|run| run.len() / corners).sum::<usize>() * instances.len();
        let stats = &mut self.gpu.stats;
        stats.draws += runs.len();
        stats.instances += instances.len();
        stats.triangles += if draw.is_faces() { primitives } else { 0 };
        stats.filtered += primitives;

        let width = draw.line_width(list).max(1.0);
        let filter = Filter {
            samples,
            mesh,
            scalar: scalar_values(mesh, draw.scalar_index()),
            instances: &list.instances,
            culls_clockwise: self.culls_clockwise(),
            point_style: PointStyle {
                width,
                is_solid: width <= WIDEST_SQUARE && draw.batch.is_unbroken(),
            },
            merges: self.first_instance.is_none() && !draw.is_blended(),
        };
        filter.run(runs, instances, |survivors| self.draw_survivors(draw, survivors))
    }

    /// Likewise for a mixed batch. In a stream its instances have no numbers, which some passes need.
    pub(super) fn samples_for_mixed(&self, draw: &Draw) -> Option<Samples> {
        let device = &self.gpu.device;
        let is_filtered = device.driver.filters_primitives
            && draw.is_faces()
            && !draw.batch.is_displaced()
            && !self.setup.features.intersects(NUMBERS_INSTANCES);
        let bound = || Samples::bound(device, self.uploaded.projection);
        is_filtered.then(|| *self.samples.get_or_init(bound))?
    }

    /// Draws instances that each have one of `meshes`.
    pub(super) fn draw_mixed_filtered(
        &mut self,
        mut draw: Draw<'a>,
        samples: Samples,
        meshes: &[Arc<Mesh>],
        instances: &[Instance],
    ) -> Result<(), GlError> {
        draw.is_streamed = true;
        draw.mesh.faceted &= MeshTraits::are_faceted(meshes);
        self.prepare(draw)?;
        let culls_clockwise = self.culls_clockwise();
        let Gpu { device, stats, .. } = &mut *self.gpu;
        stats.draws += 1;
        stats.instances += instances.len();
        self.vertex_array = None;
        for (meshes, instances) in meshes.chunks(MOST_STREAMED).zip(instances.chunks(MOST_STREAMED))
        {
            let stream = filter_mixed(&samples, meshes, instances, culls_clockwise);
            stream.draw(device, glow::TRIANGLES)?;
            let triangles: usize = meshes.iter().map(|mesh| mesh.primitive_count()).sum();
            let survivors = stream.vertex_count / 3;
            stats.triangles += triangles;
            stats.filtered += triangles - survivors;
            self.backlog.add(device, DRAW_WORK + 2 * survivors);
        }
        Ok(())
    }

    fn culls_clockwise(&self) -> Option<bool> {
        self.pipeline.culled.map(|side| (side == glow::BACK) != self.pipeline.mirrored)
    }

    fn draw_survivors(&mut self, draw: &Draw, survivors: &Survivors) -> Result<(), GlError> {
        let mesh = &draw.batch.mesh;
        let Survivors { indices, parts, streams } = survivors;
        let Gpu { device, meshes, stats, .. } = &mut *self.gpu;
        let number = |instance: usize| {
            if let Some(first) = &self.first_instance {
                // SAFETY: see `Device`.
                unsafe { device.uniform_1_i32(Some(first), instance as i32) };
            }
        };
        self.vertex_array = None;
        if !parts.is_empty() {
            let uploaded = &mut stats.bytes_uploaded;
            let geometry = meshes.geometry(device, mesh, GeometryKind::Faces, None, uploaded)?;
            let buffer = self.uploaded.buffers().instances();
            // SAFETY: the filter has read the position at each of these indices, and an uploaded
            // list's buffers hold its instances.
            unsafe {
                device.bind_vertex_array(Some(geometry.array.name()));
                if let Some(index) = draw.scalar_index() {
                    *uploaded += geometry.point_at_scalar(device, mesh, index)?;
                }
                geometry.with_indices(device, indices, || {
                    for &(instance, ref part) in parts {
                        number(instance);
                        let own = instance..instance + 1;
                        geometry.draw(device, glow::TRIANGLES, part.clone(), buffer, own);
                    }
                })?;
            }
        }
        let mode = if mesh.topology() == Topology::Points { glow::POINTS } else { glow::TRIANGLES };
        for (instance, stream) in streams {
            number(*instance);
            stream.draw(device, mode)?;
        }

        let streamed: usize = streams.iter().map(|(_, stream)| stream.vertex_count).sum();
        let primitives = (indices.len() + streamed) / mesh.topology().corners();
        stats.filtered -= primitives;
        // Each survivor is rasterised, where half of a whole mesh is not.
        self.backlog.add(device, DRAW_WORK * (parts.len() + streams.len()) + 2 * primitives);
        Ok(())
    }
}
