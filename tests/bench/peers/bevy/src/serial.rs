//! `bevy-serial SCENE`: Bevy on one thread, where it has no optimisation for static scenes.

use anyhow::{Context, Result};
use peer_bevy::Bevy;

fn main() -> Result<()> {
    let scene = std::env::args().nth(1).context("usage: bevy-serial SCENE")?;
    pleach_workload::serve::<Bevy<false>>(&scene)
}
