//! Times Pleach's public operations at three sizes, and flags those that grow faster than their job.
//!
//! `pleach-surface [FILTER]...` runs the cases whose names hold any filter, or all of them. It fails
//! if a case does, or is flagged. Each module has the cases of one crate.

mod harness;

mod command;
mod controls;
mod graph;
mod io;
mod math;
mod mesh;
mod motion;
mod query;

use std::process::ExitCode;

use harness::Surface;

fn main() -> ExitCode {
    let mut surface = Surface::new(std::env::args().skip(1).collect());
    math::cases(&mut surface);
    mesh::cases(&mut surface);
    graph::cases(&mut surface);
    motion::cases(&mut surface);
    query::cases(&mut surface);
    controls::cases(&mut surface);
    io::cases(&mut surface);
    command::cases(&mut surface);
    surface.finish()
}
