//! How finely to mesh, and how much may be made.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::error::{Error, Result};

/// How a file is meshed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// How far a mesh may be from its surfaces, in metres. With none, it is 1/2000 of each
    /// body's diagonal, and a circle has at least 32 sides unless it is tiny.
    pub tolerance: Option<f64>,
    /// A file is refused as soon as it needs more.
    pub most_vertices: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self { tolerance: None, most_vertices: 1 << 28 }
    }
}

/// The vertices that have been asked for, by all threads.
pub(crate) struct Budget {
    spent: AtomicU64,
    most: u64,
}

impl Budget {
    pub(crate) fn new(most: u64) -> Self {
        Self { spent: AtomicU64::new(0), most }
    }

    /// Asks for room for more, before they are made.
    pub(crate) fn spend(&self, vertices: usize) -> Result<()> {
        let spent = self.spent.fetch_add(vertices as u64, Ordering::Relaxed) + vertices as u64;
        if spent > self.most { Err(Error::TooLarge) } else { Ok(()) }
    }
}
