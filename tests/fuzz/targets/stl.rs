//! STL, text and binary.

#![no_main]

use pleach_fuzz::{exercise, mutate_words, mutator, seeds};
use pleach_io::Loader;

libfuzzer_sys::fuzz_target!(|file: &[u8]| exercise(Loader::new(), "a.stl", file));
mutator!(seeds::stl, mutate_words);
