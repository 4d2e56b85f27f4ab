//! Three views of one scene: the user's, a map from above, and a camera that rides in the scene.

use pleach::prelude::*;

fn main() -> pleach::Result<()> {
    let tower = Node::mesh(Cone::new(0.8, 2.0).axis(Axis::Y)).translate([0.0, 1.0, 0.0]);
    let ground = Node::mesh(Disc::new(5.0).axis(Axis::Y)).color(Color::GREY);
    let drone = Node::new()
        .behave(Orbit::new(4.0, 12.0))
        .child(Node::mesh(Sphere::new(0.3)).translate([0.0, 0.3, 0.0]).color(Color::CYAN))
        .child(
            Node::camera(Lens::default())
                .name("eye")
                .translate([0.0, 0.9, 0.0])
                .behave(LookAt::new(DVec3::Y)),
        );
    let mut scene = Scene::new();
    scene.add_all(scene.root(), [tower.color(Color::ORANGE), ground, drone])?;

    let above = Camera::looking_at([0.0, 20.0, 0.0], Vec3::ZERO, Vec3::NEG_Z);
    let map =
        Inset::new(above.with_lens(Lens::orthographic(11.0))).area([0.01, 0.02], [0.18, 0.32]);
    let ride = Inset::through(scene.find_path(scene.root(), "eye")?);
    Viewer::new(scene)
        .inset(map.background(Color::BLACK))
        .inset(ride.background(Color::BLACK))
        .show()
}
