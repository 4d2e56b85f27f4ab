//! Pleach's own extension to glTF.

#![no_main]

use pleach_fuzz::{exercise, gltf, mutator, seeds};
use pleach_io::Loader;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    _ = Loader::new().open_bytes("a.glb", file);
    exercise(Loader::new(), "a.glb", file);
});
mutator!(seeds::saved, gltf::mutate_saved);
