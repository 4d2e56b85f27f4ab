//! What PLY, PCD and LAS share: records of named numbers, which become vertices.

mod cloud;
mod column;
mod vertices;

pub(crate) use cloud::cloud;
pub(crate) use column::{Column, Number, read_text_number};
pub(crate) use vertices::{Attributes, Vertices};
