//! The finished mesh.

use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};

use bytemuck::cast_slice;
use pleach_math::glam::Vec3A;
use pleach_math::{Aabb, Color, Vec2, Vec3, Vec4};

use crate::vertices::Vertices;
use crate::weld::{is_watertight, weld};
use crate::{CustomAttribute, MeshError, MorphTarget};

/// What a mesh's indices list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Topology {
    /// Three indices each, counter-clockwise from the front.
    Triangles,
    /// Two indices each.
    Lines,
    /// One index each.
    Points,
}

impl Topology {
    /// How many indices make one triangle, line or point.
    pub const fn corners(self) -> usize {
        match self {
            Self::Triangles => 3,
            Self::Lines => 2,
            Self::Points => 1,
        }
    }
}

/// Checked vertices and indices that never change. A clone shares them.
///
/// Every number that is drawn is finite, every index is in range, and an attribute is either an empty
/// slice or has a value for each vertex. Meshes are equal when their data is the same bit for bit,
/// and they have the same name, sidedness and metadata, unless one is [dynamic](Self::is_dynamic).
#[derive(Clone)]
pub struct Mesh(Arc<Shared>);

/// It is kept small, as a scene may have a million meshes of a few triangles.
struct Shared {
    topology: Topology,
    two_sided: bool,
    is_dynamic: bool,
    vertex_count: u32,
    /// The positions and, in a tiny mesh, then the normals.
    vectors: Box<[Vec3]>,
    /// A tiny mesh that takes its vertices in order has none.
    indices: Option<Box<[u32]>>,
    extras: Option<Box<Extras>>,
    bounds: [Vec3; 2],
    /// Worked out while the data is still in the cache. A dynamic mesh has a serial number.
    hash: u64,
    closed: OnceLock<bool>,
    #[cfg(feature = "levels")]
    levels: OnceLock<Box<crate::levels::LevelCache>>,
}

/// What a plain mesh lacks.
#[derive(Default)]
struct Extras {
    /// All the columns that are not among its `vectors`.
    vertices: Vertices,
    name: Option<String>,
    metadata: Option<Arc<str>>,
}

/// The most vertices of a mesh whose allocations would cost about as much as its data.
const TINY: usize = 32;

static IN_ORDER: LazyLock<[u32; TINY]> =
    LazyLock::new(|| std::array::from_fn(|index| index as u32));
static NO_EXTRAS: LazyLock<Extras> = LazyLock::new(Extras::default);

/// All that tells one mesh from another.
pub(crate) struct Content {
    pub topology: Topology,
    pub vertices: Vertices,
    pub indices: Vec<u32>,
    pub two_sided: bool,
    pub is_dynamic: bool,
    pub name: Option<String>,
    pub metadata: Option<Arc<str>>,
}

impl Mesh {
    /// The most vertices that a mesh may be made from, and the most indices.
    pub const MAX_VERTICES: usize = 1 << 30;

    /// The name of the [custom attribute](CustomAttribute) that has the
    /// [numbers of a model's faces](Self::face_numbers).
    pub const FACE_ATTRIBUTE: &str = "_FACE";

    /// Seals content that has been checked.
    pub(crate) fn new(content: Content) -> Self {
        let Content { topology, mut vertices, indices, two_sided, is_dynamic, name, metadata } =
            content;
        let bounds = corners(&vertices.positions);
        let vertex_count = vertices.positions.len();
        let mut vectors = std::mem::take(&mut vertices.positions);
        if vertex_count <= TINY {
            vectors = [vectors, std::mem::take(&mut vertices.normals)].concat();
        }
        let is_in_order = IN_ORDER.get(..vertex_count) == Some(&indices);
        let has_extras = name.is_some()
            || metadata.is_some()
            || !vertices.morph_targets.is_empty()
            || !vertices.custom.is_empty()
            || vertices.columns().any(|column| !column.is_empty());
        let mut shared = Shared {
            topology,
            two_sided,
            is_dynamic,
            vertex_count: vertex_count as u32,
            vectors: vectors.into(),
            indices: (!is_in_order).then(|| indices.into()),
            extras: has_extras.then(|| Box::new(Extras { vertices, name, metadata })),
            bounds,
            hash: 0,
            closed: OnceLock::new(),
            #[cfg(feature = "levels")]
            levels: OnceLock::new(),
        };
        static SERIAL: AtomicU64 = AtomicU64::new(0);
        let hash = match is_dynamic {
            true => SERIAL.fetch_add(1, Ordering::Relaxed),
            false => foldhash::quality::FixedState::default().hash_one(shared.key()),
        };
        shared.hash = hash;
        Self(Arc::new(shared))
    }

    /// Whether the indices list triangles, lines or points.
    pub fn topology(&self) -> Topology {
        self.0.topology
    }

