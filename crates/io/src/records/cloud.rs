//! Vertices as a point cloud, in tiles that are small enough for `f32` to keep their digits.

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use pleach_graph::{Material, Node, Part};
use pleach_math::glam::I64Vec3;
use pleach_math::{Color, DVec3};
use pleach_mesh::{IntoMesh, MeshBuilder};

use super::{Attributes, Vertices};
use crate::Cause;
use crate::job::Job;
use crate::limits::{self, DECODED_BYTES};
use crate::origin::Origin;

/// A cloud that would have more is measured in units so small that their thousandths are noise.
const MOST_TILES: usize = 1024;
/// The bytes of a point's position, index and colour.
const POINT_BYTES: u64 = 32;

/// A node for each tile, placed in the file's own coordinates.
pub(crate) fn cloud(vertices: &Vertices, job: &mut Job) -> Result<Vec<Node>, Cause> {
    let count = vertices.count as u64;
    limits::at_most("points", count, pleach_mesh::Mesh::MAX_VERTICES as u64)?;
    DECODED_BYTES.check(count * POINT_BYTES, job.bytes_read())?;
    let is_finite = |&row: &u32| vertices.position(row as usize).as_vec3().is_finite();
    let rows = Vec::from_iter((0..count as u32).filter(is_finite));
    job.repaired(vertices.count - rows.len(), "point", "left out {} with no finite position");
    let Some(&first) = rows.first() else { return Ok(Vec::new()) };

    let mut origin = Origin::default();
    origin.measure(vertices.position(first as usize).into());
    let origin = origin.transform().translation;
    let tiles = tiles(vertices, &rows, origin).unwrap_or_else(|| vec![(origin, rows)]);
    let total = tiles.len() as f32;
    let mut nodes = Vec::new();
    for (center, rows) in tiles {
        job.advance(0.5..1.0, nodes.len() as f32 / total);
        nodes.push(tile(vertices, &rows, center, job)?);
    }
    Ok(nodes)
}

/// The centre and the rows of each tile, unless one tile will do or too many are needed.
fn tiles(vertices: &Vertices, rows: &[u32], origin: DVec3) -> Option<Vec<(DVec3, Vec<u32>)>> {
    let offset = |row: u32| vertices.position(row as usize) - origin;
    if rows.iter().all(|&row| offset(row).abs().max_element() <= Origin::FAR) {
        return None;
    }
    let side = 2.0 * Origin::FAR;
    let mut tiles = IndexMap::<I64Vec3, Vec<u32>, RandomState>::default();
    for &row in rows {
        tiles.entry((offset(row) / side).round().as_i64vec3()).or_default().push(row);
        if tiles.len() > MOST_TILES {
            return None;
        }
    }
    Some(tiles.into_iter().map(|(cell, rows)| (origin + cell.as_dvec3() * side, rows)).collect())
}

fn tile(vertices: &Vertices, rows: &[u32], center: DVec3, job: &mut Job) -> Result<Node, Cause> {
    let rows = rows.iter().map(|&row| row as usize);
    let attributes = &vertices.attributes;
    let drawn = || {
        let positions = rows.clone().map(|row| (vertices.position(row) - center).as_vec3());
        attributes.apply(MeshBuilder::points(positions), rows.clone())
    };
    let mut scalars = Vec::new();
    let (mut mesh, ()) = rayon::join(drawn, || attributes.add_scalars(&mut scalars, rows.clone()));
    Attributes::repair(&mut mesh, job);
    let mesh = mesh.custom_attributes(scalars).name(job.name).into_mesh()?;
    // A scan's colours have their light in them.
    let part = match attributes.has_colors() {
        true => Part::new(mesh, Material::unlit(Color::WHITE)),
        false => mesh.into(),
    };
    Ok(Node::parts([part]).translate(center))
}
