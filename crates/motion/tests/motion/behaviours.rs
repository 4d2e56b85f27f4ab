//! Each behaviour, and the order in which they run.

use std::sync::{Arc, Mutex};

use pleach_graph::Node;
use pleach_math::{DVec3, Vec3, deg};
use pleach_motion::{Behaviour, Follow, LookAt, NodeMotion, Orbit, SceneMotion, Spin, Wobble};

use crate::{Stage, assert_near};

#[test]
fn spins_and_wobbles_turn_nodes_and_hinges_in_place() {
    let spin = Spin::new(Vec3::Z, deg(30.0)).phase(deg(30.0));
    for behaviour in [Behaviour::from(spin), Wobble::new(Vec3::Z, deg(90.0), 8.0).into()] {
        for node in [Node::new(), Node::hinge(Vec3::Z)] {
            let mut stage = Stage::default();
            let node = stage.add(node.translate([5.0, 0.0, 0.0]).behave(behaviour.clone()));
            assert_near(stage.at(2.0 + 24e6).world(node).unwrap().point(DVec3::X), [5.0, 1.0, 0.0]);
        }
    }
}

#[test]
fn a_precessing_axis_sweeps_a_cone() {
    let mut stage = Stage::default();
    let top = stage.add(Node::new().behave(Wobble::precessing(Vec3::Y, deg(30.0), 4.0)));
    let lean = 0.5;
    let height = 0.75f64.sqrt();
    assert_near(stage.at(0.0).world(top).unwrap().vector(DVec3::Y), [0.0, height, lean]);
    assert_near(stage.at(1.0).world(top).unwrap().vector(DVec3::Y), [lean, height, 0.0]);
}

#[test]
fn nested_orbits_keep_their_bearings_and_their_own_periods() {
    let mut stage = Stage::default();
    let planet = stage.add(Node::new().behave(Orbit::new(10.0, 8.0)));
    let moon = stage.scene.add(planet, Node::new().behave(Orbit::new(1.0, 2.0))).unwrap();
    assert_near(stage.position(moon, 2.0), [1.0, 0.0, -10.0]);
    assert_near(stage.scene.world(moon).unwrap().vector(DVec3::X), DVec3::X);
}

#[test]
fn an_ellipse_obeys_keplers_equation() {
    for e in [0.1, 0.6, 0.99] {
        let orbit = Orbit::new(5.0, std::f64::consts::TAU).axis(Vec3::Z).eccentricity(e);
        for anomaly in [0.0, 0.01, 1.0, 3.0, 6.2f64] {
            let expected =
                [5.0 * (anomaly.cos() - e), 5.0 * (1.0 - e * e).sqrt() * anomaly.sin(), 0.0];
            assert_near(orbit.position(anomaly - e * anomaly.sin()), expected);
        }
    }
}

#[test]
fn look_at_sees_this_frames_target_under_any_parent() {
    let mut stage = Stage::default();
    let parent = stage.add(Node::new().scale([2.0, 1.0, -3.0]).rotate(deg(40.0), Vec3::ONE));
    let eye = stage.scene.add(parent, Node::new().translate([1.0, 2.0, 0.0])).unwrap();
    let turret = stage.add(Node::hinge(Vec3::Y).translate([0.0, 3.0, 0.0]));
    let walker = stage.add(Node::new().translate([0.0, 3.0, 0.0]));
    let ball = stage.add(Node::new().behave(Orbit::new(5.0, 4.0)));
    stage.scene.behave(eye, LookAt::new(ball)).unwrap();
    stage.scene.behave(turret, LookAt::new(ball).forward(Vec3::X)).unwrap();
    stage.scene.behave(walker, LookAt::new(ball).forward(Vec3::X).upright()).unwrap();

    let eye = stage.at(1.0).world(eye).unwrap();
    let sight = DVec3::new(0.0, 0.0, -5.0) - eye.translation;
    assert_near(eye.vector(DVec3::NEG_Z).normalize(), sight.normalize());
    for level in [turret, walker] {
        assert_near(stage.scene.world(level).unwrap().vector(DVec3::X), DVec3::NEG_Z);
    }
}

