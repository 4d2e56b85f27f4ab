//! GL programs, built from the parts in `glsl/` and specialised to what each batch needs.

mod link;
mod program;
mod programs;
mod variant;

pub(crate) use link::{Source, link};
pub(crate) use program::Style;
pub(crate) use programs::Programs;
pub(crate) use variant::{Feature, Variant};

/// GLSL that converts between linear light and sRGB.
pub(crate) const SRGB: &str = include_str!("../glsl/srgb.glsl");
