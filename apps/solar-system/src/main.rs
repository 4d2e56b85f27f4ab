//! The Sun, the planets, their main moons, an asteroid belt and a comet. Click one to follow it.
//!
//! [`bodies`] has the figures, [`system`] the graph, [`looks`] the surfaces and the sky, and
//! [`wanderers`] the belt, the comet and the probe. Behaviours move them all.

mod bodies;
mod looks;
mod scale;
mod system;
mod wanderers;

use clap::Parser;
use pleach::prelude::*;
use pleach::viewer::{BINDINGS, Binding, Options};

use crate::scale::Scale;
use crate::system::Sight;

/// The solar system. Click a body to follow it.
#[derive(Parser)]
#[command(after_help = format!("In the window:\n{}", Binding::listing(BINDINGS)))]
struct Arguments {
    /// Use real sizes and distances, in metres, and start beside a 10 m probe at Neptune
    #[arg(long)]
    true_scale: bool,
    #[command(flatten)]
    viewer: Options,
}

fn main() -> pleach::Result<()> {
    let arguments = Arguments::parse();
    let scale = if arguments.true_scale { Scale::True } else { Scale::Squeezed };
    let mut scene = system::build(scale)?;
    wanderers::add_belt(&mut scene, scale)?;
    looks::add_stars(&mut scene, scale)?;
    let camera = opening_camera(&scene, scale)?;

    Viewer::new(scene)
        .title("Solar system")
        .background(Color::srgb_hex(0x070a14))
        .camera(camera)
        .options(arguments.viewer)
        .run(|scene, frame| {
            if let Some(hit) = frame.clicked(scene) {
                visit(scene, hit.path, frame.camera_mut())?;
            }
            let day = frame.seconds() / scale.seconds(1.0);
            frame.set_status(format!("day {day:.2} (, slower  . faster  F whole system)"));
            Ok(())
        })
}

fn opening_camera(scene: &Scene, scale: Scale) -> pleach::Result<CameraControls> {
    let mut camera = CameraControls::default();
    match scale {
        Scale::Squeezed => camera.look_at([0.0, 22.0, 43.0], [0.0, -1.2, 0.0]),
        Scale::True => {
            visit(scene, scene.find_path(scene.root(), "Probe")?, &mut camera)?;
            camera.turn_to((deg(16.0), deg(4.0)))
        }
    };
    Ok(camera)
}

/// Follows the body that a path is a part of.
fn visit(scene: &Scene, path: PathId, camera: &mut CameraControls) -> pleach::Result<()> {
    let mut ancestry = scene.path(path)?.ancestry();
    if let Some((body, sight)) =
        ancestry.find_map(|at| Some((at, at.node().attachment::<Sight>()?)))
    {
        camera.follow(scene, body)?.zoom_to(sight.distance);
    }
    Ok(())
}

#[cfg(test)]
mod tests;
