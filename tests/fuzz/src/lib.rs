//! What the fuzz targets share: their seeds, mutations that know the formats, and the checks.
//!
//! No corpus is kept in the repository. Each mutator now and then starts again from a seed, which is
//! made here or read from the folder of models that `PLEACH_MODELS` names.

pub mod edits;
mod exercise;
pub mod gltf;
mod json;
mod mutation;
#[path = "../../../crates/io/tests/io/samples/mod.rs"]
mod samples;
pub mod scan_seeds;
pub mod seeds;
pub mod step;
pub mod xml_seeds;

pub use exercise::{exercise, with_assets};
pub use mutation::{Mutation, mutate_bytes, mutate_words};
