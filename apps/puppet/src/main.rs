//! A wind-up robot that walks round its stage and waves.
//!
//! [`rig`] has its proportions and joints, [`body`] hangs shapes on them, and [`gait`] moves them.

mod body;
mod gait;
mod rig;
mod stage;

use pleach::prelude::*;

fn main() -> pleach::Result<()> {
    let mut scene = Scene::new();
    scene.add(scene.root(), stage::stage())?;
    let puppet = body::puppet(&mut scene)?;
    let puppet = scene.add(scene.root(), puppet)?;

    Viewer::new(scene)
        .title("Puppet")
        .background(Color::srgb_hex(0x27324a))
        .look_at([0.0, 2.7, 8.4], [0.0, 1.35, 0.0])
        .run(|scene, frame| gait::pose(scene, puppet, frame.seconds()))
}

#[cfg(test)]
mod tests;
