//! PLY, text and binary.

#![no_main]

use pleach_fuzz::{exercise, mutate_words, mutator, scan_seeds, with_assets};

libfuzzer_sys::fuzz_target!(|file: &[u8]| exercise(with_assets(), "a.ply", file));
mutator!(scan_seeds::ply, mutate_words);
