//! When a run draws, goes on and sleeps.

use pleach_gl::Headless;
use pleach_graph::{Node, NodeId};
use pleach_math::{Camera, Color, DVec2, DVec3, UVec2, deg};
use pleach_mesh::Cube;
use pleach_motion::{Channel, Clip, Orbit, Route, SceneClips, SceneMotion};
use pleach_query::QueryStats;

use super::*;
use crate::{Button, Inset, Key, ViewerError};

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

#[test]
fn a_clip_that_the_update_starts_runs_to_its_end_and_then_sleeps() {
    let (mut stage, cube) = opened();
    let rise = Channel::translation(Route::ROOT, [(0.0, DVec3::ZERO), (2.0, DVec3::Y)]);
    stage.scene.add_clips(cube, [&Clip::new("rise", [rise]).unwrap()]).unwrap();
    idle(&mut stage);
    let started = stage
        .step(5.0, &mut |scene, _| Ok(scene.play(cube, "rise").map(|mut clip| _ = clip.once())?));
    assert!(started.unwrap().again);
    for (height, again) in [(0.5, true), (1.0, true), (1.0, false)] {
        let step = stage.step(1.0, &mut |scene, _| {
            assert_eq!(scene.world(cube)?.translation.y, height);
            Ok(())
        });
        assert_eq!(step.unwrap().again, again);
    }
}

#[test]
fn paused_motion_sleeps() {
    let (mut stage, cube) = opened();
    stage.scene.behave(cube, Orbit::new(1.0, 4.0)).unwrap();
    assert_eq!(idle(&mut stage), Step { redraw: true, again: true });
    tap(&mut stage, ' ');
    assert_eq!(idle(&mut stage), ASLEEP);
}

#[test]
fn a_click_hits_what_the_camera_follows_at_any_speed_and_pixel_scale() {
    let (mut stage, cube) = opened();
    stage.scene.behave(cube, Orbit::new(1e9, 4.0)).unwrap();
    stage.frame.controls.follow(&stage.scene, cube).unwrap();
    stage.handle(Event::Resized(UVec2::new(800, 600), 2.0));
    stage.handle(Event::Moved(DVec2::new(400.0, 300.0)));
    idle(&mut stage);
    assert_eq!(stage.frame.queries.stats(), QueryStats::default());
    stage.handle(Event::Button(Button::Left, true));
    stage.handle(Event::Button(Button::Left, false));
    for was_clicked in [true, false] {
        let step = stage.step(1.0, &mut |scene, frame| {
            let hovered = frame.hovered(scene);
            assert_eq!(hovered.map(|hit| hit.path), Some(scene.path(cube)?.id()));
            assert_eq!(frame.clicked(scene), hovered.filter(|_| was_clicked));
            Ok(())
        });
        step.unwrap();
    }
}

#[test]
fn the_picked_point_stays_put_while_the_camera_goes_round_it() {
    let (mut stage, _) = opened();
    let start = DVec2::new(480.0, 380.0);
    let point = stage.frame.pick(&mut stage.scene, start).unwrap().point;
    let before = *stage.frame.view.camera();
    for event in
        [Event::Key(Key::Alt, true), Event::Moved(start), Event::Button(Button::Left, true)]
    {
        stage.handle(event);
    }
    for across in [40.0, 90.0] {
        stage.handle(Event::Moved(start + across));
        idle(&mut stage);
    }
    let after = stage.frame.view.camera();
    let [was, is] = [&before, after].map(|camera| camera.project(point, 4.0 / 3.0).unwrap());
    assert!(was.abs_diff_eq(is, 1e-9) && before.forward().dot(after.forward()) < 0.9);
}

#[test]
fn an_inset_is_drawn_and_picked_through_its_own_camera() {
    let (mut stage, _) = opened();
    let far = Node::mesh(Cube::default()).translate([0.0, 0.0, 100.0]).color(Color::RED);
    let far = stage.scene.add(stage.scene.root(), far).unwrap();
    let camera = Camera::looking_at([0.0, 0.0, 110.0], DVec3::ZERO, DVec3::Y);
    stage.frame.insets.push(Inset::new(camera).area([0.75, -1.0], [2.0, 0.25]));
    stage.frame.insets.push(Inset::new(camera).area([0.5, 0.5], [f64::NAN, 0.6]));
    assert!(idle(&mut stage).redraw);
    assert_eq!(idle(&mut stage), ASLEEP);

    let (frame, mut gl) = (&mut stage.frame, Headless::new().unwrap());
    let picture = gl.render_with(frame.view.draw_list(), frame.inset_lists(Target::default()));
    let [red, green, ..] = picture.unwrap().pixel(700, 75);
    assert!(red > 150 && green < 100, "{red} {green}");
    let hit = frame.pick(&mut stage.scene, [700.0, 75.0]).unwrap();
    assert_eq!(hit.path, stage.scene.path(far).unwrap().id());
    frame.insets.clear();
    assert!(idle(&mut stage).redraw);
}

#[test]
fn the_figures_count_every_update_of_a_step_whoever_calls_for_it() {
    let (mut stage, cube) = opened();
    for (updates, moved) in [(0, 1), (1, 1), (2, 2)] {
        let step = stage.step(0.0, &mut |scene, _| {
            for index in 0..updates.max(1) {
                scene.edit(cube)?.translate_by([0.1, 0.0, 0.0])?;
                if index < updates {
                    scene.update();
                }
            }
            Ok(())
        });
        assert!(step.unwrap().redraw);
        // Another step may come before the window is drawn.
        idle(&mut stage);
        stage.record_picture(Duration::ZERO, Default::default(), Default::default());
        assert_eq!(stage.frame.stats().scene.update.moved, moved, "{updates} updates");
    }
}
