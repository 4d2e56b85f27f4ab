//! The cases of `pleach-mesh`. The size is a number of triangles, or of a polygon's points.

use std::f32::consts::TAU;
use std::hash::{BuildHasher, RandomState};

use pleach_math::{Vec2, Vec3, deg};
use pleach_mesh::{Cone, Cube, IntoMesh, Mesh, MeshBuilder, MeshError, Polygon, Sphere, Torus};

use crate::harness::{Growth, Suite};

/// A smooth closed surface of about so many triangles.
pub(crate) fn torus(triangles: usize) -> Result<Mesh, MeshError> {
    Torus::default().slices(side(triangles / 2)).stacks(side(triangles / 2)).into_mesh()
}

fn side(cells: usize) -> u32 {
    cells.isqrt().max(3) as u32
}

pub(crate) fn cases(suite: &mut Suite) {
    type Make = fn(usize) -> Result<Mesh, MeshError>;
    let fan: Make = |n| Cone::default().slices(n as u32 / 2).stacks(1).into_mesh();
    let crumpled: Make = |n| {
        let smooth = torus(n)?;
        let shaken = smooth.positions().iter().map(|&at| at + (1e4 * at).map(f32::sin) / 10.0);
        MeshBuilder::triangles(shaken).indices(smooth.indices().to_vec()).into_mesh()
    };
    let sphere: Make = |n| Sphere::default().slices(side(n / 2)).stacks(side(n / 2)).into_mesh();
    let cube: Make = |n| Cube::default().divisions(side(n / 12)).into_mesh();
    for (name, make) in
        [("torus", torus as Make), ("sphere", sphere), ("cube", cube), ("cone", fan)]
    {
        suite.case(&format!("mesh/{name}"), 100_000, Growth::Linear, |n| Ok(move || Ok(make(n)?)));
    }

    type Shade = fn(MeshBuilder) -> MeshBuilder;
    let crease: Shade = |mesh| mesh.crease(deg(30.0));
    for (name, make, shade) in [
        ("flat", torus as Make, MeshBuilder::flat as Shade),
        ("smooth", torus, MeshBuilder::smooth),
        ("crease", torus, crease),
        ("crease, two vertices with half the faces", fan, crease),
        ("crease, every edge sharp", crumpled, crease),
    ] {
        suite.case(&format!("mesh/soup, {name}"), 100_000, Growth::Linear, |n| {
            let corners = Vec::from_iter(make(n)?.triangles().flatten());
            Ok(move || Ok(shade(MeshBuilder::triangle_soup(corners.iter().copied())).into_mesh()?))
        });
    }

    type Read = fn(&Mesh) -> f64;
    let reads: [(_, _, Read); 5] = [
        ("is_closed", Growth::NLogN, |mesh| mesh.is_closed().into()),
        ("signed_volume", Growth::Linear, Mesh::signed_volume),
        ("welded", Growth::Linear, |mesh| mesh.welded().len() as f64),
        ("influences", Growth::Linear, |mesh| mesh.influences().map(|it| f64::from(it[0].1)).sum()),
        ("hash", Growth::Linear, |mesh| RandomState::new().hash_one(mesh) as f64),
    ];
    for (name, growth, read) in reads {
        suite.case(&format!("mesh/{name}"), 100_000, growth, |n| {
            let mesh = torus(n)?;
            Ok(move || Ok(read(&mesh)))
        });
    }

    // Each gives the point of an outline at a step and at that share of a turn.
    type Outline = fn(f32, f32) -> Vec2;
    let outlines: [(_, Outline); 4] = [
        ("convex", |_, turn| Vec2::from_angle(turn)),
        ("a gear", |step, turn| Vec2::from_angle(turn) * (1.0 + step % 2.0 / 20.0)),
        ("a coast", |step, turn| Vec2::from_angle(turn) * (3.0 + (step / 9.0).sin() * turn.sin())),
        ("a scribble", |step, _| Vec2::new((step * step).sin(), (1.7 * step).cos())),
    ];
    for (name, point) in outlines {
        suite.case(&format!("mesh/polygon, {name}"), 1_000, Growth::NLogN, |n| {
            let at = |step: usize| point(step as f32, TAU * step as f32 / n as f32).extend(0.0);
            let points: Vec<Vec3> = (0..n).map(at).collect();
            Ok(move || Ok(Polygon::new(points.clone()).into_mesh()?))
        });
    }
}
