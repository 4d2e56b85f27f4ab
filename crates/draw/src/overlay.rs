//! What is drawn over a finished picture.

use pleach_math::Color;

use crate::DrawList;

/// A list that is drawn over another's picture, whatever the depths there.
#[derive(Clone, Debug)]
pub struct Overlay {
    /// How it is drawn.
    pub kind: OverlayKind,
    /// What is drawn, at the picture's size. It has no shadows or overlays.
    pub list: DrawList,
}

/// How an [`Overlay`] is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum OverlayKind {
    /// As a picture is, from the same camera. Its surfaces hide one another.
    OnTop,
    /// The same from a camera of its own, so that it has no depth in the scene.
    OnScreen,
    /// Only as a line round all that it covers.
    Outline {
        /// The line's colour, which is not lit.
        color: Color,
        /// In logical pixels, up to [`MAX_OUTLINE_WIDTH`].
        width: f32,
    },
}

/// The widest that an outline can be, in logical pixels.
pub const MAX_OUTLINE_WIDTH: f32 = 32.0;
