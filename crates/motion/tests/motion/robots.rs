//! A robot's joints, set together, and joints that mimic others.

use pleach_graph::{Node, NodeId, Scene};
use pleach_math::{Vec3, rad};
use pleach_motion::{Mimic, Robot, SceneClips, SceneMotion};

use crate::Stage;

/// An arm whose `right` finger mirrors its `left`, and whose `tip`, listed before both, follows that.
fn arm(scene: &mut Scene) -> NodeId {
    let fingers = ["tip", "left", "right"].map(|name| Node::slider(Vec3::X).name(name));
    let elbow = Node::hinge(Vec3::Z).name("elbow").limits(rad(-1.0), rad(1.0)).children(fingers);
    let top = scene.add(scene.root(), Node::new().child(elbow)).unwrap();
    let [tip, left, right] = ["tip", "left", "right"].map(|name| scene.find(top, name).unwrap());
    scene.behave(right, Mimic::new(left).multiplier(-1.0)).unwrap();
    scene.behave(tip, Mimic::new(right).multiplier(2.0).offset(1.0)).unwrap();
    top
}

fn followers(robot: &Robot, scene: &Scene) -> [f64; 2] {
    ["right", "tip"].map(|name| robot.value(scene, name).unwrap())
}

#[test]
fn joints_are_set_by_name_or_in_order_and_followers_move_at_once() {
    let scene = &mut Scene::new();
    let top = arm(scene);
    let robot = Robot::new(scene, top).unwrap();
    assert_eq!(Vec::from_iter(robot.joints().iter().map(|joint| &joint.name)), ["elbow", "left"]);
    robot.set_values(scene, &[3.0, 0.25]).unwrap();
    assert_eq!(robot.values(scene).unwrap(), [1.0, 0.25]);
    assert_eq!(followers(&robot, scene), [-0.25, 0.5]);
    robot.set(scene, [("left", 1.0)]).unwrap();
    assert_eq!(followers(&robot, scene), [-1.0, -1.0]);
}

#[test]
fn a_bad_name_or_value_sets_nothing() {
    let scene = &mut Scene::new();
    let top = arm(scene);
    let robot = Robot::new(scene, top).unwrap();
    for (name, value, message) in [
        ("knee", 0.0, r#"there is no joint "knee": its joints are ["elbow", "left"]"#),
        ("tip", 0.0, r#"the joint "tip" mimics "right", so set that one"#),
        ("left", f64::NAN, "the value is NaN, and must be finite"),
    ] {
        let error = robot.set(scene, [("elbow", 0.5), (name, value)]).unwrap_err().to_string();
        assert!(error.ends_with(message), "{error}");
    }
    let error = robot.set_values(scene, &[0.5]).unwrap_err();
    assert_eq!(error.to_string(), "there are 1 values for 2 joints");
    assert_eq!(robot.values(scene).unwrap(), [0.0, 0.0]);
}

#[test]
fn a_copy_has_its_own_pose_and_its_own_leaders() {
    let mut stage = Stage::default();
    let top = arm(&mut stage.scene);
    let copy = stage.scene.duplicate(top).unwrap().hook;
    stage.scene.add(stage.scene.root(), &copy).unwrap();
    let [first, second] = [top, copy.id()].map(|top| Robot::new(&stage.scene, top).unwrap());
    second.set(&mut stage.scene, [("left", 0.5)]).unwrap();
    assert_eq!(followers(&first, stage.at(0.0)), [0.0, 1.0]);
    assert_eq!(followers(&second, stage.at(0.0)), [-0.5, 0.0]);
}

#[test]
fn followers_keep_up_with_an_edit_and_its_undoing() {
    let mut stage = Stage::default();
    let top = arm(&mut stage.scene);
    let robot = Robot::new(&stage.scene, top).unwrap();
    let left = robot.joint("left").unwrap().node;
    stage.scene.record("Open", |scene| scene.edit(left)?.set_offset(2.0).map(drop)).unwrap();
    assert_eq!(followers(&robot, stage.at(0.0)), [-2.0, -3.0]);
    stage.scene.undo().unwrap();
    assert_eq!(followers(&robot, stage.at(0.0)), [0.0, 1.0]);
    assert!(!stage.motion.is_moving());
}

#[test]
fn a_clip_of_the_leaders_moves_the_followers() {
    let scene = &mut Scene::new();
    let top = arm(scene);
    let robot = Robot::new(scene, top).unwrap();
    let clip = robot.clip("open", [("left", [(0.0, 0.0), (2.0, 1.0)])]).unwrap();
    scene.add_clip(top, clip).unwrap();
    scene.pose(top, "open", 1.0).unwrap();
    assert_eq!(followers(&robot, scene), [-0.5, 0.0]);
}
