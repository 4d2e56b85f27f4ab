//! The lights, and what changes by itself.

use pleach::prelude::*;

use crate::{BLUE, CORAL, CREAM, Exhibit, GOLD, INK, TEAL, lighting, raised, turntable};

pub(crate) fn exhibits(scene: &mut Scene) -> pleach::Result<[Exhibit; 8]> {
    let pawn = Node::new().name("pawn").color(Color::srgb_hex(0xb4bacc)).children([
        raised(Cylinder::new(0.42, 0.14).axis(Axis::Y), 0.07),
        raised(Cone::new(0.33, 1.0).axis(Axis::Y), 0.6),
        raised(Torus::new(0.24, 0.08).axis(Axis::Y), 0.74),
        raised(Sphere::new(0.24), 0.98),
    ]);
    let pawn = scene.insert(pawn)?;
    Ok([
        (lighting::SOFT_LIGHT, sundial()),
        ("Point lights", point_lights().child(&pawn)),
        ("Spot light", spot_light().child(&pawn)),
        (lighting::EYE_DOME, lighting::cloud()),
        ("Blending", lighting::crossing_glass()),
        ("Level of detail", levels(scene)?),
        ("Switch", switch()),
        ("Particles", fountain()),
    ])
}

/// Gives the switch a clip that chooses each child in turn.
pub(crate) fn start(scene: &mut Scene) -> pleach::Result<()> {
    let signal = scene.find(scene.root(), "signal")?;
    let keys = [(0.0, 2), (2.0, 1), (3.0, 0), (5.0, 0)];
    scene.add_clip(signal, Clip::new("cycle", [Channel::switch(Route::ROOT, keys)])?)?;
    scene.play(signal, "cycle")?;
    Ok(())
}

fn sundial() -> Node {
    let mark =
        || Node::mesh(Sphere::new(0.07)).translate([0.95, 0.08, 0.0]).color(Color::srgb_hex(CORAL));
    let marks =
        (0..12).map(|hour| Node::rotation(deg(30.0 * f64::from(hour)), Vec3::Y).child(mark()));
    let dial = raised(Cylinder::new(1.15, 0.16).axis(Axis::Y), 0.35).rotate(deg(10.0), Vec3::X);
    dial.color(Color::srgb_hex(CREAM))
        .children(marks)
        .child(raised(Cone::new(0.28, 1.4).axis(Axis::Y), 0.75).color(Color::srgb_hex(GOLD)))
}

fn point_lights() -> Node {
    let lamps = [(0xff4d6d, 170.0), (0x2fe0ff, -10.0)].map(|(color, phase)| {
        let color = Color::srgb_hex(color);
        Node::light(
            Light::point().color(color).intensity(2.4).inverse_square().range(3.2).shadows(),
        )
        .behave(Orbit::new(0.9, 6.0).phase(deg(phase)))
        .child(bulb(color, 0.11))
    });
    Node::new().child(Node::translation([0.0, 0.9, -0.2]).name("lamps").children(lamps))
}

fn spot_light() -> Node {
    let color = Color::srgb_hex(0xffc65c);
    let lamp = Node::light(
        Light::spot(deg(21.0), deg(26.0)).color(color).intensity(3.2).range(6.0).shadows(),
    )
    .name("spot")
    .behave(Wobble::new(Vec3::Y, deg(8.0), 5.0))
    .child(
        Node::mesh(Cone::new(0.28, 0.55)).translate([0.0, 0.0, 0.3]).color(Color::srgb_hex(CORAL)),
    )
    .child(bulb(color, 0.19).translate([0.0, 0.0, 0.03]));
    let place = DVec3::new(-1.05, 1.8, 0.45);
    Node::new()
        .child(Node::new().translate(place).facing(DVec3::Y * 0.35 - place, Vec3::Y).child(lamp))
}

fn switch() -> Node {
    let lamps = [(1.65, CORAL), (1.15, GOLD), (0.65, 0x3fe58a)]
        .map(|(height, color)| (DVec3::new(0.0, height, 0.2), Color::srgb_hex(color)));
    let dark =
        lamps.map(|(at, color)| Node::mesh(Sphere::new(0.2)).translate(at).color(color * 0.12));
    let lit = lamps.map(|(at, color)| bulb(color, 0.21).translate(at));
    Node::new()
        .color(Color::srgb_hex(INK))
        .child(raised(Cylinder::new(0.1, 0.4).axis(Axis::Y), 0.2).color(Color::srgb_hex(CREAM)))
        .child(raised(Cylinder::new(0.45, 0.1).axis(Axis::Y), 0.05).color(Color::srgb_hex(CREAM)))
        .child(raised(Cube::sized([0.7, 1.65, 0.5]), 1.15))
        .children(dark)
        .child(Node::switch(Switch::Off).name("signal").children(lit))
}

/// Three paths to one node, each of which chooses its level by its size on screen.
fn levels(scene: &mut Scene) -> pleach::Result<Node> {
    let levels = [(20, TEAL), (10, GOLD), (5, CORAL)].map(|(slices, color)| {
        let ball = Sphere::new(1.0).slices(slices).stacks(slices / 2 + 1).axis(Axis::Y);
        Node::mesh(ball).color(Color::srgb_hex(color))
    });
    let ball = scene.insert(Node::lod([75.0, 46.0]).name("levels").children(levels))?;
    let copies = [(-0.75, 0.75), (0.5, 0.44), (1.27, 0.27)]
        .map(|(x, size)| turntable(0.0).translate([x, size, 0.2]).scale(size as f32).child(&ball));
    Ok(Node::new().fill(Fill::FacesAndEdges).children(copies))
}

fn fountain() -> Node {
    let spray = Emitter::new(1500.0, 1.55)
        .velocity([0.0, 4.7, 0.0])
        .spread(deg(8.0))
        .variation(0.12)
        .gravity([0.0, -6.0, 0.0])
        .colors([CREAM, 0x9fe8ff, BLUE].map(Color::srgb_hex))
        .sizes([0.04, 0.08, 0.06])
        .start(-2.0);
    Node::new().children([
        raised(Pipe::new(1.15, 1.0, 0.3).axis(Axis::Y), 0.15).color(Color::srgb_hex(CREAM)),
        raised(Disc::new(1.05).axis(Axis::Y), 0.18).color(Color::srgb_hex(0x2f62c4)),
        Node::emitter(spray).name("spray").translate([0.0, 0.2, 0.0]),
    ])
}

fn bulb(color: Color, radius: f32) -> Node {
    Node::mesh(Sphere::new(radius)).material(Material::unlit(color.lerp(Color::WHITE, 0.15)))
}
