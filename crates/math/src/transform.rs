//! Affine transforms, and their split into translation, rotation and scale.

use std::ops::Mul;

use glam::{DMat3, DMat4, DQuat, DVec3, Mat3, Quat, Vec3};

use crate::IntoVector;

/// An affine transform: any 3x3 matrix, shear and mirrors included, and then a translation.
/// `a * b` applies `b` first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// Rotation, scale and shear.
    pub linear: Mat3,
    /// Where the origin goes.
    pub translation: DVec3,
}

/// Translation x rotation x scale: the transforms that have no shear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trs {
    /// Applied last.
    pub translation: DVec3,
    /// A unit quaternion.
    pub rotation: Quat,
    /// Applied first.
    pub scale: Vec3,
}

impl Transform {
    /// The transform that changes nothing.
    pub const IDENTITY: Self = Self { linear: Mat3::IDENTITY, translation: DVec3::ZERO };

    /// A pure translation.
    pub fn from_translation<Via>(translation: impl IntoVector<Via>) -> Self {
        Self { translation: translation.into_vector(), ..Self::IDENTITY }
    }

    /// A pure rotation.
    pub fn from_rotation(rotation: DQuat) -> Self {
        Self { linear: DMat3::from_quat(rotation).as_mat3(), ..Self::IDENTITY }
    }

    /// A pure scale.
    pub fn from_scale(scale: impl Into<Vec3>) -> Self {
        Self { linear: Mat3::from_diagonal(scale.into()), ..Self::IDENTITY }
    }

    /// The top three rows of a 4x4 matrix.
    pub fn from_matrix(matrix: DMat4) -> Self {
        Self { linear: DMat3::from_mat4(matrix).as_mat3(), translation: matrix.w_axis.truncate() }
    }

    /// The same transform as a 4x4 matrix.
    pub fn to_matrix(&self) -> DMat4 {
        glam::DAffine3::from_mat3_translation(self.linear.as_dmat3(), self.translation).into()
    }

    /// Where a point goes.
    #[inline]
    pub fn point<Via>(&self, point: impl IntoVector<Via>) -> DVec3 {
        self.vector(point) + self.translation
    }

    /// Where a direction or an offset goes: translation does not apply.
    #[inline]
    pub fn vector<Via>(&self, vector: impl IntoVector<Via>) -> DVec3 {
        self.linear.as_dmat3() * vector.into_vector()
    }

    /// The unit normal of a transformed surface, still pointing outward under a mirror. It is zero
    /// where the surface collapses.
    pub fn normal<Via>(&self, normal: impl IntoVector<Via>) -> DVec3 {
        // Unlike the inverse transpose, the cofactors exist when a scale is zero.
        let DMat3 { x_axis: x, y_axis: y, z_axis: z } = self.linear.as_dmat3();
        let cofactors = DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y));
        let side = if self.is_mirrored() { -1.0 } else { 1.0 };
        (cofactors * normal.into_vector() * side).normalize_or_zero()
    }

    /// The factor by which volumes grow, negative under a mirror.
    #[inline]
    pub fn determinant(&self) -> f64 {
        self.linear.as_dmat3().determinant()
    }

    /// Whether the transform turns counter-clockwise faces clockwise.
    #[inline]
    pub fn is_mirrored(&self) -> bool {
        self.determinant() < 0.0
    }

    /// The transform that undoes this one, unless this one flattens space.
    pub fn inverse(&self) -> Option<Self> {
        self.relative(&Self::IDENTITY)
    }

    /// `other` as seen from this transform's frame: `self.inverse() * other`, without the rounding
    /// that would lose a small offset between two frames far from the origin.
    pub fn relative(&self, other: &Self) -> Option<Self> {
        let linear = self.linear.as_dmat3();
        // Rounding leaves a flattened, rotated frame with a sliver of volume, which is not real.
        let upright = linear.x_axis.length() * linear.y_axis.length() * linear.z_axis.length();
        if linear.determinant().abs() <= upright * f64::from(f32::EPSILON) {
            return None;
        }
        let inverse = linear.inverse();
        let relative = Self {
            linear: (inverse * other.linear.as_dmat3()).as_mat3(),
            translation: inverse * (other.translation - self.translation),
        };
        relative.is_finite().then_some(relative)
    }

    /// The translation, rotation and scale that make this transform, with any shear left out. A
    /// mirror becomes a negative X scale. The rotation is a unit quaternion even at zero scale.
    pub fn decompose(&self) -> Trs {
        let linear = self.linear.as_dmat3();
        let x_side = if self.is_mirrored() { -1.0 } else { 1.0 };
        let frame = orthonormal_frame([linear.x_axis * x_side, linear.y_axis, linear.z_axis]);
        Trs {
            translation: self.translation,
            rotation: DQuat::from_mat3(&frame).normalize().as_quat(),
            scale: DVec3::from_array([0, 1, 2].map(|i| frame.col(i).dot(linear.col(i)))).as_vec3(),
        }
    }

    /// [`decompose`](Self::decompose), but only if there is no shear for it to lose.
    pub fn to_trs(&self) -> Option<Trs> {
        let trs = self.decompose();
        let rebuilt = Self::from(trs).linear;
        let matches = |i| {
            let column: Vec3 = self.linear.col(i);
            column.abs_diff_eq(rebuilt.col(i), 2e-6 * column.abs().max_element())
        };
        (0..3).all(matches).then_some(trs)
    }

    /// Whether no number is NaN or infinite.
    pub fn is_finite(&self) -> bool {
        self.linear.is_finite() && self.translation.is_finite()
    }

    /// Whether every number is within `tolerance` of the other transform's.
    pub fn abs_diff_eq(&self, other: &Self, tolerance: f64) -> bool {
        self.to_matrix().abs_diff_eq(other.to_matrix(), tolerance)
    }
}

/// The right-handed frame that follows the columns, inventing directions for those that are zero.
fn orthonormal_frame(columns: [DVec3; 3]) -> DMat3 {
    let Some(first) = (0..3).find(|&i| columns[i].try_normalize().is_some()) else {
        return DMat3::IDENTITY;
    };
    let second = (first + 1) % 3;
    let third = (first + 2) % 3;
    let mut axes = [columns[first].normalize(); 3];
    axes[second] = (perpendicular(axes[first], columns[second]).map(|n| n.cross(axes[first])))
        .or_else(|| perpendicular(columns[third], axes[first]))
        .unwrap_or_else(|| axes[first].any_orthonormal_vector());
    axes[third] = axes[first].cross(axes[second]);
    DMat3::from_cols(axes[0], axes[1], axes[2])
}

/// The unit vector along `a` x `b`, unless they are parallel but for rounding: what is left of the
/// cross product then points anywhere.
pub(crate) fn perpendicular(a: DVec3, b: DVec3) -> Option<DVec3> {
    let cross = a.try_normalize()?.cross(b.try_normalize()?);
    (cross.length() > 1e-9).then(|| cross.normalize())
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul for Transform {
    type Output = Self;
    #[inline]
    fn mul(self, first: Self) -> Self {
        Self { linear: self.linear * first.linear, translation: self.point(first.translation) }
    }
}

impl Trs {
    /// No translation, no rotation and a scale of 1.
    pub const IDENTITY: Self =
        Self { translation: DVec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };
}

impl Default for Trs {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl From<Trs> for Transform {
    #[inline]
    fn from(trs: Trs) -> Self {
        let rotation = DMat3::from_quat(trs.rotation.as_dquat().normalize());
        let linear = rotation * DMat3::from_diagonal(trs.scale.as_dvec3());
        Self { linear: linear.as_mat3(), translation: trs.translation }
    }
}
