//! Shared parts, and what they inherit.

use pleach::prelude::*;

use crate::{BLUE, CORAL, CREAM, Exhibit, GOLD, INK, TEAL, raised, turntable};

pub(crate) fn exhibits(scene: &mut Scene) -> pleach::Result<[Exhibit; 7]> {
    let rocket = rocket(scene)?;
    let fleet = [(-0.95, CORAL), (0.0, GOLD), (0.95, TEAL)].map(|(x, color)| {
        Node::translation([x, 0.0, 0.0]).color(Color::srgb_hex(color)).child(&rocket)
    });
    let fleet = scene.insert(Node::new().name("fleet").children(fleet))?;
    Ok([
        ("Shared parts", turntable(-30.0).child(engine(scene)?)),
        ("Inheritance", Node::new().child(&fleet)),
        ("Override", Node::new().color(Color::srgb_hex(BLUE)).overriding().child(&fleet)),
        ("Glass and metal", glass()),
        ("Section plane", section()),
        ("Wireframe", edges()),
        ("Line drawing", drawing()),
    ])
}

/// The hull sets no colour, so it takes its parent's. The rest keep their own.
fn rocket(scene: &mut Scene) -> pleach::Result<Hook> {
    let cream = Color::srgb_hex(CREAM);
    let fin = raised(Capsule::new(0.13, 0.35).axis(Axis::Y), 0.3).scale([0.35, 1.0, 1.0]);
    let fin = scene.insert(Node::translation([0.0, 0.0, 0.33]).color(cream).child(fin))?;
    let window = Node::mesh(Torus::new(0.18, 0.1))
        .translate([0.0, 1.0, 0.28])
        .color(cream)
        .child(Node::mesh(Sphere::new(0.12)).color(Color::srgb_hex(INK)).scale([1.0, 1.0, 0.5]));
    let rocket = Node::new()
        .name("rocket")
        .child(raised(Capsule::new(0.3, 0.8).axis(Axis::Y), 0.85).name("hull"))
        .child(raised(Cone::new(0.26, 0.45).axis(Axis::Y), 1.63).name("nose").color(cream))
        .child(window)
        .children(
            [60.0, 180.0, 300.0].map(|angle| Node::rotation(deg(angle), Vec3::Y).child(&fin)),
        );
    Ok(scene.insert(rocket)?)
}

/// One spoke makes a wheel, one wheel an axle, and one axle all six wheels.
fn engine(scene: &mut Scene) -> pleach::Result<Node> {
    let part = |mesh: Node, color, at: [f64; 3]| mesh.color(Color::srgb_hex(color)).translate(at);
    let spoke = scene.insert(Node::mesh(Cube::sized([0.5, 0.05, 0.05])).name("spoke"))?;
    let wheel = Node::mesh(Torus::new(0.33, 0.21))
        .name("wheel")
        .behave(Spin::new(Vec3::Z, deg(-90.0)))
        .children(
            [0.0, 60.0, 120.0].map(|angle| Node::rotation(deg(angle), Vec3::Z).child(&spoke)),
        );
    let wheel = scene.insert(wheel.color(Color::srgb_hex(CREAM)))?;
    let axle = [-0.47, 0.47].map(|z| Node::translation([0.0, 0.33, z]).child(&wheel));
    let axle = scene.insert(Node::new().name("axle").children(axle))?;
    Ok(Node::new()
        .children([-0.72, 0.0, 0.72].map(|x| Node::translation([x, 0.0, 0.0]).child(&axle)))
        .children([
            part(Node::mesh(Cube::sized([2.3, 0.2, 0.8])), INK, [0.0, 0.48, 0.0]),
            part(Node::mesh(Capsule::new(0.38, 0.9).axis(Axis::X)), TEAL, [0.3, 0.93, 0.0]),
            part(Node::mesh(Cube::sized([0.75, 1.0, 0.8])), CORAL, [-0.7, 1.05, 0.0]),
            part(Node::mesh(Cube::sized([0.4, 0.3, 0.82])), CREAM, [-0.7, 1.25, 0.0]),
            part(Node::mesh(Cube::sized([0.95, 0.1, 1.0])), GOLD, [-0.7, 1.6, 0.0]),
            part(Node::mesh(Pipe::new(0.17, 0.11, 0.5).axis(Axis::Y)), GOLD, [0.7, 1.45, 0.0]),
            part(Node::mesh(Sphere::new(0.17)), GOLD, [0.15, 1.3, 0.0]),
        ]))
}

