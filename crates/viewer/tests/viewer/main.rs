//! The parts of the viewer that need no window.

mod controls;
mod input;
