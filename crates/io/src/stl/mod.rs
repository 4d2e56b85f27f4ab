//! STL, text and binary: loose triangles, which are welded and given normals.

mod ascii;
mod binary;
mod colors;

use pleach_graph::{Node, Scene};
use pleach_math::{Angle, Vec3};
use pleach_mesh::{IntoMesh, Mesh, MeshBuilder, MeshError};

use crate::job::Job;
use crate::origin::Origin;
use crate::{Cause, Model, text, winding};

#[derive(Clone, Copy)]
struct Facet {
    /// Often zero, NaN or stale. It serves only to find facets that are wound the wrong way.
    normal: Vec3,
    corners: [Vec3; 3],
}

/// Makes the meshes of a file's solids.
struct Mesher {
    crease: Angle,
    /// How many facets it has turned over.
    reversed: usize,
}

pub(crate) fn read(scene: &mut Scene, bytes: &[u8], job: &mut Job) -> Result<Model, Cause> {
    let mut origin = Origin::default();
    let mut mesher = Mesher { crease: job.crease, reversed: 0 };
    let nodes = if !binary::has_stated_size(bytes) && ascii::starts_like_text(bytes) {
        read_text(&text::ascii_compatible(bytes), &mut origin, &mut mesher, job)?
    } else {
        vec![read_binary(bytes, &mut mesher, job)?]
    };
    job.repaired(mesher.reversed, "facet", "reversed {} wound against the file's normals");
    job.model(scene, origin, nodes)
}

fn read_text(
    text: &[u8],
    origin: &mut Origin,
    mesher: &mut Mesher,
    job: &mut Job,
) -> Result<Vec<Node>, Cause> {
    let solids = ascii::parse(text, origin, job)?;
    text::report_encoding(solids.iter().map(|solid| solid.name), job);
    let node = |ascii::Solid { name, facets }| {
        let own = Some(text::name(name)).filter(|name| !name.is_empty());
        let name = own.as_deref().unwrap_or(job.name);
        let node = Node::mesh(mesher.mesh(name, facets.iter().copied(), |_| {})?);
        // The model's top has the file's name, and `find` must not meet it twice.
        Ok(if name == job.name { node } else { node.name(name) })
    };
    solids.into_iter().map(node).collect()
}

fn read_binary(bytes: &[u8], mesher: &mut Mesher, job: &mut Job) -> Result<Node, Cause> {
    let file = binary::File::new(bytes, job)?;
    let mesh = mesher.mesh(job.name, file.facets(), |done| job.advance(0.0..0.5, done));
    let mesh = mesh.map_err(|error| file.bad_corner().unwrap_or(error.into()))?;
    Ok(Node::parts([colors::paint(mesh, file.header, file.attributes())?]))
}

impl Mesher {
    fn mesh(
        &mut self,
        name: &str,
        facets: impl ExactSizeIterator<Item = Facet> + Clone,
        mut progress: impl FnMut(f32),
    ) -> Result<Mesh, MeshError> {
        let count = facets.len();
        let mut is_in_doubt = false;
        let corners = facets.clone().enumerate().flat_map(|(at, facet)| {
            if at % 256 == 0 {
                progress(at as f32 / count as f32);
            }
            is_in_doubt |= winding::opposes(facet.normal, facet.cross());
            facet.corners
        });
        let mesh = self.weld(name, corners)?;
        // A sound solid is better evidence than its normals.
        if !is_in_doubt || (mesh.is_closed() && mesh.signed_volume() > 0.0) {
            return Ok(mesh);
        }
        let welded = mesh.welded();
        let triangles = mesh.indices().as_chunks::<3>().0.iter();
        let vertices = triangles.map(|triangle| triangle.map(|at| welded[at as usize]).into_iter());
        let reversals =
            winding::against_normals(vertices.zip(facets.clone().map(Facet::agreement)));
        let reversed = reversals.iter().filter(|&&is_reversed| is_reversed).count();
        if reversed == 0 {
            return Ok(mesh);
        }
        self.reversed += reversed;
        let turn = |(Facet { corners: [a, b, c], .. }, is_reversed)| {
            if is_reversed { [c, b, a] } else { [a, b, c] }
        };
        self.weld(name, facets.zip(reversals).flat_map(turn))
    }

    fn weld(&self, name: &str, corners: impl Iterator<Item = Vec3>) -> Result<Mesh, MeshError> {
        let mesh = MeshBuilder::triangle_soup(corners).crease(self.crease);
        mesh.two_sided(true).name(name).into_mesh()
    }
}

impl Facet {
    /// The normal that its winding gives, as long as twice its area.
    #[inline]
    fn cross(self) -> Vec3 {
        let [a, b, c] = self.corners;
        (b - a).cross(c - a)
    }

    /// A normal that is not square to its facet is stale, and has no say.
    fn agreement(self) -> f64 {
        let cross = self.cross().as_dvec3();
        let agreement = cross.dot(self.normal.as_dvec3().normalize_or_zero());
        if agreement.abs() > 0.9 * cross.length() { agreement } else { 0.0 }
    }
}
