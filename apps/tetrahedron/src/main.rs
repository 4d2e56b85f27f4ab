//! Four polygons make a tetrahedron, and two hooks share it: eight polygon paths from four nodes.

use pleach::prelude::*;

const A: [f32; 3] = [0.0, 0.0, 2.5];
const B: [f32; 3] = [2.5, 0.0, -2.5];
const C: [f32; 3] = [-2.5, 0.0, -2.5];
const D: [f32; 3] = [0.0, 4.0, 0.0];

fn main() -> pleach::Result<()> {
    let mut scene = Scene::new();
    let hooks = build(&mut scene)?;
    Viewer::new(scene)
        .title("Tetrahedron")
        .look_at([0.5, 4.0, 18.5], [-0.1, 0.5, 0.0])
        .run(|scene, frame| spin(scene, &hooks, frame.seconds()))
}

fn build(scene: &mut Scene) -> pleach::Result<[Hook; 2]> {
    // Each face runs counter-clockwise as seen from outside, and its normal follows from that.
    let face = |name: &str, corners: [[f32; 3]; 3], color| {
        Node::mesh(Polygon::new(corners)).name(name).color(Color::srgb_hex(color))
    };
    let tetrahedron = scene.insert(Node::new().name("tetrahedron").children([
        face("cba", [C, B, A], 0x7fa8ff),
        face("dab", [D, A, B], 0xff7a66),
        face("dbc", [D, B, C], 0x4fd6bd),
        face("dca", [D, C, A], 0xffc857),
    ]))?;

    let mut hook = |name: &str, x| {
        scene.insert(Node::new().name(name).translate([x, 0.0, 0.0]).child(&tetrahedron))
    };
    let hooks = [hook("right", 5.0)?, hook("left", -5.0)?];
    scene.add_all(scene.root(), &hooks)?;

    let sun = Node::light(Light::directional().intensity(0.75)).facing([-0.3, -0.5, -1.0], Vec3::Y);
    scene
        .add_all(scene.root(), [sun.name("sun"), Node::light(Light::ambient(0.45)).name("sky")])?;
    Ok(hooks)
}

fn spin(scene: &mut Scene, [right, left]: &[Hook; 2], seconds: f64) -> pleach::Result<()> {
    let angle = deg(40.0 * seconds);
    scene.edit(right)?.set_rotation(angle, Vec3::Y)?;
    scene.edit(left)?.set_rotation(-angle, Vec3::Z)?;
    Ok(())
}

#[cfg(test)]
mod tests;
