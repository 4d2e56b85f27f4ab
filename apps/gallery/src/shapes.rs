//! Every primitive, and the texture that they share.

use pleach::prelude::*;

use crate::{CORAL, CREAM, Exhibit, GOLD, TEAL, raised};

pub(crate) fn exhibits() -> [Exhibit; 10] {
    let up = Axis::Y;
    let swaying = |node: Node, degrees| {
        let sway = Node::new().behave(Wobble::new(Vec3::Y, deg(25.0), 9.0)).child(node);
        Node::rotation(deg(degrees), Vec3::Y).child(sway)
    };
    let leaning = |node: Node| node.rotate(deg(-20.0), Vec3::X);
    [
        ("Cube", swaying(raised(Cube::new(1.15), 0.575), 35.0)),
        ("Sphere", swaying(raised(Sphere::new(0.75).axis(up), 0.75), 0.0)),
        ("Cylinder", swaying(raised(Cylinder::new(0.6, 1.35).axis(up), 0.675), 0.0)),
        ("Cone", swaying(raised(Cone::new(0.72, 1.65).axis(up), 0.825), 0.0)),
        ("Torus", swaying(leaning(raised(Torus::new(0.8, 0.3), 0.77)), -20.0)),
        ("Pipe", swaying(raised(Pipe::new(0.66, 0.44, 0.9), 0.66), -25.0)),
        ("Capsule", swaying(raised(Capsule::new(0.45, 0.8).axis(up), 0.85), 0.0)),
        ("Plane", swaying(leaning(raised(Plane::new(1.35, 1.45), 0.7)), -10.0)),
        ("Disc", swaying(leaning(raised(Disc::new(0.78), 0.75)), -10.0)),
        ("Polygon", swaying(leaning(raised(star(), 0.7)), -10.0)),
    ]
}

fn star() -> Polygon {
    let corners = std::array::from_fn::<_, 10, _>(|index| {
        let radius = if index % 2 == 0 { 0.9 } else { 0.45 };
        Vec2::from_angle((90.0 + 36.0 * index as f32).to_radians()) * radius
    });
    Polygon::new(corners.map(|corner| corner.extend(0.0)))
        .uvs(corners.map(|corner| Vec2::new(corner.x, -corner.y) / 1.8 + 0.5))
}

/// Checks that run from gold at the top to teal at the bottom, to show how each shape is wrapped.
pub(crate) fn tiles() -> pleach::Result<Pixels> {
    let rows = [GOLD, 0xf58f45, CORAL, 0xb0609f, 0x4f7fe0, TEAL];
    Ok(Pixels::from_fn(384, 384, |uv| {
        let [column, row] = (uv * Vec2::new(8.0, 6.0)).as_uvec2().to_array();
        Color::srgb_hex(if (column + row) % 2 == 0 { rows[row as usize] } else { CREAM })
    })?)
}
