//! A wind-up robot that watches a ball, chases it and kicks it.
//!
//! [`rig`] has its proportions and joints, [`body`] hangs shapes on them, and [`clips`] has the keys
//! that move them. [`mind`] chooses what it does, and [`ball`] rolls until a boot touches it.

mod ball;
mod body;
mod clips;
mod mind;
mod rig;
mod stage;

use pleach::prelude::*;

fn main() -> pleach::Result<()> {
    Viewer::new(build()?)
        .title("Puppet")
        .background(Color::srgb_hex(0x27324a))
        .look_at([0.0, 3.5, 9.6], [0.0, 1.25, 0.0])
        .show()
}

fn build() -> pleach::Result<Scene> {
    let mut scene = Scene::new();
    scene.add(scene.root(), stage::stage())?;
    let puppet = body::puppet(&mut scene)?.translate([-1.3, 0.0, -0.9]);
    let puppet = scene.add(scene.root(), puppet)?;
    clips::add(&mut scene, puppet)?;
    let ball = ball::add(&mut scene, puppet)?;
    mind::add(&mut scene, puppet, ball)?;
    Ok(scene)
}

#[cfg(test)]
mod tests;
