//! The three coordinate axes.

use glam::{DVec3, Vec3};

/// A coordinate axis: the one that is up in a scene, or the one that a primitive lies along.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// +X.
    X,
    /// +Y.
    Y,
    /// +Z.
    Z,
}

impl From<Axis> for Vec3 {
    fn from(axis: Axis) -> Self {
        Self::AXES[axis as usize]
    }
}

impl From<Axis> for DVec3 {
    fn from(axis: Axis) -> Self {
        Self::AXES[axis as usize]
    }
}
