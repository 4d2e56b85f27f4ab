//! Lambert shading written by hand, in `lambert.glsl`. The three balls are still one draw.

use pleach::prelude::*;

fn main() -> pleach::Result<()> {
    let by_hand = Material::custom(Shader::new(include_str!("lambert.glsl")));
    let balls = [(-1.2, Color::RED), (0.0, Color::ORANGE), (1.2, Color::CYAN)]
        .map(|(x, color)| Node::mesh(Sphere::default()).translate([x, 0.0, 0.0]).color(color));

    let mut scene = Scene::new();
    scene.add(scene.root(), Node::new().material(by_hand).children(balls))?;
    Viewer::new(scene).show()
}
