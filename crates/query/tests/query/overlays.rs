//! Picking among layers, and what is on top.

use pleach_graph::{Layers, Node, NodeId, Scene, ScreenAnchor};
use pleach_math::DVec3;
use pleach_mesh::Plane;
use pleach_query::{Pick, Queries};

use crate::pixels::looking_from;
use crate::{down, scene_of};

const MARKS: Layers = Layers(1 << 3);

fn quad(depth: f64) -> Node {
    Node::mesh(Plane::default()).translate([0.0, 0.0, -depth])
}

/// The nodes that a pick meets, of which the first must be the one that it picks.
fn met(scene: &mut Scene, pick: Pick<'_>) -> Vec<NodeId> {
    let view = scene.update();
    let mut queries = Queries::new();
    let hits = queries.pick_all(view, pick);
    // Enough to have everything indexed.
    assert!((0..300).all(|_| queries.pick(view, pick) == hits.first().copied()));
    hits.iter().map(|hit| view.path(hit.path).unwrap().node().id()).collect()
}

#[test]
fn a_pixel_meets_what_is_drawn_last_first_and_a_ray_goes_by_distance() {
    let button = quad(0.0).control(pleach_graph::Control::OnScreen(ScreenAnchor::Left));
    let (mut scene, [wall, far, near, button]) = scene_of([
        quad(2.0),
        quad(9.0).on_top(true).layers(MARKS),
        quad(5.0).on_top(true),
        button.translate([100.0, 0.0, 0.0]).scale(20.0),
    ]);
    let mut state = looking_from(DVec3::ZERO);
    assert_eq!(met(&mut scene, Pick::pixel(&state, [100.0; 2])), [button, near, far, wall]);
    assert_eq!(met(&mut scene, Pick::pixel(&state, [109.0, 100.0])), [button, near, wall]);
    assert_eq!(met(&mut scene, Pick::pixel(&state, [111.0, 100.0])), [wall]);
    assert_eq!(met(&mut scene, Pick::pixel(&state, [100.0; 2]).layers(MARKS)), [far]);
    state.set_layers(!MARKS);
    assert_eq!(met(&mut scene, Pick::pixel(&state, [100.0; 2])), [button, near, wall]);

    let ray = Pick::from(down([0.0; 3]));
    assert_eq!(met(&mut scene, ray), [wall, near, far]);
    assert_eq!(met(&mut scene, ray.layers(!MARKS)), [wall, near]);
}
