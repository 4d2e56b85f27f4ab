//! STEP.

#![no_main]

use pleach_fuzz::{exercise, mutator, step};
use pleach_io::Loader;

libfuzzer_sys::fuzz_target!(|file: &[u8]| exercise(Loader::new(), "a.step", file));
mutator!(step::seeds, step::mutate);
