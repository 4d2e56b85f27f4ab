//! From vertices, faces and edges to the parts of a node.

use foldhash::fast::RandomState;
use indexmap::{IndexMap, IndexSet};
use pleach_graph::{Material, Node, Part, Texture};
use pleach_math::{Color, Vec3};
use pleach_mesh::{CustomAttribute, IntoMesh, MeshBuilder};

use super::elements::Element;
use super::faces::{self, Corner};
use crate::error::{Locate, malformed};
use crate::job::Job;
use crate::limits::DECODED_BYTES;
use crate::origin::Origin;
use crate::records::{Attributes, Vertices};
use crate::{Cause, text};

pub(super) struct Mesher<'a> {
    attributes: &'a Attributes<'a>,
    positions: Vec<Vec3>,
}

/// The triangles that have one texture. A vertex is copied for each way that faces use it.
#[derive(Default)]
struct Patch {
    /// Each copy's vertex, its face if faces have attributes, and the bits of its UVs.
    copies: IndexSet<(u32, usize, [u32; 2]), RandomState>,
    indices: Vec<u32>,
}

impl<'a> Mesher<'a> {
    pub(super) fn new(vertices: &'a Vertices, origin: &mut Origin) -> Self {
        let measure = |row| match vertices.position(row) {
            position if position.is_finite() => origin.measure(position.into()),
            _ => Vec3::NAN,
        };
        Self {
            attributes: &vertices.attributes,
            positions: (0..vertices.count).map(measure).collect(),
        }
    }

    pub(super) fn node(
        &self,
        faces: Option<Element>,
        strips: Option<Element>,
        edges: Option<Element>,
        textures: &[&[u8]],
        job: &mut Job,
    ) -> Result<Node, Cause> {
        let textures = load_textures(textures, job)?;
        let mut parts = Vec::new();
        if let Some(faces) = faces {
            parts.extend(self.faces(faces, &textures, job)?);
        }
        if let Some(mut strips) = strips {
            let indices = faces::unroll(&mut strips, &self.positions)?;
            strips.report_lists(job);
            strips.report_columns(job);
            parts.push(self.plain_triangles(indices, &textures, job)?);
        }
        if let Some(edges) = edges {
            parts.push(self.edges(edges, job)?);
        }
        Ok(Node::parts(parts))
    }

    fn faces(
        &self,
        mut faces: Element,
        textures: &[Option<Texture>],
        job: &mut Job,
    ) -> Result<Vec<Part>, Cause> {
        let uvs = faces.take_list(&["texcoord"]);
        let texture_numbers = faces.take_column(&["texnumber"]);
        let own = Attributes::new(faces.count, std::mem::take(&mut faces.columns));
        if uvs.is_none() && texture_numbers.is_none() && own.is_empty() {
            let mut indices = Vec::with_capacity(3 * faces.count);
            faces::triangulate(&mut faces, &self.positions, job, |it| indices.push(it.vertex))?;
            faces.report_lists(job);
            return Ok(vec![self.plain_triangles(indices, textures, job)?]);
        }

        let mut patches = IndexMap::<usize, Patch, RandomState>::default();
        faces::triangulate(&mut faces, &self.positions, job, |corner: Corner| {
            let number = texture_numbers.as_ref().map_or(0.0, |numbers| numbers.get(corner.face));
            let has_texture = (0.0..textures.len() as f64).contains(&number);
            let patch = patches.entry(if has_texture { number as usize } else { usize::MAX });
            let Patch { copies, indices } = patch.or_default();
            let face = if own.is_empty() { 0 } else { corner.face };
            let uv = uvs.as_ref().map(|uvs| corner.uv(uvs)).unwrap_or_default();
            let copy = (corner.vertex, face, uv.to_array().map(f32::to_bits));
            indices.push(copies.insert_full(copy).0 as u32);
        })?;
        faces.report_lists(job);
        // Normals may split each corner from the rest, with a copy of every scalar.
        let corners: u64 = patches.values().map(|patch| patch.indices.len() as u64).sum();
        let each = self.attributes.scalar_bytes() + own.scalar_bytes();
        DECODED_BYTES.check(corners.saturating_mul(each), job.bytes_read())?;

        let part = |(number, Patch { copies, indices }): (usize, Patch)| {
            let rows = copies.iter().map(|&(vertex, ..)| vertex as usize);
            let face_rows = copies.iter().map(|&(_, face, _)| face);
            let mesh = MeshBuilder::triangles(rows.clone().map(|row| self.positions[row]));
            let mesh = self.attributes.apply(mesh.crease(job.crease), rows.clone());
            let mut mesh = own.apply(mesh, face_rows.clone()).indices(indices);
            if uvs.is_some() {
                mesh = mesh.uvs(copies.iter().map(|(.., uv)| uv.map(f32::from_bits)));
            }
            let mut scalars = Vec::new();
            self.attributes.add_scalars(&mut scalars, rows);
            own.add_scalars(&mut scalars, face_rows);
            let texture = textures.get(number).and_then(Option::as_ref);
            part(mesh, scalars, own.has_colors() || self.attributes.has_colors(), texture, job)
        };
        patches.into_iter().map(part).collect()
    }

