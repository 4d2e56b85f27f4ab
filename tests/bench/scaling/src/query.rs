//! The cases of `pleach-query`.

use anyhow::Result;
use pleach_graph::{Node, NodeId, Scene, ViewState};
use pleach_math::{Aabb, Camera, DVec3, Ray, deg};
use pleach_mesh::{Cube, IntoMesh, Mesh, MeshBuilder, Sphere};
use pleach_query::{Pick, Queries};

use crate::harness::Growth::{self, Constant, Linear, NLogN};
use crate::harness::Suite;

const USUAL: usize = 10_000;
const REPEATS: usize = 100;

/// Makes a subtree of some size.
type Subtree = fn(usize) -> Result<Node>;

/// Two subtrees of a scene, and a cache.
struct World {
    scene: Scene,
    tops: [NodeId; 2],
    queries: Queries,
}

/// One of `count` points that are spread evenly, in no order, with 64 units of room each.
fn scattered(index: usize, count: usize) -> DVec3 {
    let steps = DVec3::new(0.819_172_513, 0.671_043_607, 0.549_700_478);
    let jitter = (index as f64 * steps).map(|x| (x * x * 1e-3).sin());
    (((steps * index as f64).fract() - 0.5) * (count as f64).cbrt() + 0.3 * jitter) * 4.0
}

fn cube() -> Result<Mesh> {
    Ok(Cube::new(1.0).into_mesh()?)
}

fn cubes(count: usize) -> Result<Node> {
    let cube = cube()?;
    let one =
        |i| Node::mesh(&cube).translate(scattered(i, count)).rotate(deg(i as f64), DVec3::ONE);
    Ok(Node::new().children((0..count).map(one)))
}

/// A ball of about so many triangles.
fn ball(triangles: usize) -> Result<Node> {
    let slices = triangles.isqrt() as u32;
    Ok(Node::mesh(Sphere::new(2.0).slices(slices).stacks(slices / 2)))
}

fn cloud(count: usize) -> Result<Node> {
    Ok(Node::mesh(MeshBuilder::points((0..count).map(|i| scattered(i, count).as_vec3()))))
}

/// One node of many parts, each a triangle.
fn shards(count: usize) -> Result<Node> {
    let corners = |i| DVec3::AXES.map(|axis| (scattered(i, count) + axis * 0.01).as_vec3());
    let parts = (0..count).map(|i| MeshBuilder::triangles(corners(i)).into_mesh());
    Ok(Node::parts(parts.collect::<Result<Vec<_>, _>>()?))
}

/// A speck that touches nothing, though it is among the rest.
fn speck(_: usize) -> Result<Node> {
    Ok(Node::mesh(Cube::new(0.01)).translate([1.9, 1.8, 1.7]))
}

fn ray(number: usize) -> Pick<'static> {
    let through = scattered(number, REPEATS).normalize_or_zero();
    Ray::new(through + DVec3::Z * 1e3, DVec3::NEG_Z).expect("it has a direction").into()
}

/// Times `work` on a cache that has done it so many times before.
fn case<T>(
    suite: &mut Suite,
    (name, usual, growth): (&str, usize, Growth),
    (nodes, rehearsals): ([Subtree; 2], usize),
    work: impl Fn(&mut World) -> Result<T>,
) {
    suite.case(&format!("query/{name}"), usual, growth, |n| {
        let mut scene = Scene::new();
        let tops = [scene.add(scene.root(), nodes[0](n)?)?, scene.add(scene.root(), nodes[1](n)?)?];
        scene.update();
        let mut world = World { scene, tops, queries: Queries::new() };
        let work = &work;
        (0..rehearsals).try_for_each(|_| work(&mut world).map(drop))?;
        Ok(move || work(&mut world))
    });
}

pub(crate) fn cases(suite: &mut Suite) {
    picking(suite);
    colliding(suite);
}

