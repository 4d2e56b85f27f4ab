//! The standard shapes. Each is a set of options, and is made along Z.

/// Declares a primitive from its options, each written once: a field, its default and its setter.
macro_rules! primitive {
    (
        $(#[$doc:meta])*
        $shape:ident { $($(#[$option_doc:meta])* $option:ident: $type:ty = $default:expr,)* }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[must_use]
        pub struct $shape {
            $($option: $type,)*
        }

        impl Default for $shape {
            fn default() -> Self {
                Self { $($option: $default,)* }
            }
        }

        impl $shape {
            $(
                $(#[$option_doc])*
                #[doc = concat!("\n\nThe default is `", stringify!($default), "`.")]
                pub const fn $option(self, $option: $type) -> Self {
                    Self { $option, ..self }
                }
            )*
        }
    };
}

mod arrow;
mod check;
mod curved;
mod faceted;
mod height_field;
mod polygon;
mod revolve;
mod straight;
mod surface;
mod tube;

pub use arrow::Arrow;
pub use curved::{Capsule, Sphere, Torus};
pub use faceted::{Cube, Plane};
pub use height_field::HeightField;
pub use polygon::Polygon;
pub use straight::{Cone, Cylinder, Disc, Pipe};
pub use tube::Tube;

/// The most vertices that a primitive may have. A finer one is refused before it is allocated.
pub const MAX_PRIMITIVE_VERTICES: usize = 1 << 24;
