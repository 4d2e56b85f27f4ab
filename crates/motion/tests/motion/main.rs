//! Tests of clips, behaviours, switches and particles, through the public API.

mod behaviours;
mod clips;
mod edits;
mod particles;
mod playback;
mod rest;
mod robots;
mod switches;
mod time;
mod trails;
mod work;

use pleach_graph::{Node, NodeId, Scene};
use pleach_math::DVec3;
use pleach_motion::{Channel, Clip, Motion, Route, SceneClips};

/// A scene and the motion that runs it.
#[derive(Default)]
struct Stage {
    scene: Scene,
    motion: Motion,
}

impl Stage {
    fn add(&mut self, node: Node) -> NodeId {
        self.scene.add(self.scene.root(), node).unwrap()
    }

    /// Adds a node that plays one channel once.
    fn playing(node: Node, channel: Channel) -> (Self, NodeId) {
        let mut stage = Self::default();
        let rig = stage.add(node);
        stage.scene.add_clip(rig, Clip::new("only", [channel]).unwrap()).unwrap();
        stage.scene.play(rig, "only").unwrap().once();
        (stage, rig)
    }

    fn at(&mut self, seconds: f64) -> &Scene {
        self.motion.advance_to(&mut self.scene, seconds).unwrap();
        &self.scene
    }

    fn position(&mut self, node: NodeId, seconds: f64) -> DVec3 {
        self.at(seconds).world(node).unwrap().translation
    }

    #[track_caller]
    fn assert_xs(&mut self, node: NodeId, expected: &[(f64, f64)]) {
        for &(seconds, x) in expected {
            let found = self.position(node, seconds).x;
            assert!((found - x).abs() < 1e-6, "at {seconds} s, x is {found} and not {x}");
        }
    }

    fn error_at(&mut self, seconds: f64) -> String {
        self.motion.advance_to(&mut self.scene, seconds).unwrap_err().to_string()
    }
}

fn slide(route: impl Into<Route>, keys: &[(f64, f64)]) -> Channel {
    Channel::translation(route, keys.iter().map(|&(seconds, x)| (seconds, [x, 0.0, 0.0])))
}

#[track_caller]
fn assert_near(found: DVec3, expected: impl Into<DVec3>) {
    let expected = expected.into();
    assert!(found.abs_diff_eq(expected, 1e-5), "{found} is not {expected}");
}
