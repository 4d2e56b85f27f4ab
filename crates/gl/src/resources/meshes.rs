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

#[derive(Default)]
pub(crate) struct Meshes {
    /// By the mesh's address, which the `Weak` keeps from being used again.
    known: HashMap<usize, GpuMesh>,
    /// What dynamic meshes have left behind.
    spare: Vec<Geometry>,
}

/// What has been learnt and uploaded of one mesh.
pub(crate) struct GpuMesh {
    mesh: Weak<Mesh>,
    is_dynamic: bool,
    pub traits: MeshTraits,
    geometries: Vec<(GeometryKind, Geometry)>,
    /// The levels that the geometry with its own vertices has too.
    levels: Weak<Levels>,
    strokes: Vec<Strokes>,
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
        // Facets take longer to make than one frame would gain.
        let faceted = !mesh.is_dynamic() && is_faceted(mesh);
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
        GpuMesh::among(&mut self.known, mesh)
    }

    /// The geometry of this `mesh` as this `kind`, and with its `levels`. A new one's
    /// size is added to `uploaded`.
    pub(crate) fn geometry(
        &mut self,
        device: &Arc<Device>,
        mesh: &Arc<Mesh>,
        kind: GeometryKind,
        levels: Option<&Arc<Levels>>,
        uploaded: &mut usize,
    ) -> Result<&mut Geometry, GlError> {
        let own = GpuMesh::among(&mut self.known, mesh);
        if let Some(levels) = levels.filter(|levels| Arc::as_ptr(levels) != own.levels.as_ptr()) {
            let geometry = upload_with_levels(device, mesh, levels, uploaded)?;
            own.geometries.retain(|(known, _)| *known != kind);
            own.geometries.push((kind, geometry));
            own.levels = Arc::downgrade(levels);
        }
        let (_, geometry) = match own.geometries.iter().position(|(known, _)| *known == kind) {
            Some(index) => &mut own.geometries[index],
            None if mesh.is_dynamic() => {
                let spare = self.spare.pop();
                // SAFETY: a mesh's indices are within its columns.
                let geometry = unsafe {
                    Geometry::dynamic(device, spare, &columns(mesh), mesh.indices(), uploaded)
                };
                own.geometries.push_mut((kind, geometry?))
            }
            None => own.geometries.push_mut((kind, upload(device, mesh, kind, uploaded)?)),
        };
        Ok(geometry)
    }

    /// Deletes the geometry of meshes that are gone. That of a dynamic one is kept for its successor,
    /// for as long as any such mesh lives.
    pub(crate) fn release_unused(&mut self) {
        let mut living = 0;
        self.known.retain(|_, known| {
            let is_alive = known.mesh.strong_count() > 0;
            if known.is_dynamic && is_alive {
                living += 1;
            } else if known.is_dynamic {
                self.spare.extend(known.geometries.drain(..).map(|(_, geometry)| geometry));
            }
            is_alive
        });
        self.spare.truncate(living);
    }
}

impl GpuMesh {
    fn among<'a>(known: &'a mut HashMap<usize, Self>, mesh: &Arc<Mesh>) -> &'a mut Self {
        known.entry(Arc::as_ptr(mesh).addr()).or_insert_with(|| Self {
            mesh: Arc::downgrade(mesh),
            is_dynamic: mesh.is_dynamic(),
            traits: MeshTraits::new(mesh),
            geometries: Vec::new(),
            levels: Weak::new(),
            strokes: Vec::new(),
            deformations: None,
        })
    }

    /// Its strokes whose vertices have this scalar, or none.
    pub(crate) fn strokes(&mut self, scalar_index: Option<usize>) -> &mut Strokes {
        match self.strokes.iter().position(|known| known.scalar_index == scalar_index) {
            Some(position) => &mut self.strokes[position],
            None => {
                self.strokes.reserve_exact(1);
                self.strokes.push_mut(Strokes::new(scalar_index))
            }
        }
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
}

/// The values of the scalar at this position among a mesh's, or else none.
pub(crate) fn scalar_values(mesh: &Mesh, index: Option<usize>) -> &[f32] {
    index.and_then(|index| mesh.scalars().nth(index)).map_or(&[], |(_, values)| values)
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