#[test]
fn followers_lag_keep_to_their_speed_and_settle() {
    let mut stage = Stage::default();
    let goal = stage.add(Node::translation([10.0, 0.0, 0.0]));
    let follow = Follow::new(goal);
    let [exact, lagging, slow] = [follow.offset(DVec3::X), follow.lag(1.0), follow.top_speed(2.0)]
        .map(|follow| stage.add(Node::new().behave(follow)));
    stage.assert_xs(exact, &[(0.0, 11.0)]);
    stage.assert_xs(lagging, &[(1.005, 10.0 * (1.0 - (-1.005f64).exp()))]);
    stage.assert_xs(slow, &[(2.005, 4.01), (0.5, 1.0)]);
    assert!(stage.motion.is_moving());
    stage.assert_xs(slow, &[(30.0, 10.0)]);
    assert!(!stage.motion.is_moving());

    stage.scene.remove(goal).unwrap();
    stage.scene.update();
    stage.assert_xs(exact, &[(31.0, 11.0)]);
}

#[test]
fn a_duplicate_tracks_the_copy_of_its_target() {
    let mut stage = Stage::default();
    let pair = stage.add(Node::new());
    let ball = stage.scene.add(pair, Node::new()).unwrap();
    let dog = stage.scene.add(pair, Node::new().behave(Follow::new(ball))).unwrap();
    let copy = stage.scene.duplicate(pair).unwrap();
    stage.add(Node::new().child(&copy.hook));
    stage.scene.edit(copy.map.node(ball)).unwrap().set_translation(DVec3::X).unwrap();
    stage.assert_xs(dog, &[(0.0, 0.0)]);
    stage.assert_xs(copy.map.node(dog), &[(0.0, 1.0)]);
}

#[test]
fn closures_run_after_all_their_parents_and_once_for_each_node() {
    let log = Arc::new(Mutex::new(Vec::new()));
    let logged = |name: &str| {
        let log = log.clone();
        Node::new().name(name).behave(Behaviour::new(move |scene, tick| {
            log.lock().unwrap().push(scene.node(tick.node)?.name().unwrap().to_owned());
            Ok(())
        }))
    };
    let mut stage = Stage::default();
    let leaf = stage.scene.insert(logged("leaf")).unwrap();
    let _detached = stage.scene.insert(logged("detached")).unwrap();
    let top = stage.add(logged("top").child(&leaf).child(&leaf));
    // A node that waits for its own descendant must not hold up the rest.
    let tracker = stage.scene.add(top, Node::new().child(logged("deep").child(&leaf))).unwrap();
    stage.scene.behave(tracker, LookAt::new(&leaf)).unwrap();
    stage.at(1.0);
    assert_eq!(*log.lock().unwrap(), ["top", "deep", "leaf"]);
}

#[test]
fn a_deep_chain_needs_no_deep_stack() {
    let run = || {
        let mut stage = Stage::default();
        let link = || Node::new().behave(Orbit::new(1.0, 1.0));
        let root = stage.scene.root();
        let tip = (0..50_000).fold(root, |parent, _| stage.scene.add(parent, link()).unwrap());
        stage.assert_xs(tip, &[(0.0, 50_000.0)]);
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(run).unwrap().join().unwrap();
}

#[test]
fn errors_name_the_node() {
    let mut stage = Stage::default();
    let moon = stage.add(Node::new().name("moon").behave(Orbit::new(1.0, 0.0)));
    let message = r#"node "moon": the orbit's period is 0, and must be finite and not zero"#;
    assert_eq!([stage.error_at(0.0), stage.error_at(1.0)], [message; 2]);
    assert!(stage.scene.behave(moon, Spin::new(Vec3::ZERO, deg(1.0))).is_err());
    let lost = Behaviour::new(|scene, tick| Ok(scene.find(tick.node, "crater").map(drop)?));
    stage.scene.behave(moon, lost).unwrap();
    assert!(stage.error_at(2.0).starts_with(r#"node "moon": nothing under"#));
}
