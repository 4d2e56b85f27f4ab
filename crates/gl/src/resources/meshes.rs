//! The geometry of each mesh, uploaded when it is first drawn and freed with the mesh.

use std::sync::{Arc, Weak};

use foldhash::HashMap;
use pleach_mesh::{Levels, Mesh, Topology};

use super::data_textures::{DeformationTexture, most_influences};
use super::facets::{Facets, is_faceted};
use super::geometry::Column;
use super::strokes::Strokes;
use super::{Attribute, Geometry};
use crate::GlError;
use crate::device::Device;

/// What a mesh is drawn as.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GeometryKind {
    /// Its triangles.
    Faces,
    /// Its triangles as [`Facets`], with positions and normals only.
    Facets,
    /// Its lines or edges, which are pulled from [`Strokes`].
    Strokes,
    /// Its points.
    Points,
}

impl GeometryKind {
    /// Whether its vertices are the mesh's own, which are what levels index.
    pub(crate) fn has_own_vertices(self) -> bool {
        matches!(self, Self::Faces | Self::Points)
    }
}

/// Keyed by the mesh's address, which the `Weak` keeps from being used again.
#[derive(Default)]
pub(crate) struct Meshes(HashMap<usize, GpuMesh>);

/// What has been learnt and uploaded of one mesh.
pub(crate) struct GpuMesh {
    mesh: Weak<Mesh>,
    pub traits: MeshTraits,
    geometries: Vec<(GeometryKind, Geometry)>,
    /// The levels that the geometry with its own vertices has too.
    levels: Weak<Levels>,
    strokes: Option<Box<Strokes>>,
    deformations: Option<DeformationTexture>,
}

/// All about a mesh that decides how it is shaded.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct MeshTraits {
    pub topology: Topology,
    pub normals: bool,
    pub uvs: bool,
    pub second_uvs: bool,
    pub tangents: bool,
    pub colors: bool,
    pub two_sided: bool,
    /// Whether each triangle has one normal.
    pub faceted: bool,
    pub morphs: bool,
    /// Whether morphs turn its flat faces and do not say how their normals go.
    pub loses_normals: bool,
    /// The most joints that move one vertex.
    pub influences: u8,
}

impl MeshTraits {
    pub(crate) fn are_faceted(meshes: &[Arc<Mesh>]) -> bool {
        meshes.iter().all(|mesh| is_faceted(mesh))
    }

    fn new(mesh: &Mesh) -> Self {
        let faceted = is_faceted(mesh);
        let targets = mesh.morph_targets();
        Self {
            topology: mesh.topology(),
            normals: !mesh.normals().is_empty(),
            uvs: !mesh.uvs().is_empty(),
            second_uvs: !mesh.second_uvs().is_empty(),
            tangents: !mesh.tangents().is_empty(),
            colors: !mesh.colors().is_empty(),
            two_sided: mesh.is_two_sided(),
            faceted,
            morphs: !targets.is_empty(),
            loses_normals: faceted
                && !targets.is_empty()
                && targets.iter().all(|own| own.normals.is_empty()),
            influences: most_influences(mesh),
        }
    }
}

impl Meshes {
    pub(crate) fn get(&mut self, mesh: &Arc<Mesh>) -> &mut GpuMesh {
        self.0.entry(Arc::as_ptr(mesh).addr()).or_insert_with(|| GpuMesh {
            mesh: Arc::downgrade(mesh),
            traits: MeshTraits::new(mesh),
            geometries: Vec::new(),
            levels: Weak::new(),
            strokes: None,
            deformations: None,
        })
    }

    /// Deletes the geometry of meshes that are gone.
    pub(crate) fn release_unused(&mut self) {
        self.0.retain(|_, known| known.mesh.strong_count() > 0);
    }
}

impl GpuMesh {
    pub(crate) fn strokes(&mut self) -> &mut Strokes {
        self.strokes.get_or_insert_default()
    }

    /// How poses move this `mesh`. If that is new, its size is added to `uploaded`.
    pub(crate) fn deformations(
        &mut self,
        device: &Arc<Device>,
        mesh: &Mesh,
        uploaded: &mut usize,
    ) -> Result<&DeformationTexture, GlError> {
        match &mut self.deformations {
            Some(deformations) => Ok(deformations),
            none => Ok(none.insert(DeformationTexture::new(device, mesh, uploaded)?)),
        }
    }

    /// The geometry of this `mesh` as this `kind`, and with its `levels`. A new one's
    /// size is added to `uploaded`.
    pub(crate) fn geometry(
        &mut self,
        device: &Arc<Device>,
        mesh: &Mesh,
        kind: GeometryKind,
        levels: Option<&Arc<Levels>>,
        uploaded: &mut usize,
    ) -> Result<&Geometry, GlError> {
        if let Some(levels) = levels.filter(|levels| Arc::as_ptr(levels) != self.levels.as_ptr()) {
            let geometry = upload_with_levels(device, mesh, levels, uploaded)?;
            self.geometries.retain(|(known, _)| *known != kind);
            self.geometries.push((kind, geometry));
            self.levels = Arc::downgrade(levels);
        }
        let (_, geometry) = match self.geometries.iter().position(|(known, _)| *known == kind) {
            Some(index) => &self.geometries[index],
            None => &*self.geometries.push_mut((kind, upload(device, mesh, kind, uploaded)?)),
        };
        Ok(geometry)
    }
}

fn upload(
    device: &Arc<Device>,
    mesh: &Mesh,
    kind: GeometryKind,
    uploaded: &mut usize,
) -> Result<Geometry, GlError> {
    if kind == GeometryKind::Facets {
        let Facets { positions, normals, indices } = &Facets::new(mesh);
        let columns =
            [Column::new(Attribute::Position, positions), Column::new(Attribute::Normal, normals)];
        // SAFETY: the facets' indices are within their columns.
        return unsafe { Geometry::new(device, &columns, indices, &[], uploaded) };
    }
    // SAFETY: a mesh's indices are within its columns.
    unsafe { Geometry::new(device, &columns(mesh), mesh.indices(), &[], uploaded) }
}

fn upload_with_levels(
    device: &Arc<Device>,
    mesh: &Mesh,
    levels: &Levels,
    uploaded: &mut usize,
) -> Result<Geometry, GlError> {
    assert!(levels.fit(mesh), "an uploaded list has only its meshes' own levels");
    // SAFETY: a mesh's indices are within its columns, and the levels' were just checked.
    unsafe { Geometry::new(device, &columns(mesh), mesh.indices(), levels.indices(), uploaded) }
}

fn columns(mesh: &Mesh) -> [Column<'_>; 6] {
    [
        Column::new(Attribute::Position, mesh.positions()),
        Column::new(Attribute::Normal, mesh.normals()),
        Column::new(Attribute::Uv, mesh.uvs()),
        Column::new(Attribute::Color, mesh.colors()),
        Column::new(Attribute::SecondUv, mesh.second_uvs()),
        Column::new(Attribute::Tangent, mesh.tangents()),
    ]
}