    fn plain_triangles(
        &self,
        indices: Vec<u32>,
        textures: &[Option<Texture>],
        job: &mut Job,
    ) -> Result<Part, Cause> {
        let copies = (indices.len() as u64).saturating_mul(self.attributes.scalar_bytes());
        DECODED_BYTES.check(copies, job.bytes_read())?;
        let mesh = MeshBuilder::triangles(self.finite_positions()).crease(job.crease);
        self.whole(mesh.indices(indices), textures.first().and_then(Option::as_ref), job)
    }

    fn edges(&self, mut edges: Element, job: &mut Job) -> Result<Part, Cause> {
        let (Some(from), Some(to)) =
            (edges.take_column(&["vertex1"]), edges.take_column(&["vertex2"]))
        else {
            return Err(malformed!("its edges have no vertex1 and vertex2"));
        };
        edges.report_lists(job);
        edges.report_columns(job);
        let ends = (0..edges.count).flat_map(|row| [from.get(row), to.get(row)]);
        let ends = ends.map(|index| faces::vertex(index, &self.positions).at("an edge"));
        let indices: Vec<u32> = ends.collect::<Result<_, _>>()?;
        self.whole(MeshBuilder::lines(self.finite_positions()).indices(indices), None, job)
    }

    /// A part that has all the vertices, in the file's order.
    fn whole(
        &self,
        mesh: MeshBuilder,
        texture: Option<&Texture>,
        job: &mut Job,
    ) -> Result<Part, Cause> {
        let rows = 0..self.positions.len();
        let mut scalars = Vec::new();
        self.attributes.add_scalars(&mut scalars, rows.clone());
        part(self.attributes.apply(mesh, rows), scalars, self.attributes.has_colors(), texture, job)
    }

    /// Depth cameras keep a NaN vertex for each pixel that saw nothing, which no face uses.
    fn finite_positions(&self) -> impl Iterator<Item = Vec3> {
        let sound = self.positions.iter().copied().find(|it| it.is_finite()).unwrap_or_default();
        self.positions
            .iter()
            .map(move |&position| if position.is_finite() { position } else { sound })
    }
}

fn part(
    mut mesh: MeshBuilder,
    scalars: Vec<CustomAttribute>,
    has_colors: bool,
    texture: Option<&Texture>,
    job: &mut Job,
) -> Result<Part, Cause> {
    Attributes::repair(&mut mesh, job);
    // Scans are open, so backs are drawn.
    let mesh = mesh.custom_attributes(scalars).two_sided(true).name(job.name).into_mesh()?;
    let texture = texture.filter(|_| !mesh.uvs().is_empty()).cloned();
    if !has_colors && texture.is_none() {
        return Ok(mesh.into());
    }
    Ok(Part::new(mesh, Material { texture, ..Material::blinn_phong(Color::WHITE) }))
}

fn load_textures(names: &[&[u8]], job: &mut Job) -> Result<Vec<Option<Texture>>, Cause> {
    let files = Vec::from_iter(names.iter().map(|name| job.fetch(name, None)));
    let files = names.iter().zip(&files).map(|(name, file)| {
        (
            format!("the texture {}", text::quote_name(name)),
            file.as_deref().map_err(Cause::to_string),
        )
    });
    let images = job.decode_images(&Vec::from_iter(files))?;
    Ok(images.into_iter().map(|image| image.map(Texture::from)).collect())
}
