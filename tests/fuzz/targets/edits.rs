//! Sequences of edits to a graph, with and without the history.

#![no_main]

use pleach_fuzz::edits::{Step, run};

libfuzzer_sys::fuzz_target!(|steps: Vec<Step>| run(&steps));
