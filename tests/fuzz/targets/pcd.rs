//! PCD, text, binary and compressed.

#![no_main]

use pleach_fuzz::{exercise, mutate_words, mutator, scan_seeds};
use pleach_io::Loader;

libfuzzer_sys::fuzz_target!(|file: &[u8]| exercise(Loader::new(), "a.pcd", file));
mutator!(scan_seeds::pcd, mutate_words);