    /// Where the vertices are.
    #[inline]
    pub fn positions(&self) -> &[Vec3] {
        self.0.positions()
    }

    /// Unit normals. Triangles always have them; lines and points may.
    #[inline]
    pub fn normals(&self) -> &[Vec3] {
        self.0.normals()
    }

    /// Texture coordinates, with (0, 0) at the top left of the image.
    pub fn uvs(&self) -> &[Vec2] {
        &self.vertices().uvs
    }

    /// A second set of texture coordinates, as light maps use.
    pub fn second_uvs(&self) -> &[Vec2] {
        &self.vertices().second_uvs
    }

    /// The colour of each vertex.
    pub fn colors(&self) -> &[Color] {
        &self.vertices().colors
    }

    /// Tangents, with the sign of the bitangent in `w`.
    pub fn tangents(&self) -> &[Vec4] {
        &self.vertices().tangents
    }

    /// The four joints of a skin that move each vertex.
    pub fn joints(&self) -> &[[u16; 4]] {
        &self.vertices().joints
    }

    /// How much each of those joints counts.
    pub fn weights(&self) -> &[Vec4] {
        &self.vertices().weights
    }

    /// Each vertex's joints with their weights made fit for use: none is negative, and they add up
    /// to 1. A vertex that has no weight at all goes with its first joint, and a mesh that has no
    /// joints with joint 0.
    pub fn influences(&self) -> impl ExactSizeIterator<Item = [(u16, f32); 4]> {
        (0..self.positions().len()).map(|vertex| {
            let joints = self.joints().get(vertex).unwrap_or(&[0; 4]);
            let weights = self.weights().get(vertex).unwrap_or(&Vec4::X).max(Vec4::ZERO);
            let sum = weights.element_sum();
            let weights = if sum.is_normal() { weights / sum } else { Vec4::X };
            std::array::from_fn(|i| (joints[i], weights[i]))
        })
    }

    /// The shapes that the mesh can blend towards.
    pub fn morph_targets(&self) -> &[MorphTarget] {
        &self.vertices().morph_targets
    }

    /// The other attributes, scalars included.
    pub fn custom_attributes(&self) -> &[CustomAttribute] {
        &self.vertices().custom
    }

    /// The name and the values of each attribute that has one number for each vertex.
    pub fn scalars(&self) -> impl Iterator<Item = (&str, &[f32])> {
        let scalars = self.custom_attributes().iter().filter(|own| own.width == 1);
        scalars.map(|own| (&*own.name, &*own.values))
    }

    /// The values of the scalar with this name.
    pub fn scalar(&self, name: &str) -> Option<&[f32]> {
        self.scalars().find_map(|(own, values)| (own == name).then_some(values))
    }

    /// For each vertex, the face of a CAD model that it is on, if the mesh says. Edges are then drawn
    /// wherever two faces meet, however smoothly.
    pub fn face_numbers(&self) -> &[f32] {
        self.scalar(Self::FACE_ATTRIBUTE).unwrap_or_default()
    }

    /// The vertices of each triangle, line or point in turn.
    #[inline]
    pub fn indices(&self) -> &[u32] {
        self.0.indices()
    }

    /// The box around the positions, before any skinning or morphing.
    pub fn bounds(&self) -> Aabb {
        let [min, max] = self.0.bounds.map(|corner| corner.as_dvec3());
        Aabb { min, max }
    }

    /// Whether the backs of the triangles are drawn too.
    pub fn is_two_sided(&self) -> bool {
        self.0.two_sided
    }

    /// Whether it was made to be replaced in a frame or two. It is then never hashed, so it equals
    /// only its clones, and a renderer hands its buffers on to the next such mesh.
    pub fn is_dynamic(&self) -> bool {
        self.0.is_dynamic
    }

    /// The name given to the builder, or a primitive's own: "cube", "sphere" and so on.
    pub fn name(&self) -> Option<&str> {
        self.0.extras().name.as_deref()
    }

    /// What a file said about the mesh that Pleach does not use, as JSON. A save writes it back.
    pub fn metadata(&self) -> Option<&str> {
        self.0.extras().metadata.as_deref()
    }

    /// How many triangles, lines or points there are.
    pub fn primitive_count(&self) -> usize {
        self.indices().len() / self.topology().corners()
    }

    /// How many triangles there are; none for lines and points.
    pub fn triangle_count(&self) -> usize {
        self.triangle_indices().len()
    }

    /// The three positions of each triangle.
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = [Vec3; 3]> + Clone {
        let positions = self.positions();
        self.triangle_indices().iter().map(|triangle| triangle.map(|i| positions[i as usize]))
    }

