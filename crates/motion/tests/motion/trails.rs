//! Trails behind nodes and paths.

use pleach_graph::{Node, NodeId};
use pleach_math::Vec3;
use pleach_motion::{Behaviour, NodeMotion, Trail};

use crate::Stage;

/// The points of a trail's line.
fn points(stage: &mut Stage, trail: NodeId, seconds: f64) -> Vec<Vec3> {
    let parts = stage.at(seconds).node(trail).unwrap().content().parts();
    parts.iter().flat_map(|part| part.mesh.positions()).copied().collect()
}

#[test]
fn a_trail_follows_one_occurrence_and_a_seek_gives_the_same_line_as_playing() {
    let build = || {
        let mut stage = Stage::default();
        let tip = stage.scene.insert(Node::translation(Vec3::Y).name("tip")).unwrap();
        stage.add(Node::new().child(&tip));
        let slide = Behaviour::new(|scene, tick| {
            Ok(scene.edit(tick.node)?.set_translation([tick.seconds, 0.0, 0.0]).map(drop)?)
        });
        let arm = stage.add(Node::new().behave(slide).child(&tip));
        let path = stage.scene.find_path(arm, "tip").unwrap();
        let trail = stage.add(Node::trail(Trail::behind(path, 1.0)).translate(Vec3::Z));
        (stage, trail)
    };
    let (mut played, trail) = build();
    (0..100).for_each(|frame| _ = played.at(f64::from(frame) * 0.031));
    let line = points(&mut played, trail, 3.2);
    assert!(line[0].abs_diff_eq(Vec3::new(2.2, 1.0, -1.0), 0.02), "{}", line[0]);
    assert_eq!(line.last(), Some(&Vec3::new(3.2, 1.0, -1.0)));

    let (mut sought, trail) = build();
    sought.at(50.0);
    assert_eq!(points(&mut sought, trail, 3.2), line);
}

#[test]
fn a_trail_grows_behind_the_applications_moves_and_then_comes_to_rest() {
    let mut stage = Stage::default();
    let tool = stage.add(Node::new());
    let trail = stage.add(Node::trail(Trail::behind(tool, 1.0)));
    for step in 0..3 {
        stage.scene.edit(tool).unwrap().set_translation([step, 0, 0]).unwrap();
        stage.at(f64::from(step + 1) / 10.0);
    }
    assert_eq!(points(&mut stage, trail, 0.4), [Vec3::ZERO, Vec3::X, 2.0 * Vec3::X]);
    assert!(stage.motion.is_moving());
    assert_eq!(points(&mut stage, trail, 2.0), []);
    assert!(!stage.motion.is_moving());
}
