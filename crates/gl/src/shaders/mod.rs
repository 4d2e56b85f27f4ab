//! GL programs, built from the parts in `glsl/` and specialised to what each draw needs.

mod fullscreen;
mod link;
mod program;
mod programs;
mod source;
mod variant;

pub(crate) use fullscreen::{Blend, Fullscreen, FullscreenShader};
pub(crate) use link::Dialect;
pub(crate) use program::Program;
pub(crate) use programs::Programs;
pub(crate) use source::glsl;
pub(crate) use variant::{Features, MapSet, SOLID_ALPHA, Variant};