    /// The volume inside a [closed](Self::is_closed) mesh, negative if it is wound inward.
    pub fn signed_volume(&self) -> f64 {
        // Measuring from the middle keeps the digits of a mesh that is far from the origin.
        let center = self.bounds().center();
        let box_volumes = self.triangles().map(|triangle| {
            let [a, b, c] = triangle.map(|corner| corner.as_dvec3() - center);
            a.dot(b.cross(c))
        });
        box_volumes.sum::<f64>() / 6.0
    }

    /// Whether the triangles are watertight: every edge is met by one that runs the other way
    /// between the same two positions. The answer is worked out once.
    pub fn is_closed(&self) -> bool {
        *self.0.closed.get_or_init(|| is_watertight(self.positions(), self.triangle_indices()))
    }

    /// For each vertex, the first vertex that has exactly its position. This joins the mesh across
    /// the seams that UVs and normals make.
    pub fn welded(&self) -> Vec<u32> {
        weld(self.positions())
    }

    fn vertices(&self) -> &Vertices {
        &self.0.extras().vertices
    }

    pub(crate) fn triangle_indices(&self) -> &[[u32; 3]] {
        if self.topology() == Topology::Triangles { self.indices().as_chunks().0 } else { &[] }
    }
}

/// The lowest and the highest corner of the box around some points.
fn corners(points: &[Vec3]) -> [Vec3; 2] {
    let grow = |[min, max]: [Vec3A; 2], &at: &Vec3| [min.min(at.into()), max.max(at.into())];
    points.iter().fold([Vec3A::INFINITY, Vec3A::NEG_INFINITY], grow).map(Vec3::from)
}

#[cfg(feature = "levels")]
impl Mesh {
    pub(crate) fn level_cache(&self) -> &crate::levels::LevelCache {
        self.0.levels.get_or_init(Box::default)
    }

    /// The size of its vertices and indices.
    pub(crate) fn byte_count(&self) -> usize {
        self.0.columns().map(<[u8]>::len).sum()
    }

    /// A function that gives the mesh for as long as something else keeps it.
    pub(crate) fn downgrade(&self) -> impl Fn() -> Option<Self> + Send + 'static {
        let weak = Arc::downgrade(&self.0);
        move || weak.upgrade().map(Self)
    }
}

impl Shared {
    #[inline]
    fn positions(&self) -> &[Vec3] {
        &self.vectors[..self.vertex_count as usize]
    }

    #[inline]
    fn normals(&self) -> &[Vec3] {
        match &self.vectors[self.vertex_count as usize..] {
            [] => &self.extras().vertices.normals,
            own => own,
        }
    }

    #[inline]
    fn indices(&self) -> &[u32] {
        self.indices.as_deref().unwrap_or_else(|| &IN_ORDER[..self.vertex_count as usize])
    }

    #[inline]
    fn extras(&self) -> &Extras {
        self.extras.as_deref().unwrap_or_else(|| &NO_EXTRAS)
    }

    /// The bytes of the indices and of every column.
    fn columns(&self) -> impl Iterator<Item = &[u8]> {
        let own = [cast_slice(self.indices()), cast_slice(&self.vectors)];
        own.into_iter().chain(self.extras.iter().flat_map(|extras| extras.vertices.columns()))
    }

    /// What is compared and hashed.
    fn key(&self) -> impl Eq + Hash {
        let Extras { name, metadata, .. } = self.extras();
        (
            self.topology,
            self.two_sided,
            self.is_dynamic,
            name,
            metadata,
            Vec::from_iter(self.columns()),
        )
    }
}

impl PartialEq for Mesh {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (&self.0, &other.0);
        Arc::ptr_eq(a, b) || (a.hash == b.hash && a.key() == b.key())
    }
}

impl Eq for Mesh {}

/// Reads none of the data.
impl Hash for Mesh {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash.hash(state);
    }
}

impl fmt::Debug for Mesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mesh")
            .field("name", &self.name())
            .field("topology", &self.topology())
            .field("vertices", &self.positions().len())
            .field("indices", &self.indices().len())
            .finish_non_exhaustive()
    }
}

/// Whatever describes a mesh: a primitive, a [`MeshBuilder`](crate::MeshBuilder) or a mesh itself.
pub trait IntoMesh {
    /// Makes the mesh, or says what is wrong with the description.
    fn into_mesh(self) -> Result<Mesh, MeshError>;
}

impl IntoMesh for Mesh {
    #[inline]
    fn into_mesh(self) -> Result<Mesh, MeshError> {
        Ok(self)
    }
}

impl IntoMesh for &Mesh {
    #[inline]
    fn into_mesh(self) -> Result<Mesh, MeshError> {
        Ok(self.clone())
    }
}

/// Lets a builder carry a fault to the moment when its node is added.
impl IntoMesh for Result<Mesh, MeshError> {
    fn into_mesh(self) -> Self {
        self
    }
}
