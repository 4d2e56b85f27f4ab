//! Reading a file, and replacing one in one step. Models and pictures all go through here.
//!
//! A web page has no disk. There a file is one that the page has been given, and writing one
//! downloads it.

#[cfg_attr(not(target_family = "wasm"), path = "disk.rs")]
#[cfg_attr(target_family = "wasm", path = "page.rs")]
mod system;

pub use system::*;

/// Whether there are folders and links, as there are not in a web page.
pub const HAS_DISK: bool = !cfg!(target_family = "wasm");
