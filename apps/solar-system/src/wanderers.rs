//! The small things: the asteroid belt, a comet and a probe.

use std::f64::consts::TAU;

use pleach::prelude::*;

use crate::looks;
use crate::scale::{Length, Scale};
use crate::system::Sight;

const LANES: usize = 100;
const ROCKS_IN_A_LANE: usize = 500;
const BELT_EDGES: [Length; 2] = [[310e6, 12.6], [490e6, 15.6]];
const EARTH_DISTANCE_KM: f64 = 149.6e6;

/// One rock is shared round a ring, and that ring by lanes that each turn at their own rate.
pub(crate) fn add_belt(scene: &mut Scene, scale: Scale) -> pleach::Result<()> {
    let mut random = fastrand::Rng::with_seed(1);
    let [inner, outer] = BELT_EDGES;
    let size = (scale.length([100.0, 0.04]) / scale.length(outer)) as f32;
    let rock = scene.insert(Node::mesh(Sphere::new(1.0).slices(3).stacks(2)).name("rock"))?;
    let rocks = (0..ROCKS_IN_A_LANE).map(|_| {
        let around = DVec2::from_angle(TAU * random.f64()) * (0.99 + 0.02 * random.f64());
        Node::new()
            .translate([around.x, 0.03 * (random.f64() - random.f64()), around.y])
            .rotate(Angle::TURN * random.f64(), [1.0, random.f64(), random.f64()])
            .scale(size * (0.3 + 1.2 * random.f32().powi(12)))
            .child(&rock)
    });
    let ring = scene.insert(Node::new().name("ring").children(rocks))?;

    let lanes = (0..LANES).map(|_| {
        let share = random.f64().midpoint(random.f64());
        let radius = [0, 1].map(|unit| inner[unit] + (outer[unit] - inner[unit]) * share);
        // Kepler's third law.
        let year = scale.seconds(365.256 * (radius[0] / EARTH_DISTANCE_KM).powf(1.5));
        Node::new()
            .scale(scale.length(radius) as f32)
            .color(Color::srgb_hex(0x9b8878).lerp(Color::srgb_hex(0xe8d6bd), random.f32()))
            .behave(Spin::new(Vec3::Y, Angle::TURN / year).phase(Angle::TURN * random.f64()))
            .child(&ring)
    });
    let belt = Node::new().name("belt").material(Material::lambert(Color::WHITE)).children(lanes);
    scene.add(scene.root(), belt)?;
    Ok(())
}

/// Encke's comet. Its tails stream away from the Sun, whichever way it is going.
pub(crate) fn comet(scale: Scale) -> Node {
    let orbit = Orbit::new(scale.length([331.8e6, 21.0]), scale.seconds(1205.0))
        .eccentricity(0.847)
        .periapsis([-0.25, 0.0, -1.0])
        .phase(deg(27.0));
    let tail = |rate, spread, color: u32, seed| {
        let color = Color::srgb_hex(color);
        Emitter::new(rate, 4.0)
            .velocity(Vec3::Z * 0.25)
            .spread(deg(spread))
            .variation(0.5)
            .colors([Color::WHITE.with_alpha(0.06), color.with_alpha(0.035), color.with_alpha(0.0)])
            .sizes([0.03, 0.05, 0.07])
            .start(-4.0)
            .seed(seed)
    };
    let length = scale.length([10e6, 6.5]);
    let tails = Node::new()
        .name("tails")
        .scale(length as f32)
        .behave(LookAt::new(DVec3::ZERO))
        .material(Material::unlit(Color::WHITE).alpha(AlphaMode::Add))
        .child(Node::emitter(tail(500.0, 2.5, 0x6fb7ff, 1)).name("gas"))
        .child(Node::emitter(tail(900.0, 7.0, 0xffdcae, 2).gravity(Vec3::X * -0.04)).name("dust"));
    let nucleus = Node::mesh(Sphere::new(1.0))
        .name("nucleus")
        .scale(scale.length([2.4, 0.11]) as f32)
        .material(Material::unlit(Color::WHITE));
    let comet = Node::new()
        .name("Encke")
        .behave(orbit)
        .attach(Sight { distance: 2.0 * length })
        .children([nucleus, tails, looks::label("Encke", 0.03 * length)]);
    Node::rotation(deg(11.8), [-0.6, 0.0, -1.0]).name("Encke's orbit").child(comet)
}

/// Ten metres from tip to tip, and 150,000 km from the middle of Neptune.
pub(crate) fn probe() -> Node {
    let paint = |color| Material::blinn_phong(Color::srgb_hex(color)).specular(Color::GREY, 40.0);
    let panels = [-4.4, -3.15, -1.9, 1.9, 3.15, 4.4]
        .map(|x| Node::mesh(Cube::sized([1.2, 1.9, 0.04])).translate([x, 0.0, 0.06]));
    let dish = Node::mesh(Cone::new(1.3, 0.5).axis(Axis::Y).capped(false))
        .translate([0.0, 1.2, 0.0])
        .scale([1.0, -1.0, 1.0]);
    let craft = Node::new()
        .name("craft")
        .rotate(deg(32.0), [1.0, -0.9, 0.8])
        .material(paint(0xe8e8ee))
        .children([
            Node::mesh(Cube::sized([1.5, 1.9, 1.5])).material(paint(0xe0a83a)),
            Node::mesh(Cylinder::new(0.04, 9.8).axis(Axis::X)),
            Node::new().material(paint(0x27408c)).fill(Fill::FacesAndEdges).children(panels),
            dish,
            Node::mesh(Capsule::new(0.06, 1.1).axis(Axis::Y)).translate([0.0, 1.5, 0.0]),
            Node::mesh(Cone::new(0.45, 0.9).axis(Axis::Y)).translate([0.0, -1.1, 0.0]),
            Node::mesh(Pipe::new(0.28, 0.2, 0.5)).translate([0.2, -0.3, 0.9]),
        ]);
    Node::new()
        .name("Probe")
        .behave(Orbit::new(150e6, Scale::True.seconds(1.62)).phase(deg(-60.0)))
        .attach(Sight { distance: 19.0 })
        .children([craft, looks::label("Probe", 2.8)])
}
