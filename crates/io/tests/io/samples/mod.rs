//! Files that the fuzzers start from too.

pub(crate) mod las;
pub(crate) mod pcd;
pub(crate) mod ply;
