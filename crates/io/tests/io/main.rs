//! Tests of reading files. Each writes the small files that it needs.

mod images;
mod labels;
