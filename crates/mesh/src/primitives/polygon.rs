//! The primitive made from an outline.

use pleach_math::{DVec3, Vec2, Vec3};

use crate::builder::column;
use crate::triangulate::area_vector;
use crate::{IntoMesh, Mesh, MeshBuilder, MeshError, triangulate};

/// A flat face with three or more corners, which may be concave. It stays where its points are.
///
/// Its front is the side that its normals point to. With none given, that is the side from which
/// the points run counter-clockwise.
///
/// ```
/// use pleach_math::Vec3;
/// use pleach_mesh::{IntoMesh, Polygon};
///
/// let face = Polygon::new([Vec3::ZERO, Vec3::Z, Vec3::X]).into_mesh()?;
/// assert_eq!(face.normals(), [Vec3::Y; 3]);
/// # Ok::<(), pleach_mesh::MeshError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Polygon {
    points: Vec<Vec3>,
    normals: Vec<Vec3>,
    uvs: Vec<Vec2>,
    two_sided: bool,
}

impl Polygon {
    /// The polygon with these corners, in order.
    pub fn new(points: impl IntoIterator<Item: Into<Vec3>>) -> Self {
        Self { points: column(points), normals: Vec::new(), uvs: Vec::new(), two_sided: true }
    }

    /// One normal for the whole face, in place of the computed one.
    pub fn normal(self, normal: impl Into<Vec3>) -> Self {
        Self { normals: vec![normal.into(); self.points.len()], ..self }
    }

    /// A normal for each point.
    pub fn normals(self, normals: impl IntoIterator<Item: Into<Vec3>>) -> Self {
        Self { normals: column(normals), ..self }
    }

    /// Texture coordinates for each point. By default there are none.
    pub fn uvs(self, uvs: impl IntoIterator<Item: Into<Vec2>>) -> Self {
        Self { uvs: column(uvs), ..self }
    }

    /// Whether the back is drawn too, as it is by default.
    pub fn two_sided(self, two_sided: bool) -> Self {
        Self { two_sided, ..self }
    }
}

/// A triangle 1 wide and 1 high that faces +Z.
impl Default for Polygon {
    fn default() -> Self {
        Self::new([[-0.5, -0.5, 0.0], [0.5, -0.5, 0.0], [0.0, 0.5, 0.0]])
    }
}

impl IntoMesh for Polygon {
    fn into_mesh(self) -> Result<Mesh, MeshError> {
        let Self { points, mut normals, uvs, two_sided } = self;
        let mut indices = Vec::new();
        triangulate(&points, &mut indices)?;
        let front = area_vector(&points).try_normalize().ok_or(MeshError::NoArea)?;
        if normals.is_empty() {
            normals = vec![front.as_vec3(); points.len()];
        } else if normals.iter().map(|normal| normal.as_dvec3()).sum::<DVec3>().dot(front) < 0.0 {
            // Wound against its normals, the face would be lit from behind on both sides.
            indices.reverse();
        }
        let face = MeshBuilder::triangles(points).indices(indices).normals(normals).uvs(uvs);
        face.two_sided(two_sided).name("polygon").into_mesh()
    }
}
