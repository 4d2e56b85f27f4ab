//! Filtering the instances of a mixed batch, whose few survivors cost llvmpipe far less as one stream
//! than all their vertices would if they were pulled.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use pleach_draw::Instance;
use pleach_mesh::Mesh;

use super::facing;
use super::samples::{LANES, Points, Samples, gather, lanes};
use super::stream::{Part, VertexStream};
use super::triangles::may_show;

/// The triangles of each instance's own mesh that may show, in order.
pub(crate) fn filter_mixed(
    samples: &Samples,
    meshes: &[Arc<Mesh>],
    instances: &[Instance],
    culls_clockwise: Option<bool>,
) -> VertexStream {
    let facing = facing(culls_clockwise);
    let mut kept = Vec::new();
    let mut ranges = Vec::with_capacity(meshes.len());
    let mut group = [Points::default(); 3];
    dispatch!(Level::new(), simd => for (mesh, instance) in meshes.iter().zip(instances) {
        let placement = samples.place(instance, mesh.bounds());
        let start = kept.len();
        for triangles in mesh.indices().as_chunks::<3>().0.chunks(LANES) {
            for (corner, points) in group.iter_mut().enumerate() {
                gather(points, mesh.positions(), triangles.iter().map(|triangle| triangle[corner]));
            }
            let [a, b, c] = &group;
            let corners =
                [placement.project(simd, a), placement.project(simd, b), placement.project(simd, c)];
            let mask = may_show(simd, samples, corners, facing).to_bitmask() as u16;
            lanes(mask, triangles.len()).for_each(|lane| kept.extend(triangles[lane]));
        }
        ranges.push(start..kept.len());
    });
    let parts = meshes.iter().zip(instances).zip(ranges);
    let parts = parts.map(|((mesh, instance), range)| Part {
        mesh,
        scalar: &[],
        instance,
        indices: &kept[range],
    });
    VertexStream::new(&Vec::from_iter(parts))
}
