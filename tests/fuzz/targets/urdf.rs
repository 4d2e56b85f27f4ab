//! URDF, with a mesh and a texture.

#![no_main]

use pleach_fuzz::{exercise, mutate_words, mutator, with_assets, xml_seeds};

libfuzzer_sys::fuzz_target!(|file: &[u8]| exercise(with_assets(), "a.urdf", file));
mutator!(xml_seeds::urdf, mutate_words);
