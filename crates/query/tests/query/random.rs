//! Queries against brute force, on random shared graphs that are edited between queries.

use fastrand::Rng;
use pleach_graph::{Keep, Node, NodeId, Scene, View};
use pleach_math::{Aabb, DVec3, Vec3, deg};
use pleach_mesh::{Cone, Cube, IntoMesh, Mesh, Plane};
use pleach_query::Queries;

use crate::brute_force::Soup;
use crate::{assert_near, ray};

struct Sandbox {
    rng: Rng,
    scene: Scene,
    nodes: Vec<NodeId>,
    meshes: [Mesh; 3],
}

fn point(rng: &mut Rng, reach: f64) -> DVec3 {
    (DVec3::new(rng.f64(), rng.f64(), rng.f64()) * 2.0 - 1.0) * reach
}

impl Sandbox {
    fn new(seed: u64, max_paths: usize, edits: usize) -> Self {
        let mut scene = Scene::new();
        let rng = Rng::with_seed(seed);
        scene.set_path_budget(max_paths);
        let meshes = [
            Cube::new(1.0).into_mesh(),
            Cone::default().slices(5).into_mesh(),
            Plane::default().into_mesh(),
        ];
        let mut sandbox =
            Self { rng, nodes: vec![scene.root()], scene, meshes: meshes.map(Result::unwrap) };
        sandbox.edit(edits);
        sandbox
    }

    /// Tries some edits. Many are refused, for making a cycle or naming a node that has gone.
    fn edit(&mut self, count: usize) {
        for _ in 0..count {
            self.try_edit().ok();
        }
    }

    fn try_edit(&mut self) -> pleach_graph::Result<()> {
        let Self { rng, scene, nodes, meshes } = self;
        let [node, other] = [(); 2].map(|()| nodes[rng.usize(..nodes.len())]);
        let mesh = &meshes[rng.usize(..3)];
        let offset = point(rng, 1.5);
        let axis = point(rng, 1.0);
        let scale = (axis.signum() * (point(rng, 0.5) + 1.1)).as_vec3();
        let angle = deg(rng.f64() * 360.0);
        match rng.u8(..20) {
            0..8 => {
                let child = Node::mesh(mesh).translate(offset).rotate(angle, axis).scale(scale);
                nodes.push(scene.add(node, child)?);
            }
            // The step between keeps the new occurrences off the old ones.
            8..11 => drop(
                scene
                    .add(node, Node::translation(offset))
                    .and_then(|step| scene.link(step, other))?,
            ),
            11 => scene.remove(node)?,
            12 => scene.move_to(node, other, Keep::Local)?,
            13 if node != scene.root() => drop(scene.edit(node)?.set_visible(rng.u8(..3) > 0)?),
            14 => {
                let path = scene.paths().nth(rng.usize(..scene.paths().count())).unwrap().id();
                scene.edit_path(path)?.set_visible(rng.u8(..4) > 0)?;
            }
            15 => drop(scene.edit(node)?.set_mesh(mesh)?),
            16 => drop(scene.edit(node)?.set_scale(scale)?),
            17 => drop(scene.edit(node)?.set_rotation(angle, axis)?),
            _ => drop(scene.edit(node)?.set_translation(offset)?),
        }
        Ok(())
    }
}

fn soups(view: View<'_>) -> Vec<Soup> {
    let mut soups: Vec<_> = view.occurrences().filter_map(Soup::of).collect();
    soups.sort_by_key(|soup| soup.path);
    soups
}

