//! An orchard of a million leaves, all moving, from little more than a thousand nodes.
//!
//! A bough has 100 leaves, a tree holds that bough 10 times, and the orchard holds that tree 1,024
//! times. Each frame turns them all, so every path gets a new world transform. The frame's
//! figures are in the corner of the view. Zoom out to see more of it at once.

use pleach::prelude::*;

const LEAVES: u32 = 100;
const BOUGHS: u32 = 10;
/// Trees along each side of the orchard.
const ROWS: u32 = 32;
const SPACING: f64 = 5.4;
/// Steps of this angle spread things evenly round a circle, however many there are.
const GOLDEN_ANGLE: Angle = deg(137.507_764);
const AUTUMN: [u32; 5] = [0xf2b134, 0xec7d2d, 0xd9482f, 0xb5c242, 0xf7d154];

fn main() -> pleach::Result<()> {
    let mut scene = Scene::new();
    let joints = plant(&mut scene)?;
    let paths = scene.counts().paths;

    Viewer::new(scene).title("Stress").look_at([11.0, 19.0, 17.0], [0.0, 1.0, 0.0]).run(
        |scene, frame| {
            frame.set_status(format!("{paths} paths, all moving"));
            blow(scene, &joints, frame.seconds())
        },
    )
}

/// A joint that swings in the wind.
struct Sway {
    node: NodeId,
    degrees: f64,
    /// In radians a second.
    rate: f64,
    phase: f64,
}

fn plant(scene: &mut Scene) -> pleach::Result<Vec<Sway>> {
    let mut joints = Vec::new();
    let mut add = |scene: &mut Scene, parent: &Hook, joint: Node, (degrees, rate), phase| {
        scene.add(parent, joint).map(|node| joints.push(Sway { node, degrees, rate, phase }))
    };

    let leaf =
        Polygon::new([[0.0, 0.0, 0.0], [0.14, 0.0, 0.17], [0.0, 0.0, 0.42], [-0.14, 0.0, 0.17]])
            .into_mesh()?;
    let bough = scene.insert(Node::new().name("bough"))?;
    for index in 0..LEAVES {
        let out = spread(index, LEAVES, -0.6);
        let joint = Node::hinge(Vec3::X)
            .content(leaf.clone())
            .translate(out * 0.62)
            .facing(DVec3::Y - out * 1.1, out);
        add(scene, &bough, joint, (22.0, 4.0), f64::from(index))?;
    }

    let trunk = Node::mesh(Cone::new(0.24, 3.4).slices(8).stacks(1).axis(Axis::Y))
        .translate([0.0, 1.7, 0.0]);
    let tree =
        scene.insert(Node::new().name("tree").child(trunk.color(Color::srgb_hex(0x6b4a35))))?;
    for index in 0..BOUGHS {
        let joint =
            Node::hinge(Vec3::Y).translate(spread(index, BOUGHS, -0.35) * 1.2 + DVec3::Y * 2.5);
        add(scene, &tree, joint.child(&bough), (14.0, 1.7), f64::from(index))?;
    }

    let side = (SPACING * f64::from(ROWS + 1)) as f32;
    let orchard = Node::mesh(Plane::new(side, side).axis(Axis::Y)).name("orchard");
    let orchard = scene.insert(orchard.material(Material::lambert(Color::srgb_hex(0x3c5a45))))?;
    for index in 0..ROWS * ROWS {
        let [x, z] = [index % ROWS, index / ROWS]
            .map(|row| (f64::from(row) - f64::from(ROWS - 1) / 2.0) * SPACING);
        let chance = (f64::from(index * index) * 0.618_034).fract();
        let joint = Node::hinge(Vec3::Z)
            .translate([x, 0.0, z])
            .rotate(GOLDEN_ANGLE * f64::from(index), Vec3::Y)
            .scale(0.85 + 0.3 * (7.0 * chance).fract() as f32)
            .color(Color::srgb_hex(AUTUMN[(chance * AUTUMN.len() as f64) as usize]));
        add(scene, &orchard, joint.child(&tree), (4.0, 1.1), 0.15 * (x + z))?;
    }

    let sun = Node::light(Light::directional().intensity(0.9)).facing([0.5, -1.0, -0.6], Vec3::Y);
    scene.add_all(scene.root(), [sun, Node::light(Light::ambient(0.2))])?;
    scene.add(scene.root(), orchard)?;
    Ok(joints)
}

/// One of `count` directions that cover a sphere evenly, from its top down to a height of `lowest`.
fn spread(index: u32, count: u32, lowest: f64) -> DVec3 {
    let height = 1.0 - (1.0 - lowest) * (f64::from(index) + 0.5) / f64::from(count);
    let around = DVec2::from_angle(GOLDEN_ANGLE.radians() * f64::from(index))
        * (1.0 - height * height).sqrt();
    DVec3::new(around.x, height, around.y)
}

fn blow(scene: &mut Scene, joints: &[Sway], seconds: f64) -> pleach::Result<()> {
    for &Sway { node, degrees, rate, phase } in joints {
        scene.edit(node)?.set_angle(deg(degrees * (rate * seconds + phase).sin()))?;
    }
    Ok(())
}

#[test]
fn a_million_paths_move_and_are_drawn_in_three_batches() -> pleach::Result<()> {
    let mut scene = Scene::new();
    let joints = plant(&mut scene)?;
    scene.update();
    blow(&mut scene, &joints, 1.0)?;
    let mut state =
        ViewState::new(Camera::looking_at([0.0, 20.0, 20.0], Vec3::ZERO, Vec3::Y), [16, 9]);
    scene.update().draw_list(&mut state)?;
    assert!(scene.counts().nodes < 1200 && state.stats().update.moved > 1_024_000);
    assert_eq!(state.stats().batches, 3);
    Ok(())
}
