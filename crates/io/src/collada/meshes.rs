//! A document's geometries as meshes, made in parallel.

use foldhash::HashMap;
use pleach_math::{Angle, Color, DVec3, Vec2};
use pleach_mesh::{IntoMesh, Mesh, MeshBuilder, Topology};
use rayon::prelude::*;

use super::library::{Address, Library, address};
use super::primitives::{Corner, Primitive};
use super::sources::{Arrays, Source};
use crate::Cause;
use crate::corners::Vertices;
use crate::job::Job;
use crate::origin::Origin;
use crate::xml::Element;

#[derive(Default)]
pub(super) struct Geometry<'a> {
    /// Each with the symbol that an instance binds a material to.
    pub meshes: Vec<(Mesh, Option<&'a str>)>,
    /// What their positions are measured from.
    pub origin: Origin,
    bad_attributes: usize,
}

/// By the address of each `geometry` that is a mesh.
pub(super) type Geometries<'a> = HashMap<Address, Geometry<'a>>;

pub(super) fn read<'a>(library: &Library<'a>, job: &mut Job) -> Result<Geometries<'a>, Cause> {
    let (geometries, meshes): (Vec<_>, Vec<_>) =
        library.all("geometry").filter_map(|it| Some((address(it), it.child("mesh")?))).unzip();
    if meshes.iter().flat_map(|mesh| &mesh.children).any(|list| list.child("ph").is_some()) {
        job.ignore("each hole in a polygon");
    }
    let arrays = Arrays::parse(&meshes)?;
    let crease = job.crease;
    let read: Vec<_> =
        meshes.par_iter().map(|mesh| geometry(mesh, &arrays, library, crease)).collect();
    let read = read.into_iter().collect::<Result<Vec<_>, _>>()?;
    let bad = read.iter().map(|geometry| geometry.bad_attributes).sum();
    job.repaired(bad, "list", "left out {} of normals, UVs or colours that stopped short");
    Ok(geometries.into_iter().zip(read).collect())
}

fn geometry<'a>(
    mesh: &'a Element,
    arrays: &Arrays,
    library: &Library,
    crease: Angle,
) -> Result<Geometry<'a>, Cause> {
    let mut geometry = Geometry::default();
    let mut vertices = Vertices::new(0);
    for list in &mesh.children {
        let Some(primitive) = Primitive::read(list, mesh, arrays, library)? else { continue };
        geometry.bad_attributes += primitive.bad_attributes;
        if !primitive.corners.is_empty() {
            let built = build(primitive, &mut vertices, &mut geometry.origin, crease).into_mesh();
            geometry.meshes.push((built.map_err(|error| list.error(error))?, list.get("material")));
        }
    }
    Ok(geometry)
}

fn build(
    primitive: Primitive,
    vertices: &mut Vertices<Corner>,
    origin: &mut Origin,
    crease: Angle,
) -> MeshBuilder {
    let Primitive { topology, corners, positions, normals, uvs, colors, .. } = primitive;
    vertices.allow(positions.count);
    let indices = vertices.number(corners.into_iter());
    let vertices = vertices.distinct();

    let positions =
        vertices.iter().map(|corner| origin.measure(positions.get(corner[0], [0.0; 3])));
    let mesh = match topology {
        // Winding is often careless, and ROS's viewers draw both sides.
        Topology::Triangles => MeshBuilder::triangles(positions).two_sided(true),
        _ => MeshBuilder::lines(positions),
    };
    let mesh = match normals {
        Some(_) => {
            mesh.normals(values(vertices, 1, normals, [0.0; 3]).map(|it| DVec3::from(it).as_vec3()))
        }
        None => mesh.crease(crease),
    };
    let uv = |[s, t]: [f64; 2]| Vec2::new(s as f32, 1.0 - t as f32);
    let color = |rgba: [f64; 4]| {
        let [r, g, b, a] = rgba.map(|channel| channel.clamp(0.0, 1.0) as f32);
        Color::srgb(r, g, b).with_alpha(a)
    };
    let mut mesh = mesh
        .indices(indices)
        .uvs(values(vertices, 2, uvs, [0.0; 2]).map(uv))
        .colors(values(vertices, 3, colors, [1.0; 4]).map(color));
    mesh.repair();
    mesh
}

/// Each vertex's value from a source, or none at all if there is no source.
fn values<'a, const N: usize>(
    vertices: &'a [Corner],
    semantic: usize,
    source: Option<Source<'a>>,
    default: [f64; N],
) -> impl Iterator<Item = [f64; N]> {
    let vertices = if source.is_some() { vertices } else { &[] };
    let source = source.unwrap_or(Source::EMPTY);
    vertices.iter().map(move |corner| source.get(corner[semantic], default))
}
