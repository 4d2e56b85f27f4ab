//! Layers: which views and picks take in a subtree.

use std::fmt;
use std::ops::{BitAnd, BitOr, Not};

/// A set of the layers 0 to 31, with a bit for each. A view or a pick takes in what is in any of
/// its own.
///
/// ```
/// use pleach_graph::{Layers, Node, ViewState};
/// use pleach_math::Camera;
///
/// const MARKS: Layers = Layers(1 << 1);
/// let marks = Node::new().layers(MARKS).on_top(true);
/// let mut wrist_camera = ViewState::new(Camera::default(), [640, 480]);
/// wrist_camera.set_layers(!MARKS);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layers(pub u32);

impl Layers {
    /// Layer 0, which has all that is not put in others.
    pub const DEFAULT: Self = Self(1);
    /// Layer 31, which has what is [on the screen](crate::Node::on_screen).
    pub const SCREEN: Self = Self(1 << 31);
    /// Every layer.
    pub const ALL: Self = Self(u32::MAX);

    /// Whether they have a layer in common.
    #[inline]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The numbers of its layers, in order.
    pub fn numbers(self) -> impl Iterator<Item = u32> {
        (0..u32::BITS).filter(move |number| self.0 >> number & 1 != 0)
    }
}

impl Default for Layers {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl BitOr for Layers {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Layers {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Layers {
    type Output = Self;
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// Writes its numbers, as in `0, 3`, or `none`.
impl fmt::Display for Layers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers = Vec::from_iter(self.numbers().map(|number| number.to_string())).join(", ");
        f.write_str(if numbers.is_empty() { "none" } else { &numbers })
    }
}
