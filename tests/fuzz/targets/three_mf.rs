//! 3MF: an archive, or a model that is put in one.

#![no_main]

use pleach_fuzz::{exercise, mutate_words, mutator, xml_seeds};
use pleach_io::Loader;
use zip::CompressionMethod;

libfuzzer_sys::fuzz_target!(|file: &[u8]| match file.starts_with(b"PK") {
    true => exercise(Loader::new(), "a.3mf", file),
    false => exercise(Loader::new(), "a.3mf", &xml_seeds::archive(file, CompressionMethod::Stored)),
});
mutator!(xml_seeds::three_mf, mutate_words);
