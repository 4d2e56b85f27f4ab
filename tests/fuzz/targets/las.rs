//! LAS and LAZ.

#![no_main]

use pleach_fuzz::{exercise, mutate_bytes, mutator, scan_seeds};
use pleach_io::Loader;

libfuzzer_sys::fuzz_target!(|file: &[u8]| exercise(Loader::new(), "a.las", file));
mutator!(scan_seeds::las, mutate_bytes);
