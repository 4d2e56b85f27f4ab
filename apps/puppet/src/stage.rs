//! The floor and the lights.

use pleach::prelude::*;

pub(crate) const RADIUS: f32 = 3.4;

pub(crate) fn stage() -> Node {
    let floor = Node::mesh(Cylinder::new(RADIUS, 0.2).slices(128).axis(Axis::Y))
        .name("floor")
        .translate([0.0, -0.1, 0.0])
        .material(Material::lambert(Color::srgb_hex(0x5d6f96)));
    let rim = Node::mesh(Torus::new(RADIUS + 0.05, RADIUS - 0.05).slices(128).axis(Axis::Y))
        .name("rim")
        .color(Color::srgb_hex(0xf4b942));
    let lamp = |name: &str, light: Light, color, direction: [f64; 3]| {
        Node::light(light.color(Color::srgb_hex(color))).name(name).facing(direction, Vec3::Y)
    };
    Node::new().name("stage").children([
        floor,
        rim,
        Node::light(Light::ambient(0.3).color(Color::srgb_hex(0xe4e4ff))).name("sky"),
        lamp(
            "key light",
            Light::directional().intensity(0.9).shadows(),
            0xfff1dc,
            [0.5, -0.8, -0.65],
        ),
        lamp("back light", Light::directional().intensity(0.5), 0x9cc4ff, [-1.0, -0.2, 0.55]),
    ])
}
