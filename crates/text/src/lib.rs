//! Text for Pleach: a [`Label`] faces the camera and keeps its size on screen.
//!
//! A label becomes an ordinary node, with quads that show parts of a shared atlas, so this crate
//! needs no GL.
//!
//! ```
//! use pleach_graph::{Node, Scene};
//! use pleach_text::Label;
//!
//! let mut scene = Scene::new();
//! scene.add(scene.root(), Node::translation([0.0, 1.0, 0.0]).child(Label::new("North")))?;
//! # Ok::<(), pleach_graph::Error>(())
//! ```

mod atlas;
mod axes_box;
mod brush;
mod coverage;
mod fonts;
mod glyph;
mod label;
mod layout;
mod legend;
mod picture;
mod ticks;

pub use axes_box::AxesBox;
pub use fonts::SystemFont;
pub use label::{Backing, Label};
pub use legend::Legend;

/// Texels to a logical pixel. A screen at scale factor 2 shows each texel, and one at scale factor
/// 1 the mean of four.
const DENSITY: f32 = 2.0;
