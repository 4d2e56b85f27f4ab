//! Making, adding, playing and blending clips.

use anyhow::Result;
use pleach_graph::{Node, Scene};
use pleach_math::{Color, DVec3, deg};
use pleach_motion::{Channel, Clip, Follow, Motion, NodeMotion, Rig, Route, SceneClips};

use super::{add_a_node, chain, frame, nothing, scene_of};
use crate::harness::Growth::{Constant, Linear, NLogN};
use crate::harness::Suite;

const JOINTS: usize = 100;

/// Thirty keys that turn a node by a few degrees each.
fn turn(route: impl Into<Route>, axis: DVec3) -> Channel {
    let keys = (0..30).map(|key| (f64::from(key) / 30.0, deg(4.0 * f64::from(key))));
    Channel::rotation(route, axis, keys)
}

fn clip(joints: usize, axis: DVec3) -> Result<Clip> {
    Ok(Clip::new("", (1..=joints).map(|joint| turn(Route::Position(joint), axis)))?)
}

fn joints(count: usize) -> impl DoubleEndedIterator<Item = Node> {
    (0..count).map(|joint| Node::new().name(joint.to_string()))
}

/// Rigs of `size` joints each, with `total` in all, which play two clips with these weights.
fn rigs(total: usize, size: usize, weights: [f64; 2]) -> Result<Scene> {
    let mut scene = Scene::new();
    let clips = [clip(size, DVec3::X)?, clip(size, DVec3::Y)?];
    for _ in 0..total / size {
        let rig = scene.add(scene.root(), Node::new().children(joints(size)))?;
        scene.add_clips(rig, &clips)?;
        for (clip, weight) in weights.into_iter().enumerate() {
            scene.player(rig, clip)?.set_weight(weight)?;
        }
    }
    Ok(scene)
}

pub(super) fn cases(suite: &mut Suite) {
    making(suite);
    adding(suite);
    playing(suite);
}

fn making(suite: &mut Suite) {
    let long = |keys: usize| {
        let keys = (0..keys).map(|key| (key as f64, DVec3::splat((key as f64).sin())));
        Clip::new("", [Channel::translation(Route::ROOT, keys).smooth()])
    };
    suite.case("motion/make a long clip", 10_000, Linear, |n| Ok(move || Ok(long(n)?)));
    suite.case("motion/make a wide clip", 1000, Linear, |n| Ok(move || clip(n, DVec3::X)));
    suite.case("motion/sample a long clip", 10_000, Constant, |n| {
        let clip = long(n)?;
        Ok(move || Ok((0..1000).filter_map(|time| clip.sample(0, time.into())).count()))
    });
}

fn adding(suite: &mut Suite) {
    let mut add = |name: &str, deep: bool, channel: fn(usize) -> Channel| {
        suite.case(&format!("motion/add a clip {name}"), 1000, Linear, |n| {
            let mut scene = if deep { scene_of(chain(joints(n))) } else { scene_of(joints(n)) }?;
            let clip = Clip::new("", (0..n).map(channel))?;
            Ok(move || Ok(scene.add_clip(scene.root(), &clip)?))
        });
    };
    add("by position", false, |joint| turn(Route::Position(joint), DVec3::X));
    add("by name (wide)", false, |joint| turn(&*joint.to_string(), DVec3::X));
    add("by name (deep)", true, |joint| turn(&*joint.to_string(), DVec3::X));
    add("of colours (deep)", true, |it| Channel::color(Route::Position(it), [(0.0, Color::RED)]));
    suite.case("motion/add clips one by one", 200, Linear, |n| {
        let mut scene = scene_of(joints(JOINTS))?;
        let clip = clip(JOINTS, DVec3::X)?;
        Ok(move || Ok((0..n).try_for_each(|_| scene.add_clip(scene.root(), &clip))?))
    });
    suite.case("motion/copy, rest and rebuild a rig", 2000, Linear, |n| {
        let mut scene = rigs(n, n, [1.0, 0.0])?;
        Ok(move || {
            let (node, rig) = scene.rigs()[0];
            let (clips, rest) = rig.to_parts(&scene);
            scene.keep_as_rest(node)?;
            Ok((Rig::from_parts(clips, rest)?, scene.duplicate(node)?))
        })
    });
}

fn playing(suite: &mut Suite) {
    let mut play = |name, weights, edit| {
        frame(suite, (name, 10_000, Linear), |n| rigs(n, JOINTS, weights), edit);
    };
    play("play one clip", [1.0, 0.0], nothing);
    play("blend two clips", [0.4, 0.6], nothing);
    play("blend one clip with the rest pose", [0.4, 0.0], nothing);
    play("play one clip after an edit", [1.0, 0.0], add_a_node);
    frame(suite, ("play one large rig", 2000, Linear), |n| rigs(n, n, [1.0, 0.0]), nothing);
    frame(
        suite,
        ("command many small rigs", 5000, NLogN),
        |n| rigs(n, 1, [1.0, 0.0]),
        |scene| {
            let rigs = Vec::from_iter(scene.rigs().into_iter().map(|(rig, _)| rig));
            Ok(rigs.into_iter().try_for_each(|rig| scene.cross_fade(rig, 1, 0.2).map(drop))?)
        },
    );
    let layers = |n| {
        let mut scene = scene_of(joints(1))?;
        scene.add_clips(scene.root(), vec![clip(1, DVec3::X)?; n])?;
        (0..n).try_for_each(|clip| scene.player(scene.root(), clip)?.set_weight(1.0).map(drop))?;
        Ok(scene)
    };
    frame(suite, ("blend many clips", 1000, NLogN), layers, nothing);
    suite.case("motion/pose a rig", 2000, Linear, |n| {
        let mut scene = rigs(n, n, [0.0; 2])?;
        Ok(move || Ok(scene.pose(scene.rigs()[0].0, 1, 0.5)?))
    });
    suite.case("motion/replay an hour beside rigs", 1000, Constant, |n| {
        let mut scene = rigs(n, 10, [1.0, 0.0])?;
        scene.add(scene.root(), Node::new().behave(Follow::new(DVec3::X).lag(1.0)))?;
        Ok(move || Ok(Motion::new().advance_to(&mut scene, 3600.0)?))
    });
}