#[test]
fn picks_agree_with_brute_force() {
    let mut hit_count = 0;
    let mut indexed = 0;
    // One cache serves every scene, and another looks only now and then.
    let mut constant = Queries::new();
    let mut occasional = Queries::new();
    for seed in 0..8 {
        let mut sandbox = Sandbox::new(seed, 600, 300);
        for round in 0..20 {
            sandbox.edit(1 + round % 4);
            let view = sandbox.scene.update();
            let rng = &mut sandbox.rng;
            let soups = soups(view);
            for _ in 0..25 {
                let origin = point(rng, 8.0);
                let ray = ray(origin, point(rng, 3.0) - origin);
                let mut expected: Vec<_> =
                    soups.iter().filter_map(|soup| Some((soup.cast(ray)?, soup.path))).collect();
                expected.sort_by(|a, b| a.0.total_cmp(&b.0));
                for queries in [&mut constant, &mut occasional].into_iter().take(1 + round % 7 / 6)
                {
                    let hits = queries.pick_all(view, ray);
                    assert_eq!(hits.len(), expected.len(), "seed {seed}, round {round}");
                    for (hit, &(distance, path)) in hits.iter().zip(&expected) {
                        assert_eq!(hit.path, path);
                        assert_near(hit.distance, distance);
                        assert_near(hit.point.distance(ray.at(distance)), 0.0);
                    }
                    assert_eq!(queries.pick(view, ray), hits.first().copied());
                }
                hit_count += expected.len();
            }
        }
        indexed += constant.stats().paths_indexed;
    }
    assert!(hit_count > 3000 && indexed > 1000, "{hit_count} hits, {indexed} indexed");
}

#[test]
fn collisions_agree_with_brute_force() {
    let mut queries = Queries::new();
    let mut pair_count = 0;
    let mut apart_count = 0;
    for seed in 0..12 {
        let mut sandbox = Sandbox::new(seed, 30, 40);
        for _ in 0..4 {
            sandbox.edit(5);
            let view = sandbox.scene.update();
            let rng = &mut sandbox.rng;
            let soups = soups(view);
            let mut touching = Vec::new();
            for (index, a) in soups.iter().enumerate() {
                let met = soups[index + 1..].iter().filter(|b| a.distance(b) < 1e-7);
                touching.extend(met.map(|b| [a.path, b.path]));
            }
            assert_eq!(queries.touching_pairs(view, |_, _| true), touching, "seed {seed}");
            pair_count += touching.len();
            for _ in 0..10 {
                apart_count += usize::from(check_subtrees(&mut queries, view, rng));
                check_regions(&mut queries, view, &soups, rng);
            }
        }
    }
    assert!(pair_count > 200 && apart_count > 50, "{pair_count} pairs, {apart_count} apart");
}

/// Returns whether the two subtrees that it chose are apart.
fn check_subtrees(queries: &mut Queries, view: View<'_>, rng: &mut Rng) -> bool {
    let all: Vec<_> = view.occurrences().collect();
    let [a, b] = [(); 2].map(|()| all[rng.usize(..all.len())]);
    let [first, second] = [a, b].map(|top| Vec::from_iter(top.subtree().filter_map(Soup::of)));
    let expected = first.iter().flat_map(|a| second.iter().map(|b| a.distance(b))).reduce(f64::min);
    let found = queries.separation(view, a, b).unwrap();
    assert_eq!(found.is_some(), expected.is_some());
    assert_eq!(queries.touches(view, a, b).unwrap(), expected.is_some_and(|gap| gap < 1e-7));
    found.zip(expected).is_some_and(|(found, expected)| {
        assert_near(found.distance, expected);
        assert_near(found.points[0].distance(found.points[1]), expected);
        for (path, point) in found.paths.into_iter().zip(found.points) {
            let soup = Soup::of(view.occurrence(path).unwrap()).unwrap();
            assert_near(
                soup.distance(&Soup { path, triangles: vec![[point; 3]], is_closed: false }),
                0.0,
            );
        }
        expected > 0.0
    })
}

fn check_regions(queries: &mut Queries, view: View<'_>, soups: &[Soup], rng: &mut Rng) {
    let center = point(rng, 2.0);
    let half_size = point(rng, 1.0).abs();
    let path = view.root_path();
    let within = |region: Soup, reach: f64| -> Vec<_> {
        soups.iter().filter(|soup| soup.distance(&region) <= reach).map(|soup| soup.path).collect()
    };
    let dot = Soup { path, triangles: vec![[center; 3]], is_closed: false };
    assert_eq!(queries.touching_sphere(view, center, half_size.x), within(dot, half_size.x));

    let cube = Cube::new(2.0).into_mesh().unwrap();
    let place = |corner: Vec3| center + corner.as_dvec3() * half_size;
    let triangles = cube.triangles().map(|corners| corners.map(place)).collect();
    let expected = within(Soup { path, triangles, is_closed: true }, 1e-7);
    assert_eq!(queries.touching_box(view, Aabb::around(center, half_size)), expected);
}
