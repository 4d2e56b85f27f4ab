//! A line round the selection's silhouette, which marks it while leaving its colours as they are.

use egui::{Color32, ColorImage, Painter, Pos2, Rect, TextureHandle, TextureOptions, pos2};
use pleach_graph::{Occurrence, PathId, Revision, ViewState};
use pleach_math::{Camera, DVec3, HalfSpace, Transform};

use crate::cache::Cached;
use crate::projector::Projector;
use crate::widgets::theme;

/// Samples of the mask along one point of the picture. Averaging them smooths the line.
const SAMPLES: usize = 2;
/// The line's width, in samples.
const LINE_WIDTH: usize = 4;
/// More indices than this would take too long for a frame.
const MOST_INDICES: usize = 3 << 20;

#[derive(Default)]
pub(super) struct Silhouette(Cached<(PathId, Revision, Camera, Rect), TextureHandle>);

impl Silhouette {
    /// Whether a path's own content is small enough to trace.
    pub(super) fn fits(at: Occurrence<'_>) -> bool {
        at.meshes().map(|mesh| mesh.indices().len()).sum::<usize>() <= MOST_INDICES
    }

    /// Draws the line, over anything that is in front of the path.
    pub(super) fn show(
        &mut self,
        painter: &Painter,
        projector: &Projector,
        state: &ViewState,
        revision: Revision,
        at: Occurrence<'_>,
    ) {
        let Some(drawn) = state.as_drawn(at).filter(|_| at.meshes().next().is_some()) else {
            return;
        };
        let trace = || {
            // A skin may ignore its node's transform, and a billboard turns it.
            let world = if drawn == at.world() { at.posed_world() } else { drawn };
            let line = rasterize(at, &world, projector).border();
            painter.ctx().load_texture("silhouette", line, TextureOptions::LINEAR)
        };
        let line = self.0.get((at.id(), revision, projector.camera, projector.area), trace);
        let place = Rect::from_min_size(projector.area.min, line.resolution_vec2());
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        painter.image(line.id(), place, whole, theme::ACCENT);
    }
}

/// The samples that a path's triangles, lines and points cover.
fn rasterize(at: Occurrence<'_>, world: &Transform, projector: &Projector) -> Mask {
    let planes = Vec::from_iter(projector.clip_planes().chain(at.sections()));
    let to_sample = |point: DVec3| {
        Some(((projector.project(point)? - projector.area.min) * SAMPLES as f32).to_pos2())
    };
    let is_inside = |point: &DVec3| planes.iter().all(|plane| plane.distance(*point) >= 0.0);

    let mut mask = Mask::new(projector.area);
    let mut polygon = Vec::new();
    for (part, mesh) in at.meshes().enumerate() {
        let positions = at.posed_positions(part);
        let points = Vec::from_iter(positions.iter().map(|&position| world.point(position)));
        let samples =
            Vec::from_iter(points.iter().map(|&it| Some(it).filter(is_inside).and_then(to_sample)));
        for corners in mesh.indices().chunks_exact(mesh.topology().corners()) {
            polygon.clear();
            polygon.extend(corners.iter().filter_map(|&corner| samples[corner as usize]));
            if polygon.len() < corners.len() {
                let whole = corners.iter().map(|&corner| points[corner as usize]).collect();
                let clip = |rest: Vec<DVec3>, plane: &HalfSpace| plane.clip(&rest).collect();
                polygon.clear();
                polygon.extend(planes.iter().fold(whole, clip).into_iter().filter_map(to_sample));
            }
            mask.fill(&polygon);
        }
    }
    mask
}

fn edges<T: Copy>(polygon: &[T]) -> impl Iterator<Item = (T, T)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

/// Rows of samples, from the top.
#[derive(Clone)]
struct Mask {
    width: usize,
    height: usize,
    covered: Vec<bool>,
}

impl Mask {
    fn new(area: Rect) -> Self {
        let side = |points: f32| (points.ceil() as usize).max(1) * SAMPLES;
        let width = side(area.width());
        let height = side(area.height());
        Self { width, height, covered: vec![false; width * height] }
    }

    /// Covers every sample that a convex polygon touches, so that lines and points count too.
    fn fill(&mut self, polygon: &[Pos2]) {
        let bounds = Rect::from_points(polygon);
        for row in bounds.top() as usize..=(bounds.bottom() as usize).min(self.height - 1) {
            let strip = row as f32..=row as f32 + 1.0;
            let mut span = Rect::NOTHING;
            for (from, to) in edges(polygon) {
                if strip.contains(&from.y) {
                    span.extend_with(from);
                }
                for y in [*strip.start(), *strip.end()] {
                    if (from.y < y) != (to.y < y) {
                        span.extend_with(from.lerp(to, (y - from.y) / (to.y - from.y)));
                    }
                }
            }
            self.fill_span(row, span.left() as usize, (span.right() + 1.0) as usize);
        }
    }

    fn fill_span(&mut self, row: usize, start: usize, end: usize) {
        let row = self.covered.chunks_exact_mut(self.width).nth(row);
        if let Some(span) = row.and_then(|row| row.get_mut(start..end.min(self.width))) {
            span.fill(true);
        }
    }

    /// The mask, dilated by a disc as wide as the line.
    fn dilated(&self) -> Self {
        let mut dilated = self.clone();
        for (row, samples) in self.covered.chunks_exact(self.width).enumerate() {
            let mut start = 0;
            for run in samples.chunk_by(bool::eq) {
                let end = start + run.len();
                for near in (row.saturating_sub(LINE_WIDTH)..=row + LINE_WIDTH).filter(|_| run[0]) {
                    let reach = (LINE_WIDTH.pow(2) + 1 - near.abs_diff(row).pow(2)).isqrt();
                    dilated.fill_span(near, start.saturating_sub(reach), end + reach);
                }
                start = end;
            }
        }
        dilated
    }

    /// White just outside what is covered, and clear elsewhere, with a texel for each point.
    fn border(&self) -> ColorImage {
        let size = [self.width / SAMPLES, self.height / SAMPLES];
        let mut counts = vec![0; size[0] * size[1]];
        for (index, (&near, &inside)) in
            self.dilated().covered.iter().zip(&self.covered).enumerate()
        {
            if near && !inside {
                counts[index / self.width / SAMPLES * size[0] + index % self.width / SAMPLES] += 1;
            }
        }
        let texel = |count: usize| {
            let alpha = (count * 255 / SAMPLES.pow(2)) as u8;
            Color32::from_rgba_premultiplied(alpha, alpha, alpha, alpha)
        };
        ColorImage::new(size, counts.into_iter().map(texel).collect())
    }
}