fn glass() -> Node {
    let glass =
        Material::blinn_phong(Color::srgb_hex(0xa8e4ff)).specular(Color::WHITE * 3.0, 120.0);
    let gold = Material::physical(Color::srgb_hex(0xffcf6b), 1.0, 0.35);
    let rings = [(0.62, Axis::Z), (0.42, Axis::X)]
        .map(|(radius, axis)| raised(Torus::new(radius, radius - 0.2).axis(axis), 1.05));
    Node::new().children([
        raised(Cylinder::new(0.62, 0.24).axis(Axis::Y), 0.12).color(Color::srgb_hex(CREAM)),
        turntable(-30.0).material(gold).children(rings),
        raised(Sphere::new(0.88), 1.05).name("globe").material(glass.two_sided()).opacity(0.2),
    ])
}

/// A ball bearing on its shaft. Every part inherits the plane, and is capped where that cuts it.
fn section() -> Node {
    let race = |radius, hole| Node::mesh(Pipe::new(radius, hole, 0.7).axis(Axis::Y));
    let balls = (0..8).map(|index| {
        let place = DVec2::from_angle((45.0 * f64::from(index)).to_radians()) * 0.75;
        Node::mesh(Sphere::new(0.26)).translate([place.x, 0.12, place.y])
    });
    let keep = [HalfSpace::new(Vec3::ZERO, Vec3::NEG_Z)];
    let hatched = CapStyle::default().hatching(6.0);
    let bearing = Node::new().translate([0.2, 0.75, 0.5]).sections(&keep).caps(hatched).children([
        race(1.25, 1.02).color(Color::srgb_hex(CORAL)),
        race(0.48, 0.28).color(Color::srgb_hex(TEAL)),
        Node::new().color(Color::srgb_hex(GOLD)).children(balls),
        raised(Cylinder::new(0.27, 1.8).axis(Axis::Y), 0.15).color(Color::srgb_hex(CREAM)),
    ]);
    Node::rotation(deg(-20.0), Vec3::Y).child(bearing)
}

fn edges() -> Node {
    let gem = raised(Sphere::new(0.55).slices(8).stacks(5).axis(Axis::Y), 0.95);
    let cage = raised(Sphere::new(0.95).slices(12).stacks(6).axis(Axis::Y), 0.95);
    let wire = Material::unlit(Color::srgb_hex(CREAM)).line_width(1.5);
    turntable(10.0)
        .child(gem.color(Color::srgb_hex(GOLD)).fill(Fill::FacesAndEdges))
        .child(cage.material(wire).fill(Fill::Wireframe))
}

/// A flange with a dashed centre line, and a decal in its top face.
fn drawing() -> Node {
    let pipe = |radius, height: f32, y| raised(Pipe::new(radius, 0.26, height).axis(Axis::Y), y);
    let ink = Material::unlit(Color::srgb_hex(CORAL)).line_width(1.5);
    let center_line = Node::mesh(MeshBuilder::lines([Vec3::ZERO, Vec3::Y * 2.1]))
        .material(ink.clone())
        .dashes(Dashes { dash: 0.14, gap: 0.08 });
    let mark = Node::mesh(Disc::new(0.13).axis(Axis::Y)).translate([0.0, 0.25, 0.68]);
    let flange = [pipe(0.9, 0.25, 0.125), pipe(0.45, 1.1, 0.8)];
    turntable(20.0)
        .child(
            Node::new()
                .fill(Fill::HiddenLine)
                .edges(EdgeStyle::default().width(1.5))
                .children(flange),
        )
        .child(center_line)
        .child(mark.material(ink).decal(1))
}
