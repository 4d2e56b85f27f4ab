//! The draws whose vertex stage pulls its vertices from a texture: mixed batches, and strokes.

use std::ops::Range;

use glow::HasContext;
use pleach_draw::Batch;
use pleach_mesh::Topology;

use super::calls::Calls;
use super::{BatchRenderer, DRAW_WORK};
use crate::GlError;
use crate::draw::Gpu;
use crate::draw::layer::{Draw, Layer};
use crate::draw::slice::Piece;
use crate::resources::{GeometryKind, MOST_STROKES, Pattern, Slot, VertexLayout, VertexSource};

/// The most meshes that are placed in the pool at once, so that any GL's largest holds them.
const MOST_MIXED: usize = 4096;

impl<'a> BatchRenderer<'a> {
    /// Draws instances that each have a mesh of their own.
    pub(super) fn draw_mixed(&mut self, draw: Draw<'a>, piece: Piece) -> Result<(), GlError> {
        // An instance that slices share is drawn whole by the last of them.
        let is_last = piece.clip(std::iter::once(0..1), 1).next().is_some();
        let instances = piece.instances.start..if is_last {
            piece.instances.end
        } else {
            piece.instances.start
        };
        let list = self.uploaded.list();
        let batch = draw.batch;
        let meshes = &list.meshes[batch.meshes.clone()][instances.start - batch.instances.start..];
        let meshes = &meshes[..instances.len()];
        if let Some(samples) = self.samples_for_mixed(&draw) {
            return self.draw_mixed_filtered(draw, samples, meshes, &list.instances[instances]);
        }
        let mut slots = std::mem::take(&mut self.gpu.slots);
        let mut first = instances.start;
        for meshes in meshes.chunks(MOST_MIXED) {
            let Gpu { device, pool, stats, host, .. } = &mut *self.gpu;
            let mut draw = draw;
            draw.mesh.faceted =
                pool.place(device, meshes, &mut slots, &mut stats.bytes_uploaded)?;
            draw.mesh.faceted &= !host.first_vertex_provokes;
            self.prepare(draw)?;
            self.set_packing(&draw, 0);
            let mut rest = &slots[..];
            while !rest.is_empty() {
                let (run, others) = rest.split_at(run_length(rest));
                self.draw_slots(&draw, run, first)?;
                first += run.len();
                rest = others;
            }
        }
        self.gpu.slots = slots;
        Ok(())
    }

    /// One draw, of the instances from `first` on.
    fn draw_slots(&mut self, draw: &Draw, slots: &[Slot], first: usize) -> Result<(), GlError> {
        let longest = slots.iter().map(|slot| slot.count as usize).max().unwrap_or(0);
        let has_tips = draw.has_tips(self.uploaded.list());
        let triangles = match draw.mesh.topology {
            Topology::Triangles => 1,
            Topology::Lines => Pattern::strokes(1, has_tips).len() / 3,
            Topology::Points => 0,
        };
        let stats = &mut self.gpu.stats;
        stats.draws += 1;
        stats.instances += slots.len();
        stats.triangles += triangles * slots.iter().map(|slot| slot.count as usize).sum::<usize>();
        let buffer = self.uploaded.buffers().instances();
        let uniforms = self.instance_uniforms(draw.batch);
        let Gpu { device, patterns, .. } = &mut *self.gpu;
        self.vertex_array = None;
        let pattern = patterns.bind(device, true)?;
        let mut calls = Calls::new(first..first + slots.len(), triangles * longest);
        while let Some(call) = calls.next(device, &mut self.backlog) {
            uniforms.set(device, call.start);
            pattern.set_slots(device, &slots[call.start - first..call.end - first])?;
            // Slots start from 0 in each call, so the call cannot have a base instance.
            pattern.geometry.point_at(device, buffer, call.start);
            let count = call.len() as i32;
            // SAFETY: an uploaded list's buffers hold these instances, each has its slot, and the
            // pattern has these indices.
            unsafe {
                match draw.geometry_kind() {
                    GeometryKind::Strokes => {
                        let indices = Pattern::strokes(longest.min(MOST_STROKES), has_tips);
                        let [length, offset] =
                            [indices.len(), 2 * indices.start].map(|it| it as i32);
                        device.draw_elements_instanced(
                            glow::TRIANGLES,
                            length,
                            glow::UNSIGNED_SHORT,
                            offset,
                            count,
                        );
                    }
                    GeometryKind::Points => {
                        device.draw_arrays_instanced(glow::POINTS, 0, longest as i32, count)
                    }
                    _ => {
                        device.draw_arrays_instanced(glow::TRIANGLES, 0, 3 * longest as i32, count)
                    }
                }
            }
        }
        Ok(())
    }

