//! Keeping the digits of a model that is far from its origin, as surveys are.

use pleach_math::{DVec3, Transform, Vec3};

/// The point that a text file's vertices are measured from once they are `f32`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Origin(Option<DVec3>);

impl Origin {
    /// Past this, an `f32` is coarser than a thousandth of a unit.
    pub(crate) const FAR: f64 = 16_384.0;

    /// A position relative to the origin, which moves to the first one if that is far away.
    #[inline]
    pub(crate) fn measure(&mut self, position: [f64; 3]) -> Vec3 {
        let position = DVec3::from(position);
        let choose = || match position.abs().max_element() > Self::FAR {
            true => position.round(),
            false => DVec3::ZERO,
        };
        (position - *self.0.get_or_insert_with(choose)).as_vec3()
    }

    /// From measured positions back to the file's.
    pub(crate) fn transform(self) -> Transform {
        Transform::from_translation(self.0.unwrap_or_default())
    }
}
