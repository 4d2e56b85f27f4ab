//! Drawing what the [primitive filter](crate::draw::filter) leaves of a layer.

use std::sync::Arc;

use glow::HasContext;
use pleach_draw::Batch;
use pleach_mesh::{Mesh, Topology};

use super::{BatchRenderer, DRAW_WORK};
use crate::GlError;
use crate::draw::Gpu;
use crate::draw::filter::{Filter, PointStyle, Samples, Survivors, is_worth_filtering};
use crate::draw::layer::{Draw, Layer};
use crate::draw::slice::Piece;
use crate::resources::{Geometry, GeometryKind, upload_points};

/// The shader makes wider points round.
const WIDEST_SQUARE: f32 = 2.0;

impl BatchRenderer<'_> {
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
            && is_worth_filtering(batch.mesh.topology(), indices)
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

        let culls_clockwise = |side| (side == glow::BACK) != self.pipeline.mirrored;
        let width = draw.line_width(list).max(1.0);
        let filter = Filter {
            samples,
            mesh,
            instances: &list.instances,
            culls_clockwise: self.pipeline.culled.map(culls_clockwise),
            point_style: PointStyle {
                width,
                is_solid: width <= WIDEST_SQUARE && draw.batch.is_unbroken(),
            },
        };
        filter.run(runs, instances, |survivors| {
            self.gpu.stats.filtered -= survivors.indices.len() / corners;
            self.draw_survivors(mesh, survivors)
        })
    }

    fn draw_survivors(
        &mut self,
        mesh: &Arc<Mesh>,
        Survivors { indices, parts }: &Survivors,
    ) -> Result<(), GlError> {
        let Gpu { device, meshes, stats, .. } = &mut *self.gpu;
        let buffer = self.uploaded.buffers().instances();
        let draw_parts = |geometry: &Geometry, mode| {
            for (instance, part) in parts {
                // SAFETY: the array is bound and has these indices, and an uploaded list's buffers
                // hold its instances.
                unsafe {
                    if let Some(first) = &self.first_instance {
                        device.uniform_1_i32(Some(first), *instance as i32);
                    }
                    geometry.draw(device, mode, part.clone(), buffer, *instance..instance + 1);
                }
            }
        };
        self.vertex_array = None;
        if mesh.topology() == Topology::Points {
            // A cloud shares no vertices, so GL need not keep a copy of it.
            draw_parts(&upload_points(device, mesh, indices)?, glow::POINTS);
        } else {
            let uploaded = &mut stats.bytes_uploaded;
            let geometry =
                meshes.get(mesh).geometry(device, mesh, GeometryKind::Faces, None, uploaded)?;
            // SAFETY: the filter has read the position at each of these indices.
            unsafe {
                device.bind_vertex_array(Some(geometry.array.name()));
                geometry.with_indices(device, indices, || draw_parts(geometry, glow::TRIANGLES))?;
            }
        }
        // Each survivor is rasterised, where half of a whole mesh is not.
        self.unflushed_work +=
            DRAW_WORK * parts.len() + 2 * indices.len() / mesh.topology().corners();
        if device.driver.flush_after.is_some_and(|budget| self.unflushed_work >= budget) {
            self.unflushed_work = 0;
            // SAFETY: see `Device`.
            unsafe { device.flush() };
        }
        Ok(())
    }
}
