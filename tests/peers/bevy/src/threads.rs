//! `bevy-threads SCENE static|dynamic`: Bevy on every core.

use anyhow::{Result, bail};
use bevy_tasks::{ComputeTaskPool, TaskPool};
use peer_bevy::Bevy;
use pleach_workload::serve;

fn main() -> Result<()> {
    // An `App` would keep some of the cores for loading assets.
    ComputeTaskPool::get_or_init(TaskPool::new);
    match &std::env::args().collect::<Vec<_>>()[..] {
        [_, scene, setting] if setting == "static" => serve::<Bevy<true>>(scene),
        [_, scene, setting] if setting == "dynamic" => serve::<Bevy<false>>(scene),
        _ => bail!("usage: bevy-threads SCENE static|dynamic"),
    }
}
