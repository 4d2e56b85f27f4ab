//! Every format of image.

#![no_main]

use pleach_fuzz::{mutate_bytes, mutator, seeds};
use pleach_graph::Pixels;
use pleach_io::FromImageFile;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if let Err(error) = Pixels::decode(file) {
        assert!(!error.to_string().contains(char::is_control));
    }
});
mutator!(seeds::images, mutate_bytes);
