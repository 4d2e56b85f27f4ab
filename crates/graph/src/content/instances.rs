//! One mesh at many places.

use std::hash::{Hash, Hasher};

use bytemuck::cast_slice;
use pleach_math::glam::{Mat3A, Vec3A};
use pleach_math::{Aabb, Color, Transform, Vec3};
use pleach_mesh::{IntoMesh, Mesh, MeshError};

use crate::Invalid;

/// One mesh at many places, in one node: arrows of a vector field, atoms, markers. It is one draw,
/// and a pick says which instance it hit.
///
/// Each list is empty, or has a value for each position. An instance whose position, direction or
/// size is NaN or infinite is skipped, as is one of size zero. The others keep their numbers.
///
/// ```
/// use pleach_graph::{Instances, Node, Scene};
/// use pleach_math::Vec3;
/// use pleach_mesh::Arrow;
///
/// let wind = Instances::new(Arrow::default(), [Vec3::ZERO, Vec3::X])?.vectors([Vec3::Y, 2.0 * Vec3::Y]);
/// assert_eq!(wind.transform(1).map(|own| own.point(Vec3::Z)), Some([1.0, 2.0, 0.0].into()));
/// let mut scene = Scene::new();
/// scene.add(scene.root(), Node::instances(wind))?;
/// # Ok::<(), pleach_graph::Failure>(())
/// ```
#[derive(Clone)]
#[non_exhaustive]
#[must_use]
pub struct Instances {
    /// The mesh.
    pub mesh: Mesh,
    /// Where each has the mesh's origin, in the node's space.
    pub positions: Vec<Vec3>,
    /// Where each has the mesh's +Z. A zero leaves the mesh as it is.
    pub directions: Vec<Vec3>,
    /// Whether each is scaled by the length of its direction too.
    pub scales_by_length: bool,
    /// The factor that each is scaled by: 0 or more.
    pub sizes: Vec<f32>,
    /// The colour of each, in place of the node's, unless an override or a path sets that.
    pub colors: Vec<Color>,
    /// Numbers that a [`ColorMap`](crate::ColorMap) can show, each list with its name.
    pub scalars: Vec<(String, Vec<f32>)>,
}

/// Collecting a `Vec`'s own iterator reuses its allocation.
fn column<T>(values: impl IntoIterator<Item: Into<T>>) -> Vec<T> {
    values.into_iter().map(Into::into).collect()
}

impl Instances {
    /// A mesh at each of some positions. A `Vec` is moved, here and in the other lists.
    pub fn new(
        mesh: impl IntoMesh,
        positions: impl IntoIterator<Item: Into<Vec3>>,
    ) -> Result<Self, MeshError> {
        Ok(Self {
            mesh: mesh.into_mesh()?,
            positions: column(positions),
            directions: Vec::new(),
            scales_by_length: false,
            sizes: Vec::new(),
            colors: Vec::new(),
            scalars: Vec::new(),
        })
    }

    /// Turns each one's +Z to a direction of any length.
    pub fn directions(self, directions: impl IntoIterator<Item: Into<Vec3>>) -> Self {
        Self { directions: column(directions), scales_by_length: false, ..self }
    }

    /// Turns each one's +Z to a vector, and scales it by that vector's length.
    pub fn vectors(self, vectors: impl IntoIterator<Item: Into<Vec3>>) -> Self {
        Self { scales_by_length: true, ..self.directions(vectors) }
    }

    /// Scales each one.
    pub fn sizes(self, sizes: impl IntoIterator<Item = f32>) -> Self {
        Self { sizes: column(sizes), ..self }
    }

    /// Colours each one.
    pub fn colors(self, colors: impl IntoIterator<Item: Into<Color>>) -> Self {
        Self { colors: column(colors), ..self }
    }

    /// Adds a number for each one, which a colour map can show by this name. NaN is no value.
    pub fn scalar(
        mut self,
        name: impl Into<String>,
        values: impl IntoIterator<Item = f32>,
    ) -> Self {
        let name = name.into();
        self.scalars.retain(|(known, _)| *known != name);
        self.scalars.push((name, column(values)));
        self
    }

    /// The values of the scalar with this name.
    pub fn scalar_values(&self, name: &str) -> Option<&[f32]> {
        self.scalars.iter().find_map(|(own, values)| (own == name).then_some(&**values))
    }

    /// From the mesh's space to the node's, for an instance that is there and is not skipped.
    #[inline]
    pub fn transform(&self, index: usize) -> Option<Transform> {
        let (position, linear) = self.placement(index)?;
        Some(Transform { linear: linear.into(), translation: position.as_dvec3() })
    }

    /// The number and the [transform](Self::transform) of each instance that is not skipped.
    pub fn transforms(&self) -> impl Iterator<Item = (usize, Transform)> {
        (0..self.positions.len()).filter_map(|index| Some((index, self.transform(index)?)))
    }

    /// The number of each instance that is not skipped, and a box in the node's space that holds it.
    pub fn boxes(&self) -> impl Iterator<Item = (usize, Aabb)> {
        let capsule = Capsule::around(&self.mesh);
        (0..self.positions.len()).filter_map(move |index| {
            let [min, max] = capsule.corners(self.pose(index)?).map(|corner| corner.as_dvec3());
            Some((index, Aabb { min, max }))
        })
    }

