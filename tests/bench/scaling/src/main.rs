//! Times Pleach's public operations at three sizes, and flags those that grow faster than their job.
//!
//! `pleach-scaling [FILTER]...` runs the cases whose names hold any filter, or all of them. It fails
//! if a case does, or is flagged. Each module has the cases of one crate or job.

mod harness;

mod assemblies;
mod command;
mod controls;
mod data;
mod graph;
mod io;
mod math;
mod mesh;
mod motion;
mod query;

use std::process::ExitCode;

use harness::Suite;

fn main() -> ExitCode {
    let mut suite = Suite::new(std::env::args().skip(1).collect());
    math::cases(&mut suite);
    mesh::cases(&mut suite);
    graph::cases(&mut suite);
    motion::cases(&mut suite);
    query::cases(&mut suite);
    data::cases(&mut suite);
    assemblies::cases(&mut suite);
    controls::cases(&mut suite);
    io::cases(&mut suite);
    command::cases(&mut suite);
    suite.finish()
}
