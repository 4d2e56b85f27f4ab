//! Behaviours, switches and emitters.

use pleach_graph::{Node, Switch};
use pleach_math::{DVec3, deg};
use pleach_motion::{
    Behaviour, Emitter, Follow, LookAt, Motion, NodeMotion, Orbit, SceneMotion, Spin, SwitchRule,
    Wobble,
};

use super::{add_a_node, chain, frame, nothing, scene_of};
use crate::harness::Growth::{Constant, Linear, NLogN};
use crate::harness::Suite;

const USUAL: usize = 10_000;

fn with(behaviour: impl Into<Behaviour>) -> Node {
    Node::new().behave(behaviour)
}

fn spin() -> Node {
    with(Spin::new(DVec3::Y, deg(90.0)))
}

fn chaser() -> Node {
    with(Follow::new(DVec3::X).lag(1.0))
}

fn ruled(fade: f64) -> Node {
    Node::switch_by(SwitchRule::new(|_, _| Ok(Some(0))).fade(fade)).child(Node::new())
}

pub(super) fn cases(suite: &mut Suite) {
    let mut many = |name, node: fn() -> Node| {
        frame(suite, (name, USUAL, Linear), |n| scene_of((0..n).map(|_| node())), nothing);
    };
    many("spins", spin);
    many("spinning hinges", || Node::hinge(DVec3::Y).behave(Spin::new(DVec3::Y, deg(9.0))));
    many("orbits", || with(Orbit::new(1.0, 5.0)));
    many("ellipses", || with(Orbit::new(1.0, 5.0).eccentricity(0.3)));
    many("wobbles", || with(Wobble::new(DVec3::Y, deg(9.0), 5.0)));
    many("look-ats", || with(LookAt::new(DVec3::ONE)));
    many("chasers", chaser);
    many("closures", || with(Behaviour::new(|_, _| Ok(()))));
    many("stepped closures", || with(Behaviour::stepped(|_, _| Ok(()))));
    many("small emitters", || Node::emitter(Emitter::new(10.0, 1.0)));

    for (name, fade) in [("switch rules", 0.0), ("switch rules that fade", 1.0)] {
        frame(suite, (name, 1000, Linear), |n| scene_of((0..n).map(|_| ruled(fade))), nothing);
    }
    let spins = |n| scene_of((0..n).map(|_| spin()));
    frame(suite, ("spins after an edit", USUAL, Linear), spins, add_a_node);
    frame(suite, ("spins after one more", USUAL, NLogN), spins, |scene| {
        Ok(scene.add(scene.root(), spin()).map(drop)?)
    });
    let chasers = |n| scene_of((0..n).map(|_| chaser()));
    frame(suite, ("chasers after an edit", USUAL, NLogN), chasers, add_a_node);
    frame(
        suite,
        ("spins (deep)", USUAL, Linear),
        |n| scene_of(chain((0..n).map(|_| spin()))),
        nothing,
    );
    let snake = |n| scene_of(chain((0..n).map(|_| spin()).chain([with(LookAt::new(DVec3::ONE))])));
    frame(suite, ("a look-at (deep)", USUAL, Linear), snake, nothing);
    let shared = |n| {
        let mut scene = scene_of([])?;
        let one = scene.insert(chaser())?;
        scene.add_all(scene.root(), (0..n).map(|_| Node::new().child(&one)))?;
        Ok(scene)
    };
    frame(suite, ("a shared chaser", USUAL, Constant), shared, nothing);
    let wide =
        |n| scene_of([Node::switch(Switch::Off).name("it").children((0..n).map(|_| Node::new()))]);
    frame(suite, ("fade a wide switch", USUAL, Linear), wide, |scene| {
        Ok(scene.fade_switch(scene.find(scene.root(), "it")?, 0, 1.0)?)
    });
    for (name, trails) in [("particles", false), ("a trail", true)] {
        let emitter = move |n| Emitter { trails, ..Emitter::new(2.0 * n as f64, 0.5) };
        frame(suite, (name, 100_000, Linear), |n| scene_of([Node::emitter(emitter(n))]), nothing);
    }
    seeking(suite);
}

fn seeking(suite: &mut Suite) {
    suite.case("motion/replay seconds", 1000, Linear, |n| {
        let mut scene = scene_of([chaser()])?;
        Ok(move || Ok(Motion::new().advance_to(&mut scene, n as f64)?))
    });
    suite.case("motion/seek a trail by seconds", 1000, Constant, |n| {
        let mut scene = scene_of([spin().child(Node::emitter(Emitter::new(1e3, 1.0).trail()))])?;
        Ok(move || Ok(Motion::new().advance_to(&mut scene, n as f64)?))
    });
    suite.case("motion/replay an hour beside the stateless", 100, Constant, |n| {
        let others =
            (0..n).flat_map(|_| [spin(), ruled(0.0), Node::emitter(Emitter::new(1.0, 1.0))]);
        let mut scene = scene_of(others.chain([chaser()]))?;
        Ok(move || Ok(Motion::new().advance_to(&mut scene, 3600.0)?))
    });
}
