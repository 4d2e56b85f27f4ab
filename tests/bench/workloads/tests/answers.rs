//! The scenes have the shapes that they claim, and the evaluator gives the known answers.

use pleach_workload::{Evaluator, SCENES, Workload};

fn scene(name: &str) -> Workload {
    Workload::named(name).unwrap()
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-5 * expected, "found {found}, expected {expected}");
}

/// Answers that other scene graphs agree on.
struct Known {
    at_rest: f64,
    animated: f64,
    trace: Option<f64>,
    churned: Option<(usize, f64)>,
    visible: f64,
    hits: (usize, f64),
}

fn check(name: &str, known: Known) {
    let workload = scene(name);
    let mut evaluator = Evaluator::new(&workload);
    let rest = evaluator.snapshot();
    assert_close(rest.checksum().positions, known.at_rest);

    let visible: usize = workload.part_views.iter().map(|view| rest.visible(view).count()).sum();
    let visible = visible as f64 / 16.0;
    assert!((visible - known.visible).abs() < 1.0, "{visible} are visible");

    let hits: Vec<f64> = rest.cast(&workload.rays()).into_iter().flatten().collect();
    assert_eq!(hits.len(), known.hits.0);
    assert_close(hits.iter().sum(), known.hits.1);

    let animated = evaluator.animate(workload.every_pose(7)).snapshot().checksum();
    assert_close(animated.positions, known.animated);
    if let Some(trace) = known.trace {
        assert_close(animated.traces, trace);
    }
    if let Some((frames, churned)) = known.churned {
        assert_close(evaluator.churn(frames).snapshot().checksum().positions, churned);
    }
}

const RIGS: Known = Known {
    at_rest: 3.80808e7,
    animated: 3.80508e7,
    trace: Some(221_852.1),
    churned: Some((12, 3.81199e7)),
    visible: 10_175.0,
    hits: (473, 192_970.2),
};

const TREE: Known = Known {
    at_rest: 7.82179e7,
    animated: 7.97485e7,
    trace: Some(240_872.1),
    churned: Some((12, 7.88082e7)),
    visible: 11_326.0,
    hits: (181, 161_080.5),
};

#[test]
fn flat_has_the_known_answers() {
    let known = Known {
        at_rest: 6.31713e7,
        animated: 6.31713e7,
        trace: Some(295_691.4),
        churned: Some((12, 6.31737e7)),
        visible: 10_382.0,
        hits: (545, 372_067.1),
    };
    check("flat", known);
}

#[test]
fn rigs_have_the_known_answers_in_any_order_of_creation() {
    check("rigs", RIGS);
    check("shuffled", RIGS);
    assert!(!scene("shuffled").order.is_sorted());
}

#[test]
fn a_million_nodes_have_the_known_answers() {
    let known = Known {
        at_rest: 1.20336e9,
        animated: 1.20306e9,
        trace: Some(2_218_552.0),
        churned: Some((5, 1.20309e9)),
        visible: 100_415.0,
        hits: (464, 610_019.6),
    };
    check("rigs1M", known);
}

#[test]
fn tree_has_the_known_answers() {
    check("tree", TREE);
}

#[test]
fn shared_is_the_picture_of_tree_until_it_moves() {
    check("shared", Known { animated: 7.99139e7, trace: None, churned: None, ..TREE });
}

#[test]
fn every_node_is_created_once_and_after_its_parent() {
    for workload in SCENES.map(scene).into_iter().chain([scene("random").expanded()]) {
        let mut exists = vec![false; workload.nodes.len()];
        exists[0] = true;
        for &node in &workload.order {
            assert!(exists[workload.nodes[node].parent] && !exists[node], "{}", workload.name);
            exists[node] = true;
        }
        assert!(!exists.contains(&false), "{}", workload.name);
    }
}

#[test]
fn an_expanded_scene_is_a_tree_with_the_same_picture() {
    for graph in ["shared", "assembly", "random"].map(scene) {
        let tree = graph.clone().expanded();
        assert_eq!((tree.nodes.len(), tree.links.len()), (graph.paths().len(), 0));
        let copied = |(node, rotation): (usize, _)| {
            tree.copies[node].clone().map(move |copy| (copy, rotation))
        };
        let found = Evaluator::new(&tree).animate(graph.every_pose(7).flat_map(copied)).snapshot();
        let expected = Evaluator::new(&graph).animate(graph.every_pose(7)).snapshot();
        assert_eq!(found.checksum(), expected.checksum());
    }
}

#[test]
fn the_part_views_of_the_large_scenes_see_a_fair_part() {
    for workload in ["chains", "mixed", "assembly", "random", "crowd"].map(scene) {
        let rest = Evaluator::new(&workload).snapshot();
        let drawables = rest.instances.len();
        assert!((10_000..=150_000).contains(&drawables), "{}: {drawables}", workload.name);
        for view in &workload.part_views {
            let percent = 100 * rest.visible(view).count() / drawables;
            assert!((1..=30).contains(&percent), "{}: {percent}%", workload.name);
        }
    }
}

#[test]
fn the_assembly_uses_every_mesh() {
    let assembly = scene("assembly");
    let instances = Evaluator::new(&assembly).snapshot().instances;
    let mut used: Vec<_> = instances.iter().map(|instance| instance.drawable.mesh).collect();
    used.sort_unstable();
    used.dedup();
    assert_eq!((instances.len(), used.len()), (50_000, 300));
    let triangles = |mesh: usize| assembly.meshes[mesh].triangles.len();
    assert_eq!((triangles(0), triangles(299)), (200, 20_000));
}

#[test]
fn meshes_are_wound_to_match_their_normals() {
    for mesh in scene("assembly").meshes[..2].iter().chain(&scene("rigs100").meshes) {
        for triangle in &mesh.triangles {
            let [a, b, c] = triangle.map(|index| mesh.vertices[index as usize]);
            let normal = (b.position - a.position).cross(c.position - a.position);
            assert!(normal.dot(a.normal) > -1e-6);
        }
    }
}