    /// Draws a mesh's lines, its edges or the outline of its cap. The state is set for `draw`.
    pub(super) fn draw_strokes(&mut self, draw: &Draw, piece: Piece) -> Result<(), GlError> {
        let list = self.uploaded.list();
        let Batch { mesh, detail, .. } = draw.batch;
        let Gpu { device, meshes, stats, .. } = &mut *self.gpu;
        stats.instances += piece.instances.len();
        let strokes = meshes.get(mesh).strokes(draw.scalar_index());
        let uploaded = &mut stats.bytes_uploaded;
        let (start, whole, chosen) = if let Layer::Edges | Layer::Silhouettes = draw.layer {
            let edges =
                strokes.edges(device, mesh, draw.least_bend(), draw.is_posed(), uploaded)?;
            (edges.packed.bind(device), Some(edges.bending(draw.bends())), &[][..])
        } else {
            let levels = detail.as_ref().map(|detail| &detail.levels);
            let start = strokes.primitives(device, mesh, levels, uploaded)?.bind(device);
            match detail {
                Some(detail) => (start, None, &list.index_ranges[detail.ranges.clone()]),
                None => (start, Some(0..mesh.primitive_count()), &[][..]),
            }
        };
        let stroke = |index: u32| index as usize / mesh.topology().corners();
        let runs = chosen.iter().map(|run| stroke(run.start)..stroke(run.end)).chain(whole);
        piece.clip(runs, 1).try_for_each(|run| {
            self.draw_stroke_run(draw, start + run.start..start + run.end, &piece.instances)
        })
    }

    fn draw_stroke_run(
        &mut self,
        draw: &Draw,
        texels: Range<usize>,
        instances: &Range<usize>,
    ) -> Result<(), GlError> {
        let has_tips = draw.has_tips(self.uploaded.list());
        let buffer = self.uploaded.buffers().instances();
        let uniforms = self.instance_uniforms(draw.batch);
        self.gpu.stats.draws += 1;
        self.vertex_array = None;
        for first in texels.clone().step_by(MOST_STROKES) {
            self.set_packing(draw, first);
            let Gpu { device, patterns, stats, .. } = &mut *self.gpu;
            let geometry = &patterns.bind(device, false)?.geometry;
            let indices = Pattern::strokes(MOST_STROKES.min(texels.end - first), has_tips);
            stats.triangles += instances.len() * indices.len() / 3;
            let mut calls = Calls::new(instances.clone(), indices.len() / 3);
            while let Some(call) = calls.next(device, &mut self.backlog) {
                uniforms.set(device, call.start);
                // SAFETY: the pattern is bound and has these indices, and an uploaded list's buffers
                // hold these instances.
                unsafe { geometry.draw(device, glow::TRIANGLES, indices.clone(), buffer, call) };
            }
        }
        Ok(())
    }

    /// `pl_packing` in `pull.glsl`.
    fn set_packing(&self, draw: &Draw, first: usize) {
        let source = VertexSource::new(&draw.batch.mesh, draw.scalar_index());
        let VertexLayout { color, tangent, stride } = source.layout();
        let packing = [color, tangent, stride, first as u32].map(|number| number as i32);
        // SAFETY: GL reads the slice within its length.
        unsafe { self.gpu.device.uniform_4_i32_slice(self.packing.as_ref(), &packing) };
    }
}

/// How many of the slots share the next draw. Each instance takes as long as the largest, so it ends
/// where the waste would cost more than the work and another draw.
fn run_length(slots: &[Slot]) -> usize {
    let mut longest = 0;
    let mut used = 0;
    let is_worthwhile = |&(index, slot): &(usize, &Slot)| {
        longest = longest.max(slot.count as usize);
        used += slot.count as usize;
        longest * (index + 1) <= 2 * used + 8 * DRAW_WORK
    };
    slots.iter().enumerate().take_while(is_worthwhile).count()
}
