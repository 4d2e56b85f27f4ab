//! A section plane sweeps through a shaft in a bearing. Both inherit it, and both are capped.

use pleach::prelude::*;

fn main() -> pleach::Result<()> {
    let parts = [
        Node::mesh(Pipe::new(1.0, 0.45, 1.2).axis(Axis::X)).color(Color::ORANGE),
        Node::mesh(Capsule::new(0.4, 2.4).axis(Axis::X)).color(Color::CYAN),
    ];
    let mut scene = Scene::new();
    let bearing = scene.add(scene.root(), Node::new().children(parts))?;

    Viewer::new(scene).run(|scene, frame| {
        let behind = HalfSpace::new([0.0, 0.0, 0.6 * frame.seconds().sin()], Vec3::NEG_Z);
        scene.edit(bearing)?.set_sections(&[behind])?;
        Ok(())
    })
}
