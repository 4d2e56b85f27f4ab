//! COLLADA, with a texture.

#![no_main]

use pleach_fuzz::{exercise, mutate_words, mutator, with_assets, xml_seeds};

libfuzzer_sys::fuzz_target!(|file: &[u8]| exercise(with_assets(), "a.dae", file));
mutator!(xml_seeds::collada, mutate_words);
