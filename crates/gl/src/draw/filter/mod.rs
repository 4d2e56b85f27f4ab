//! Primitive filtering, for a software rasteriser: leaving out, before GL sees them, the triangles
//! and points that cannot change a sample.
//!
//! Most triangles of a real model face away or fall between the samples. A GPU throws those away in
//! hardware. llvmpipe spends some 50 ns on each, on one thread, and finding them here takes about 1.
//! Whatever rounding leaves in doubt is kept, so the picture is the same.

mod mixed;
mod points;
mod samples;
mod stream;
mod triangles;

use std::ops::Range;

pub(crate) use mixed::filter_mixed;
use pleach_draw::{Batch, Instance};
use pleach_mesh::{Mesh, Topology};
pub(crate) use points::PointStyle;
use rayon::prelude::*;
pub(crate) use samples::Samples;
use stream::{Part, VertexStream};

/// With fewer in each instance, filtering would cost more than it saves.
const FEWEST_TRIANGLES: usize = 96;
/// It saves more where they have been simplified, and so are about a pixel across.
const FEWEST_SIMPLIFIED: usize = 16;
const FEWEST_POINTS: usize = 4096;
/// An instance with fewer indices left than this is not worth a draw of its own.
const FEWEST_TO_DRAW: usize = 3 * 24;
/// The most indices of one instance in a job.
const JOB_INDICES: usize = 3 << 15;
/// The most indices of all its instances.
const JOB_WORK: usize = 3 << 16;
/// Jobs are done this many at a time, which bounds the memory that their results take.
const WAVE: usize = 32;
/// Fewer indices than this are done before another thread could wake.
const THREADED_WORK: usize = 3 << 17;

/// What may be left out of one draw.
pub(crate) struct Filter<'a> {
    pub samples: Samples,
    pub mesh: &'a Mesh,
    /// The values of the scalar that is drawn, if one is.
    pub scalar: &'a [f32],
    /// All the list's.
    pub instances: &'a [Instance],
    /// Which winding GL culls, if either.
    pub culls_clockwise: Option<bool>,
    pub point_style: PointStyle,
    /// Whether instances may share a draw, where they lose their numbers and their order.
    pub merges: bool,
}

/// Some of the primitives that may show.
#[derive(Default)]
pub(crate) struct Survivors {
    pub indices: Vec<u32>,
    /// Instances, each with its range of the indices.
    pub parts: Vec<(usize, Range<usize>)>,
    /// The rest, each with the number of its first instance.
    pub streams: Vec<(usize, VertexStream)>,
}

struct Job<'a> {
    indices: &'a [u32],
    instances: Range<usize>,
}

/// Whether filtering pays for instances that each have this many indices.
pub(crate) fn is_worth_filtering(batch: &Batch, indices: usize) -> bool {
    let is_simplified = || batch.detail.as_ref().is_some_and(|detail| !detail.is_exact);
    match batch.mesh.topology() {
        Topology::Triangles if is_simplified() => indices >= 3 * FEWEST_SIMPLIFIED,
        Topology::Triangles => indices >= 3 * FEWEST_TRIANGLES,
        Topology::Points => indices >= FEWEST_POINTS,
        Topology::Lines => false,
    }
}

/// As [`triangles::filter`] takes it.
fn facing(culls_clockwise: Option<bool>) -> f32 {
    culls_clockwise.map_or(0.0, |does| if does { 1.0 } else { -1.0 })
}

impl Filter<'_> {
    /// Filters each run of the mesh's indices for each of `instances`, and hands on what is left, a
    /// part at a time.
    pub(crate) fn run<E>(
        &self,
        runs: Vec<&[u32]>,
        instances: Range<usize>,
        mut draw: impl FnMut(&Survivors) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut jobs = Vec::new();
        for indices in runs.into_iter().flat_map(|run| run.chunks(JOB_INDICES)) {
            let most = JOB_WORK / indices.len();
            let job =
                |first: usize| Job { indices, instances: first..instances.end.min(first + most) };
            jobs.extend(instances.clone().step_by(most).map(job));
        }
        for wave in jobs.chunks(WAVE) {
            let work: usize = wave.iter().map(|job| job.indices.len() * job.instances.len()).sum();
            let results: Vec<_> = match wave.len() > 1 && work >= THREADED_WORK {
                true => wave.par_iter().map(|job| self.filter(job)).collect(),
                false => wave.iter().map(|job| self.filter(job)).collect(),
            };
            results.iter().try_for_each(&mut draw)?;
        }
        Ok(())
    }

    fn filter(&self, Job { indices, instances }: &Job) -> Survivors {
        let samples = &self.samples;
        let positions = self.mesh.positions();
        let place = |instance| samples.place(instance, self.mesh.bounds());
        let placements: Vec<_> = self.instances[instances.clone()].iter().map(place).collect();
        let is_cloud = self.mesh.topology() == Topology::Points;
        let kept = if is_cloud {
            let each = |own| points::filter(samples, positions, indices, own, self.point_style);
            placements.iter().map(each).collect()
        } else {
            triangles::filter(
                samples,
                positions,
                indices,
                &placements,
                facing(self.culls_clockwise),
            )
        };
        let mut survivors = Survivors::default();
        let mut merged = Vec::new();
        for (instance, own) in instances.clone().zip(&kept).filter(|(_, own)| !own.is_empty()) {
            let placed = &self.instances[instance];
            let part =
                Part { mesh: self.mesh, scalar: self.scalar, instance: placed, indices: own };
            if is_cloud {
                survivors.streams.push((instance, VertexStream::new(&[part])));
            } else if self.merges && own.len() < FEWEST_TO_DRAW && instances.len() > 1 {
                merged.push(part);
            } else {
                let start = survivors.indices.len();
                survivors.indices.extend(own);
                survivors.parts.push((instance, start..survivors.indices.len()));
            }
        }
        if !merged.is_empty() {
            survivors.streams.push((instances.start, VertexStream::new(&merged)));
        }
        survivors
    }
}
