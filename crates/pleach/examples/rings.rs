//! One ring, spinning in two places and two colours.

use pleach::prelude::*;

fn main() -> pleach::Result<()> {
    let mut scene = Scene::new();
    let ring = scene.insert(Node::mesh(Torus::default()).name("ring"))?;
    let pair = Node::new()
        .color(Color::RED)
        .child(Node::new().translate([-1.0, 0.0, 0.0]).child(&ring))
        .child(Node::new().translate([1.0, 0.0, 0.0]).color(Color::BLUE).child(&ring));
    scene.add(scene.root(), pair)?;

    Viewer::new(scene).run(move |scene, frame| {
        scene.edit(&ring)?.set_rotation(deg(90.0 * frame.seconds()), Vec3::Y)?;
        Ok(())
    })
}
