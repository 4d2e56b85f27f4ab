//! From triangulated [`Geometry`] to meshes, which have one index for all of a vertex's attributes.

use std::ops::Range;

use pleach_math::{Angle, Color, Vec3};
use pleach_mesh::{IntoMesh, Mesh, MeshBuilder, MeshError, Topology};

use super::geometry::{Corner, Geometry, NONE, PartKey, Run, Smoothing, Twin};
use crate::corners::{Indices, Vertices};

/// Computes normals for the triangles that lack any. That comes before the cut into meshes, so that
/// a change of material leaves no seam.
pub(super) fn complete_normals(geometry: &mut Geometry, crease: Angle) -> Result<(), MeshError> {
    let mut vertices = Vertices::new(geometry.positions.len());
    // The normals of twins would cancel, so the second ones are a surface of their own.
    let surface =
        |run: &Run| (run.key.topology, run.key.object, run.smoothing, run.twin == Twin::Second);
    for ((topology, _, smoothing, _), runs) in geometry.group_runs(surface) {
        if topology != Topology::Triangles {
            continue;
        }
        let Geometry { positions, normals, corners, .. } = geometry;
        let triangles = runs.into_iter().flat_map(|(_, span)| span.step_by(3));
        let is_bare = |&at: &usize| corners[at..at + 3].iter().any(|corner| corner.normal == NONE);
        let bare: Vec<usize> = triangles.filter(is_bare).collect();
        let bare_corners = || bare.iter().flat_map(|&at| at..at + 3);
        let indices = vertices.number(bare_corners().map(|at| Corner::at(corners[at].position)));
        let mesh = MeshBuilder::triangles(vertices.column(positions, |it| it.position));
        let mesh = match smoothing {
            Smoothing::Crease => mesh.crease(crease),
            Smoothing::Flat => mesh.flat(),
            Smoothing::Group(_) => mesh.smooth(),
        };
        let mesh = mesh.indices(indices).into_mesh()?;
        let first = normals.len() as u32;
        normals.extend(mesh.normals());
        bare_corners()
            .zip(mesh.indices())
            .for_each(|(at, index)| corners[at].normal = first + index);
    }
    Ok(())
}

/// A mesh for each part, or two where only some of its faces have twins.
pub(super) fn build(geometry: Geometry) -> Result<Vec<(PartKey, Mesh)>, MeshError> {
    let colors = linear_colors(&geometry);
    let mut vertices = Vertices::new(geometry.positions.len());
    let mut meshes = Vec::new();
    for (key, runs) in geometry.group_runs(|run| run.key) {
        let mut mesh = |runs: &[(Twin, Range<usize>)], two_sided: bool| {
            let corners = runs.iter().flat_map(|(_, span)| &geometry.corners[span.clone()]);
            let indices = vertices.number(corners.copied());
            let positions = vertices.column(&geometry.positions, |it| it.position);
            let mesh = match key.topology {
                Topology::Triangles => MeshBuilder::triangles(positions).two_sided(two_sided),
                Topology::Lines => MeshBuilder::lines(positions),
                Topology::Points => MeshBuilder::points(positions),
            };
            mesh.indices(indices)
                .colors(vertices.column(&colors, |it| it.position))
                .uvs(vertices.column(&geometry.uvs, |it| it.uv))
                .normals(vertices.column(&geometry.normals, |it| it.normal))
                .into_mesh()
        };
        // Scans are open and winding is often careless, so backs are drawn, unless a twin is there.
        let (single, twins): (Vec<_>, Vec<_>) =
            runs.iter().cloned().partition(|it| it.0 == Twin::None);
        let whole = mesh(&runs, !single.is_empty())?;
        // A solid that only touches another must stay whole, and its inside is not seen.
        if single.is_empty() || twins.is_empty() || whole.is_closed() {
            meshes.push((key, whole));
        } else {
            meshes.push((key, mesh(&single, true)?));
            meshes.push((key, mesh(&twins, false)?));
        }
    }
    Ok(meshes)
}

/// A colour for every position, or for none.
fn linear_colors(geometry: &Geometry) -> Vec<Color> {
    let in_bytes = geometry.colors.iter().flatten().any(|color| color.max_element() >= 2.0);
    let full = if in_bytes { 255.0 } else { 1.0 };
    let linear = |color: Vec3| {
        let [r, g, b] = (color / full).clamp(Vec3::ZERO, Vec3::ONE).to_array();
        Color::srgb(r, g, b)
    };
    let mut colors: Vec<_> =
        geometry.colors.iter().map(|own| own.map_or(Color::WHITE, linear)).collect();
    if geometry.has_colors() {
        colors.resize(geometry.positions.len(), Color::WHITE);
    }
    colors
}

impl Indices for Corner {
    #[inline]
    fn position(&self) -> u32 {
        self.position
    }
}
