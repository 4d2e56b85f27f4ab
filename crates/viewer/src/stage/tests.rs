//! When a run draws, goes on and sleeps.

use pleach_gl::Headless;
use pleach_graph::{Node, NodeId};
use pleach_math::{DVec3, UVec2, deg};
use pleach_mesh::Cube;

use super::*;
use crate::{Key, ViewerError};

const ASLEEP: Step = Step { redraw: false, again: false };

/// A stage that has shown a cube once.
fn opened() -> (Stage, NodeId) {
    let mut scene = Scene::new();
    let cube = scene.add(scene.root(), Node::mesh(Cube::default())).unwrap();
    let mut stage = Stage::new(scene);
    stage.handle(Event::Resized(UVec2::new(800, 600), 1.0));
    assert_eq!(idle(&mut stage), Step { redraw: true, again: false });
    (stage, cube)
}

fn idle(stage: &mut Stage) -> Step {
    stage.step(0.0, &mut |_, _| Ok(())).unwrap()
}

fn tap(stage: &mut Stage, key: impl Into<Key> + Copy) {
    stage.handle(Event::Key(key.into(), true));
    stage.handle(Event::Key(key.into(), false));
}

#[test]
fn a_still_scene_sleeps() {
    assert_eq!(idle(&mut opened().0), ASLEEP);
}

#[test]
fn an_update_that_reads_the_clock_goes_on_without_drawing() {
    let (mut stage, _) = opened();
    let step = stage.step(0.5, &mut |_, frame| {
        assert_eq!((frame.seconds(), frame.delta()), (0.5, 0.5));
        Ok(())
    });
    assert_eq!(step.unwrap(), Step { redraw: false, again: true });
}

#[test]
fn pausing_stops_an_animation_and_loses_no_time() {
    let (mut stage, cube) = opened();
    let mut spin = |scene: &mut Scene, frame: &mut Frame| {
        scene.edit(cube)?.set_rotation(deg(frame.seconds()), DVec3::Y)?;
        Ok(())
    };
    assert_eq!(stage.step(1.0, &mut spin).unwrap(), Step { redraw: true, again: true });
    tap(&mut stage, ' ');
    assert!(!stage.step(1.0, &mut spin).unwrap().again);
    tap(&mut stage, ' ');
    tap(&mut stage, '.');
    assert!(stage.step(60.0, &mut spin).unwrap().again);
    stage.step(1.0, &mut spin).unwrap();
    assert_eq!(stage.frame.seconds(), 4.0);
}

#[test]
fn the_update_sees_where_the_user_left_the_camera() {
    let (mut stage, _) = opened();
    stage.handle(Event::Wheel(1.0));
    assert_eq!(idle(&mut stage), Step { redraw: true, again: true });
    assert_eq!(idle(&mut stage), ASLEEP);
}

#[test]
fn a_seek_while_paused_is_shown() {
    let (mut stage, _) = opened();
    stage.frame.clock.set_paused(true);
    let step = stage.step(0.0, &mut |_, frame| {
        frame.clock_mut().seek(-3.0);
        Ok(())
    });
    assert!(step.unwrap().again);
    assert_eq!(stage.frame.delta(), -3.0);
}

#[test]
fn the_first_thing_that_a_remote_adds_is_framed() {
    let mut stage = Stage::new(Scene::new());
    idle(&mut stage);
    let remote = stage.inbox.remote();
    let far = Node::mesh(Cube::default()).translate([1e6, 0.0, 0.0]);
    let add = |scene: &mut Scene, _: &mut Frame| Ok(scene.add(scene.root(), far).map(drop)?);
    let remote =
        std::thread::spawn(move || remote.edit(add).map(|()| remote)).join().unwrap().unwrap();
    assert!(idle(&mut stage).redraw);
    assert_eq!(stage.frame.view.stats().visible, 1);
    drop(stage);
    assert!(matches!(remote.wake(), Err(ViewerError::Closed)));
}

#[test]
fn the_picture_comes_back_after_a_height_of_zero() {
    let (mut stage, _) = opened();
    let mut gl = Headless::new().unwrap();
    let [first, _, last] = [600, 0, 600].map(|height| {
        stage.handle(Event::Resized(UVec2::new(800, height), 1.0));
        idle(&mut stage);
        gl.render(stage.frame.view.draw_list()).unwrap()
    });
    assert_ne!(first.pixel(400, 300), first.pixel(0, 0));
    assert_eq!(first, last);
}
