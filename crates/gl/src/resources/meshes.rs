//! The geometry of each mesh, uploaded when it is first drawn and freed with the mesh.

use std::sync::{Arc, Weak};

use foldhash::HashMap;
use pleach_math::Vec2;
use pleach_mesh::{Mesh, Topology};

use super::edges::edges;
use super::facets::{Facets, is_faceted};
use super::geometry::Column;
use super::{Attribute, Geometry};
use crate::GlError;
use crate::device::Device;

/// What a mesh is drawn as.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    /// Its triangles.
    Faces,
    /// Its triangles as [`Facets`], with positions and normals only.
    Facets,
    /// Its lines, or the edges of its triangles. Core GL has no wide lines, so each is a strip of
    /// triangles that the vertex shader spreads on the screen.
    Strokes,
    /// Its points.
    Points,
}

/// Keyed by the mesh's address, which the `Weak` keeps from being used again.
#[derive(Default)]
pub(crate) struct Meshes(HashMap<usize, Known>);

/// What has been learnt and uploaded of one mesh.
pub(crate) struct Known {
    mesh: Weak<Mesh>,
    pub traits: MeshTraits,
    forms: Vec<(Form, Geometry)>,
}

/// All about a mesh that decides how it is shaded.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct MeshTraits {
    pub topology: Topology,
    pub normals: bool,
    pub uvs: bool,
    pub colors: bool,
    pub two_sided: bool,
    /// Whether each triangle has one normal.
    pub faceted: bool,
}

impl Meshes {
    pub(crate) fn get(&mut self, mesh: &Arc<Mesh>) -> &mut Known {
        self.0.entry(Arc::as_ptr(mesh).addr()).or_insert_with(|| Known {
            mesh: Arc::downgrade(mesh),
            traits: MeshTraits {
                topology: mesh.topology(),
                normals: !mesh.normals().is_empty(),
                uvs: !mesh.uvs().is_empty(),
                colors: !mesh.colors().is_empty(),
                two_sided: mesh.is_two_sided(),
                faceted: is_faceted(mesh),
            },
            forms: Vec::with_capacity(1),
        })
    }

    /// Deletes the geometry of meshes that are gone.
    pub(crate) fn release_unused(&mut self) {
        self.0.retain(|_, known| known.mesh.strong_count() > 0);
    }
}

impl Known {
    /// The geometry of this `mesh` in `form`. A new one's size is added to `uploaded`.
    pub(crate) fn geometry(
        &mut self,
        device: &Arc<Device>,
        mesh: &Mesh,
        form: Form,
        uploaded: &mut usize,
    ) -> Result<&Geometry, GlError> {
        let (_, geometry) = match self.forms.iter().position(|(known, _)| *known == form) {
            Some(index) => &self.forms[index],
            None => &*self.forms.push_mut((form, upload(device, mesh, form, uploaded)?)),
        };
        Ok(geometry)
    }
}

/// The vertices of a stroke: which end each is at, and how far it lies across the line and beyond
/// that end, in half widths.
const CORNERS: [(usize, Vec2); 6] =
    [(0, Vec2::X), (0, Vec2::NEG_X), (1, Vec2::X), (1, Vec2::NEG_X), (0, Vec2::Y), (1, Vec2::Y)];

/// A stroke's body, and the pointed tips that fill the notch where two strokes meet. All the bodies
/// come first, so drawing half the indices leaves the tips out.
const STROKE_TRIANGLES: [[u32; 6]; 2] = [[0, 1, 2, 2, 3, 0], [0, 1, 4, 2, 3, 5]];

fn upload(
    device: &Arc<Device>,
    mesh: &Mesh,
    form: Form,
    uploaded: &mut usize,
) -> Result<Geometry, GlError> {
    if form == Form::Facets {
        let Facets { positions, normals, indices } = &Facets::new(mesh);
        let columns =
            [Column::new(Attribute::Position, positions), Column::new(Attribute::Normal, normals)];
        // SAFETY: the facets' indices are within their columns.
        return unsafe { Geometry::new(device, &columns, indices, uploaded) };
    }
    let columns = [
        Column::new(Attribute::Position, mesh.positions()),
        Column::new(Attribute::Normal, mesh.normals()),
        Column::new(Attribute::Uv, mesh.uvs()),
        Column::new(Attribute::Color, mesh.colors()),
    ];
    if form != Form::Strokes {
        // SAFETY: a mesh's indices are within its columns.
        return unsafe { Geometry::new(device, &columns, mesh.indices(), uploaded) };
    }

    let lines = match mesh.topology() {
        Topology::Triangles => &edges(mesh),
        _ => mesh.indices().as_chunks().0,
    };
    let ends =
        |flip: usize| lines.iter().flat_map(move |line| CORNERS.map(|(end, _)| line[end ^ flip]));
    let corners = CORNERS.map(|(_, corner)| corner).repeat(lines.len());
    let mut columns = Vec::from(columns.map(|column| column.gather(ends(0))));
    columns.push(Column::new(Attribute::OtherEnd, mesh.positions()).gather(ends(1)));
    columns.push(Column::new(Attribute::Corner, &corners));
    let starts = (0..corners.len() as u32).step_by(CORNERS.len());
    let indices: Vec<u32> = (STROKE_TRIANGLES.iter())
        .flat_map(|part| starts.clone().flat_map(|start| part.map(|corner| start + corner)))
        .collect();
    // SAFETY: each column has six values for each line, and the indices stay within those six.
    unsafe { Geometry::new(device, &columns, &indices, uploaded) }
}
