//! glTF, as JSON and as GLB.

#![no_main]

use pleach_fuzz::{exercise, gltf, mutator, seeds};
use pleach_io::Loader;

libfuzzer_sys::fuzz_target!(|file: &[u8]| exercise(Loader::new(), "a.gltf", file));
mutator!(seeds::plain_gltf, gltf::mutate);
