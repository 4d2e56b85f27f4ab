//! A viewer for the tests to drive: a red cube that spins, and a line on each update.
//!
//! `X` stops it reading the clock, and a line on its input turns the cube green from a thread.

use pleach::prelude::*;

fn main() -> pleach::Result<()> {
    let mut scene = Scene::new();
    let cube = scene.add(scene.root(), Node::mesh(Cube::default()).color(Color::RED))?;
    let viewer = Viewer::new(scene).title("Probe").size([400, 300]);
    let remote = viewer.remote();
    std::thread::spawn(move || {
        std::io::stdin().lines().try_for_each(|_| {
            remote.edit(move |scene, _| Ok(scene.edit(cube)?.set_color(Color::GREEN).map(drop)?))
        })
    });

    let mut is_still = false;
    let mut clicks = 0;
    viewer.run(|scene, frame| {
        is_still |= frame.input().was_pressed('x');
        clicks += frame.input().clicks().len();
        if !is_still {
            scene.edit(cube)?.set_rotation(deg(40.0 * frame.seconds()), Vec3::Y)?;
        }
        let eye = frame.camera().camera().position;
        let size = frame.view_state().size();
        let cursor = frame.input().cursor().map(|cursor| frame.input().to_ndc(cursor));
        println!(
            "pictures={} size={}x{} clicks={clicks} side={} distance={:.3} cursor={:.2}",
            frame.stats().pictures,
            size.x,
            size.y,
            if eye.x > 0.0 { "right" } else { "left" },
            frame.camera().distance(),
            cursor.unwrap_or_default(),
        );
        Ok(())
    })
}
