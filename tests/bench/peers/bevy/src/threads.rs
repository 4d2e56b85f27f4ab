//! `bevy-threads SCENE dynamic|static|static-1`: Bevy's threaded propagation.
//!
//! It runs on every core, or with `static-1` on a pool of one thread, which is quicker when little
//! has changed.

use anyhow::{Result, bail};
use bevy_tasks::{ComputeTaskPool, TaskPoolBuilder};
use peer_bevy::Bevy;
use pleach_workload::serve;

fn main() -> Result<()> {
    const USAGE: &str = "usage: bevy-threads SCENE dynamic|static|static-1";
    let [_, scene, setting] = &std::env::args().collect::<Vec<_>>()[..] else { bail!(USAGE) };
    // The pool is made here because an `App` would keep some of the cores for loading assets.
    ComputeTaskPool::get_or_init(|| match setting.as_str() {
        "static-1" => TaskPoolBuilder::new().num_threads(1).build(),
        _ => TaskPoolBuilder::new().build(),
    });
    match setting.as_str() {
        "dynamic" => serve::<Bevy<false>>(scene),
        "static" | "static-1" => serve::<Bevy<true>>(scene),
        _ => bail!(USAGE),
    }
}
