//! What can be given where a position or a direction is wanted.

use glam::DVec3;

/// Three numbers: anything that converts to a [`DVec3`], or an array of `f32` or of integers.
/// Literals such as `[0.1, 0.0, 0.0]` stay `f64`.
///
/// `Via` only keeps those two cases apart, and is always inferred.
///
/// ```
/// use pleach_math::Transform;
///
/// let sensor: [f32; 3] = [1.0, 2.0, 3.0];
/// assert_eq!(Transform::from_translation(sensor), Transform::from_translation([1, 2, 3]));
/// assert_eq!(Transform::from_translation([0.1, 0.0, 0.0]).translation.x, 0.1_f64);
/// ```
#[diagnostic::on_unimplemented(note = "give a `Vec3`, a `DVec3`, or an array of three numbers")]
pub trait IntoVector<Via> {
    /// The numbers as `f64`.
    fn into_vector(self) -> DVec3;
}

impl<T: Into<DVec3>> IntoVector<DVec3> for T {
    #[inline(always)]
    fn into_vector(self) -> DVec3 {
        self.into()
    }
}

macro_rules! arrays_of {
    ($($number:ty),*) => {$(
        impl IntoVector<$number> for [$number; 3] {
            #[inline(always)]
            fn into_vector(self) -> DVec3 {
                let [x, y, z] = self;
                DVec3::new(x as f64, y as f64, z as f64)
            }
        }
    )*};
}

arrays_of!(f32, i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);