    /// The box around them all.
    pub(super) fn bounds(&self) -> Aabb {
        let capsule = Capsule::around(&self.mesh);
        let poses = (0..self.positions.len()).filter_map(|index| self.pose(index));
        let [min, max] = (poses.map(|pose| capsule.corners(pose)))
            .fold([Vec3A::INFINITY, Vec3A::NEG_INFINITY], |[min, max], [low, high]| {
                [min.min(low), max.max(high)]
            });
        let bounds = Aabb { min: min.as_dvec3(), max: max.as_dvec3() };
        if self.mesh.bounds().is_empty() { Aabb::EMPTY } else { bounds }
    }

    /// An instance's origin and axes.
    #[inline(always)]
    pub(crate) fn placement(&self, index: usize) -> Option<(Vec3A, Mat3A)> {
        let Pose { position, axis, scale } = self.pose(index)?;
        let (x, y) = axis.any_orthonormal_pair();
        Some((position, Mat3A::from_cols(x, y, axis) * scale))
    }

    #[inline(always)]
    fn pose(&self, index: usize) -> Option<Pose> {
        let position = Vec3A::from(*self.positions.get(index)?);
        let direction = self.directions.get(index).map_or(Vec3A::Z, |&own| own.into());
        let mut length = direction.length();
        let mut axis = direction * length.recip();
        if !(1e-15..1e15).contains(&length) {
            (axis, length) = normalize_exactly(direction);
        }
        let size = self.sizes.get(index).copied().unwrap_or(1.0);
        let scale = if self.scales_by_length { size * length } else { size };
        let is_drawn = scale > 0.0 && (position + axis * scale).is_finite();
        is_drawn.then_some(Pose { position, axis, scale })
    }

    pub(super) fn validate(&self) -> Result<(), Invalid> {
        let positions = self.positions.len();
        let own = [
            ("directions", self.directions.len()),
            ("sizes", self.sizes.len()),
            ("colours", self.colors.len()),
        ];
        let given = own.into_iter().filter(|&(_, count)| count > 0);
        let scalars = self.scalars.iter().map(|(_, values)| ("values of a scalar", values.len()));
        if let Some((list, count)) = given.chain(scalars).find(|&(_, count)| count != positions) {
            return Err(Invalid::InstanceCount { list, count, positions });
        }
        // With no early exit, these are vectorised.
        let has_negative = self.sizes.iter().fold(false, |any, &size| any | (size < 0.0));
        Invalid::unless(!has_negative, "an instance's size must not be negative")?;
        let numbers = cast_slice::<Color, f32>(&self.colors).iter();
        Invalid::unless_finite(
            "instance colour",
            numbers.fold(true, |all, it| all & it.is_finite()),
        )
    }

    /// What is compared: bits, so that NaN equals itself.
    fn key(&self) -> impl Eq {
        let lists: [&[u8]; 4] = [
            cast_slice(&self.directions),
            cast_slice(&self.positions),
            cast_slice(&self.sizes),
            cast_slice(&self.colors),
        ];
        let scalars = self.scalars.iter().map(|(name, own)| (name, cast_slice::<f32, u8>(own)));
        (&self.mesh, self.scales_by_length, lists, Vec::from_iter(scalars))
    }
}

/// The direction and the length of a vector whose square is out of range. NaN stays NaN.
#[cold]
fn normalize_exactly(vector: Vec3A) -> (Vec3A, f32) {
    let length = vector.as_dvec3().length();
    let axis = if length == 0.0 { Vec3A::Z } else { (vector.as_dvec3() / length).as_vec3a() };
    (axis, length as f32)
}

#[derive(Clone, Copy)]
struct Pose {
    position: Vec3A,
    /// A unit vector.
    axis: Vec3A,
    scale: f32,
}

/// A capsule along Z that holds a mesh, however that is turned about Z.
#[derive(Clone, Copy)]
struct Capsule {
    ends: [f32; 2],
    radius: f32,
}

impl Capsule {
    fn around(mesh: &Mesh) -> Self {
        let [min, max] = [mesh.bounds().min, mesh.bounds().max].map(|corner| corner.as_vec3());
        Self { ends: [min.z, max.z], radius: min.abs().max(max.abs()).truncate().length() }
    }

    /// Those of the box around it, with some room for rounding.
    #[inline(always)]
    fn corners(self, Pose { position, axis, scale }: Pose) -> [Vec3A; 2] {
        let [a, b] = self.ends.map(|end| position + axis * (end * scale));
        let reach = self.radius * scale + (a.abs() + b.abs()) * f32::EPSILON;
        [a.min(b) - reach, a.max(b) + reach]
    }
}

impl PartialEq for Instances {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Instances {}

/// Reads only the ends of the lists, as a scene is given new ones in every frame.
impl Hash for Instances {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.mesh, self.positions.len()).hash(state);
        for list in [&self.positions, &self.directions] {
            [list.first(), list.last()].map(|end| end.map(bytemuck::bytes_of)).hash(state);
        }
    }
}

impl std::fmt::Debug for Instances {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} x {:?}", self.positions.len(), self.mesh)
    }
}
