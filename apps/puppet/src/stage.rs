//! The floor and the lights.

use pleach::prelude::*;

const RADIUS: f32 = 2.5;

pub(crate) fn stage() -> Node {
    let floor = Node::mesh(Cylinder::new(RADIUS, 0.2).slices(128).axis(Axis::Y))
        .name("floor")
        .translate([0.0, -0.1, 0.0])
        .material(Material::lambert(Color::srgb_hex(0x5d6f96)));
    let rim = Node::mesh(Torus::new(RADIUS + 0.05, RADIUS - 0.05).slices(128).axis(Axis::Y))
        .name("rim")
        .color(Color::srgb_hex(0xf4b942));
    let lamp = |name: &str, color, intensity, direction: [f64; 3]| {
        let light = Light::directional().color(Color::srgb_hex(color)).intensity(intensity);
        Node::light(light).name(name).facing(direction, Vec3::Y)
    };
    Node::new().name("stage").children([
        floor,
        rim,
        Node::light(Light::ambient(0.3).color(Color::srgb_hex(0xe4e4ff))).name("sky"),
        lamp("key light", 0xfff1dc, 0.82, [0.4, -0.55, -0.85]),
        lamp("back light", 0x9cc4ff, 0.6, [-1.0, -0.3, 0.55]),
    ])
}

/// A soft dark patch to stand on.
pub(crate) fn shadow() -> pleach::Result<Node> {
    let shade = |uv: Vec2| (1.0 - (uv * 2.0 - 1.0).length_squared()).max(0.0).powi(2);
    let pixels = Pixels::from_fn(64, 64, |uv| Color::BLACK.with_alpha(0.7 * shade(uv)))?;
    let patch =
        Node::mesh(Disc::new(0.95).axis(Axis::Y)).name("shadow").translate([0.0, 0.005, 0.0]);
    Ok(patch.material(Material::unlit(Color::WHITE).texture(pixels)))
}
