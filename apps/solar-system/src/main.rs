//! The Sun, the planets and their main moons, moved by nested transform nodes.
//!
//! [`bodies`] has the figures, [`system`] the graph, and [`looks`] the surfaces and the sky.

mod bodies;
mod looks;
mod system;

use pleach::prelude::*;

use crate::system::System;

/// At this speed a planet's spin can be seen. The keys `,` and `.` change it.
const DAYS_PER_SECOND: f64 = 0.5;

fn main() -> pleach::Result<()> {
    let mut scene = Scene::new();
    let system = System::build(&mut scene)?;
    looks::add_stars(&mut scene)?;

    Viewer::new(scene)
        .title("Solar system")
        .background(Color::srgb_hex(0x070a14))
        .look_at([0.0, 20.0, 39.0], [0.0, -0.8, 0.0])
        .run(|scene, frame| {
            let (day, speed) =
                (frame.seconds() * DAYS_PER_SECOND, frame.clock().speed() * DAYS_PER_SECOND);
            frame.set_status(format!("day {day:.0} at {speed} a second (, slower  . faster)"));
            system.set_day(scene, day)
        })
}

#[cfg(test)]
mod tests;