fn picking(suite: &mut Suite) {
    let rays = |World { scene, queries, .. }: &mut World| {
        Ok((0..REPEATS).filter_map(|number| queries.pick(scene.update(), ray(number))).count())
    };
    case(suite, ("first rays at paths", USUAL, NLogN), ([cubes, speck], 0), rays);
    case(suite, ("rays at paths", USUAL, Constant), ([cubes, speck], 2), rays);
    case(suite, ("first rays at triangles", 100_000, NLogN), ([ball, speck], 0), rays);
    case(suite, ("rays at triangles", 100_000, Constant), ([ball, speck], 1), rays);
    case(suite, ("rays at parts", 1000, Linear), ([shards, speck], 1), rays);
    let pixels = |World { scene, queries, .. }: &mut World| {
        let camera = Camera::looking_at(DVec3::Z * 1e3, DVec3::ZERO, DVec3::Y);
        let state = ViewState::new(camera, [1000, 1000]);
        let pick =
            |x| queries.pick(scene.update(), Pick::pixel(&state, [499.0 + x as f64 / 50.0, 500.0]));
        Ok((0..REPEATS).filter_map(pick).count())
    };
    case(suite, ("pixels at points", 100_000, Constant), ([cloud, speck], 1), pixels);
    let row =
        |n| {
            let cube = cube()?;
            Ok(Node::new().children((0..n).map(|z| {
                Node::mesh(&cube).scale([9.0, 9.0, 1.0]).translate([0.0, 0.0, -(z as f64)])
            })))
        };
    case(suite, ("every hit on a ray", USUAL, NLogN), ([row, speck], 1), |world| {
        Ok(world.queries.pick_all(world.scene.update(), ray(1)))
    });
    let distinct = |n| {
        let side = |i| 1.0 + i as f32 / n as f32;
        Ok(Node::new().children((0..n).map(|i| Node::mesh(Cube::new(side(i))))))
    };
    suite.case("query/edit and touch beside many known meshes", USUAL / 2, Constant, |n| {
        let mut scene = Scene::new();
        let mut queries = Queries::new();
        let many: Result<Node> = distinct(n);
        let tops = scene.add_all(scene.root(), [speck(0)?, speck(0)?, many?])?;
        queries.pick_all(scene.update(), Ray::new(DVec3::ZERO, DVec3::Z).expect("a direction"));
        Ok(move || {
            (0..REPEATS).try_for_each(|_| {
                scene.edit(tops[0])?.translate_by(DVec3::X)?;
                Ok(queries.touches(scene.update(), tops[0], tops[1]).map(drop)?)
            })
        })
    });
}

fn colliding(suite: &mut Suite) {
    let touches = |World { scene, queries, tops: [a, b] }: &mut World| {
        Ok(queries.touches(scene.update(), *a, *b)?)
    };
    let separation = |World { scene, queries, tops: [a, b] }: &mut World| {
        Ok(queries.separation(scene.update(), *a, *b)?)
    };
    let pairs = |World { scene, queries, .. }: &mut World| {
        Ok(queries.touching_pairs(scene.update(), |_, _| true))
    };
    let regions = |World { scene, queries, .. }: &mut World| {
        let view = scene.update();
        let places = (0..REPEATS).map(|i| scattered(i, REPEATS));
        let found = places.map(|at| {
            let in_box = queries.touching_box(view, Aabb::around(at, DVec3::splat(0.1)));
            in_box.len() + queries.touching_sphere(view, at, 0.1).len()
        });
        Ok(found.sum::<usize>())
    };
    let shifted_ball = |n| Ok(ball(n)?.translate([3.0, 3.0, 0.0]));
    let shifted_shards = |n| Ok(shards(n)?.translate(DVec3::ONE));
    case(suite, ("touches: paths and a speck", USUAL, Linear), ([cubes, speck], 1), touches);
    case(suite, ("touches: balls", 100_000, Constant), ([ball, shifted_ball], 1), touches);
    case(suite, ("touches: points and a speck", 100_000, Constant), ([cloud, speck], 1), touches);
    case(suite, ("touches: parts", 500, NLogN), ([shards, shifted_shards], 1), touches);
    case(suite, ("separation: paths and a speck", USUAL, NLogN), ([cubes, speck], 1), separation);
    case(suite, ("separation: balls", 100_000, Linear), ([ball, shifted_ball], 1), separation);
    case(suite, ("separation: parts", 500, NLogN), ([shards, shifted_shards], 1), separation);
    case(suite, ("all pairs", USUAL, NLogN), ([cubes, speck], 1), pairs);
    case(
        suite,
        ("all pairs: paths and points", 1000, NLogN),
        ([cubes, |n| Ok(cloud(n)?.scale(0.97))], 1),
        pairs,
    );
    case(suite, ("regions among paths", USUAL, Constant), ([cubes, speck], 2), regions);
    case(suite, ("regions among points", 20_000, Constant), ([cloud, speck], 1), regions);
    case(suite, ("regions among triangles", 100_000, Constant), ([ball, speck], 1), regions);
}
