//! When a run draws, goes on and sleeps.

use pleach_gl::Headless;
use pleach_graph::{Node, NodeId};
use pleach_math::{Camera, Color, DVec2, DVec3, Lens, UVec2, deg};
use pleach_mesh::Cube;
use pleach_motion::{Channel, Clip, Orbit, Route, SceneClips, SceneMotion};
use pleach_query::QueryStats;

use super::*;
use crate::{Button, Inset, Key, Viewer, ViewerError};

const ASLEEP: Step = Step { redraw: false, again: false };

/// A viewport that has shown a cube once.
fn opened() -> (Viewport, NodeId) {
    let mut scene = Scene::new();
    let cube = scene.add(scene.root(), Node::mesh(Cube::default())).unwrap();
    let mut viewport = Viewport::new(scene);
    viewport.handle(Event::Resized(UVec2::new(800, 600), 1.0));
    assert_eq!(idle(&mut viewport), Step { redraw: true, again: false });
    (viewport, cube)
}

fn idle(viewport: &mut Viewport) -> Step {
    viewport.step(0.0, &mut |_, _| Ok(())).unwrap()
}

fn tap(viewport: &mut Viewport, key: impl Into<Key> + Copy) {
    viewport.handle(Event::Key(key.into(), true));
    viewport.handle(Event::Key(key.into(), false));
}

#[test]
fn a_still_scene_sleeps() {
    assert_eq!(idle(&mut opened().0), ASLEEP);
}

#[test]
fn an_update_that_reads_the_clock_goes_on_without_drawing() {
    let (mut viewport, _) = opened();
    let step = viewport.step(0.5, &mut |_, frame| {
        assert_eq!((frame.seconds(), frame.delta()), (0.5, 0.5));
        Ok(())
    });
    assert_eq!(step.unwrap(), Step { redraw: false, again: true });
}

#[test]
fn pausing_stops_an_animation_and_loses_no_time() {
    let (mut viewport, cube) = opened();
    let mut spin = |scene: &mut Scene, frame: &mut Frame| {
        scene.edit(cube)?.set_rotation(deg(frame.seconds()), DVec3::Y)?;
        Ok(())
    };
    assert_eq!(viewport.step(1.0, &mut spin).unwrap(), Step { redraw: true, again: true });
    tap(&mut viewport, ' ');
    assert!(!viewport.step(1.0, &mut spin).unwrap().again);
    tap(&mut viewport, ' ');
    tap(&mut viewport, '.');
    assert!(viewport.step(60.0, &mut spin).unwrap().again);
    viewport.step(1.0, &mut spin).unwrap();
    assert_eq!(viewport.frame.seconds(), 4.0);
}

#[test]
fn the_update_sees_where_the_user_left_the_camera() {
    let (mut viewport, _) = opened();
    viewport.handle(Event::Wheel(1.0));
    assert_eq!(idle(&mut viewport), Step { redraw: true, again: true });
    assert_eq!(idle(&mut viewport), ASLEEP);
}

#[test]
fn a_seek_while_paused_is_shown() {
    let (mut viewport, _) = opened();
    viewport.frame.clock.set_paused(true);
    let step = viewport.step(0.0, &mut |_, frame| {
        frame.clock_mut().seek(-3.0);
        Ok(())
    });
    assert!(step.unwrap().again);
    assert_eq!(viewport.frame.delta(), -3.0);
}

#[test]
fn the_first_thing_that_a_remote_adds_is_framed() {
    let mut viewport = Viewport::new(Scene::new());
    idle(&mut viewport);
    let remote = viewport.remote();
    let far = Node::mesh(Cube::default()).translate([1e6, 0.0, 0.0]);
    let add = |scene: &mut Scene, _: &mut Frame| Ok(scene.add(scene.root(), far).map(drop)?);
    let remote =
        std::thread::spawn(move || remote.edit(add).map(|()| remote)).join().unwrap().unwrap();
    assert!(idle(&mut viewport).redraw);
    assert_eq!(viewport.frame.view.stats().visible, 1);
    drop(viewport);
    assert!(matches!(remote.wake(), Err(ViewerError::Closed)));
}

#[test]
fn the_picture_comes_back_after_a_height_of_zero() {
    let (mut viewport, _) = opened();
    let mut gl = Headless::new().unwrap();
    let [first, _, last] = [600, 0, 600].map(|height| {
        viewport.handle(Event::Resized(UVec2::new(800, height), 1.0));
        idle(&mut viewport);
        gl.render(viewport.frame.view.draw_list()).unwrap()
    });
    assert_ne!(first.pixel(400, 300), first.pixel(0, 0));
    assert_eq!(first, last);
}

#[test]
fn a_clip_that_the_update_starts_runs_to_its_end_and_then_sleeps() {
    let (mut viewport, cube) = opened();
    let rise = Channel::translation(Route::ROOT, [(0.0, DVec3::ZERO), (2.0, DVec3::Y)]);
    viewport.scene.add_clips(cube, [&Clip::new("rise", [rise]).unwrap()]).unwrap();
    idle(&mut viewport);
    let started = viewport
        .step(5.0, &mut |scene, _| Ok(scene.play(cube, "rise").map(|mut clip| _ = clip.once())?));
    assert!(started.unwrap().again);
    for (height, again) in [(0.5, true), (1.0, true), (1.0, false)] {
        let step = viewport.step(1.0, &mut |scene, _| {
            assert_eq!(scene.world(cube)?.translation.y, height);
            Ok(())
        });
        assert_eq!(step.unwrap().again, again);
    }
}

#[test]
fn paused_motion_sleeps() {
    let (mut viewport, cube) = opened();
    viewport.scene.behave(cube, Orbit::new(1.0, 4.0)).unwrap();
    assert_eq!(idle(&mut viewport), Step { redraw: true, again: true });
    tap(&mut viewport, ' ');
    assert_eq!(idle(&mut viewport), ASLEEP);
}

#[test]
fn a_click_hits_what_the_camera_follows_at_any_speed_and_pixel_scale() {
    let (mut viewport, cube) = opened();
    viewport.scene.behave(cube, Orbit::new(1e9, 4.0)).unwrap();
    viewport.frame.controls.follow(&viewport.scene, cube).unwrap();
    viewport.handle(Event::Resized(UVec2::new(800, 600), 2.0));
    viewport.handle(Event::Moved(DVec2::new(400.0, 300.0)));
    idle(&mut viewport);
    assert_eq!(viewport.frame.queries.stats(), QueryStats::default());
    viewport.handle(Event::Button(Button::Left, true));
    viewport.handle(Event::Button(Button::Left, false));
    for was_clicked in [true, false] {
        let step = viewport.step(1.0, &mut |scene, frame| {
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
    let (mut viewport, _) = opened();
    let start = DVec2::new(480.0, 380.0);
    let point = viewport.frame.pick(&mut viewport.scene, start).unwrap().point;
    let before = *viewport.frame.view.camera();
    for event in
        [Event::Key(Key::Alt, true), Event::Moved(start), Event::Button(Button::Left, true)]
    {
        viewport.handle(event);
    }
    for across in [40.0, 90.0] {
        viewport.handle(Event::Moved(start + across));
        idle(&mut viewport);
    }
    let after = viewport.frame.view.camera();
    let [was, is] = [&before, after].map(|camera| camera.project(point, 4.0 / 3.0).unwrap());
    assert!(was.abs_diff_eq(is, 1e-9) && before.forward().dot(after.forward()) < 0.9);
}

#[test]
fn an_inset_is_drawn_and_picked_through_its_own_camera() {
    let (mut viewport, _) = opened();
    let far = Node::mesh(Cube::default()).translate([0.0, 0.0, 100.0]).color(Color::RED);
    let far = viewport.scene.add(viewport.scene.root(), far).unwrap();
    let camera = Camera::looking_at([0.0, 0.0, 110.0], DVec3::ZERO, DVec3::Y);
    viewport.frame.insets.push(Inset::new(camera).area([0.75, -1.0], [2.0, 0.25]));
    viewport.frame.insets.push(Inset::new(camera).area([0.5, 0.5], [f64::NAN, 0.6]));
    assert!(idle(&mut viewport).redraw);
    assert_eq!(idle(&mut viewport), ASLEEP);

    let frame = &mut viewport.frame;
    let mut gl = Headless::new().unwrap();
    let picture = gl.render_with(frame.view.draw_list(), frame.inset_lists(Target::default()));
    let [red, green, ..] = picture.unwrap().pixel(700, 75);
    assert!(red > 150 && green < 100, "{red} {green}");
    let hit = frame.pick(&mut viewport.scene, [700.0, 75.0]).unwrap();
    assert_eq!(hit.path, viewport.scene.path(far).unwrap().id());
    frame.insets.clear();
    assert!(idle(&mut viewport).redraw);
}

#[test]
fn the_figures_count_every_update_of_a_step_whoever_calls_for_it() {
    let (mut viewport, cube) = opened();
    for (updates, moved) in [(0, 1), (1, 1), (2, 2)] {
        let step = viewport.step(0.0, &mut |scene, _| {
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
        idle(&mut viewport);
        let stats = &mut viewport.frame.stats;
        viewport.meter.end_picture(
            stats,
            Default::default(),
            Default::default(),
            Default::default(),
        );
        assert_eq!(viewport.frame.stats().scene.update.moved, moved, "{updates} updates");
    }
}

#[test]
fn a_view_through_a_camera_holds_its_whole_frame_in_a_picture_of_any_shape() {
    let mut scene = Scene::new();
    let camera = Node::camera(Lens::perspective(deg(90.0))).aspect(2.0);
    let camera = scene.add(scene.root(), camera).unwrap();
    let camera = scene.path(camera).unwrap().id();
    let (mut viewport, ()) =
        Viewer::new(scene).look_through(camera).inset(Inset::through(camera)).into_parts();
    for size in [[400, 800], [800, 400], [1600, 400]] {
        viewport.handle(Event::Resized(size.into(), 1.0));
        idle(&mut viewport);
        for state in [&viewport.frame.view, viewport.frame.insets[0].view_state()] {
            let corner = state.camera().project(DVec3::new(2.0, 1.0, -1.0), state.aspect());
            assert!((corner.unwrap().max_element() - 1.0).abs() < 1e-6, "{corner:?} in {size:?}");
        }
    }
}

#[test]
fn a_shortcut_does_nothing_even_if_control_is_let_go_first() {
    let (mut viewport, _) = opened();
    let before = viewport.frame.controls.clone();
    viewport.handle(Event::Key(Key::Control, true));
    tap(&mut viewport, 'o');
    viewport.handle(Event::Key('s'.into(), true));
    viewport.handle(Event::Key(Key::Control, false));
    for _ in 0..2 {
        viewport.step(0.1, &mut |_, _| Ok(())).unwrap();
    }
    assert_eq!(viewport.frame.controls, before);
    tap(&mut viewport, 'o');
    idle(&mut viewport);
    assert!(viewport.frame.controls.is_orthographic());
}

#[test]
fn a_key_that_is_tapped_before_control_counts_in_the_same_frame() {
    let (mut viewport, _) = opened();
    tap(&mut viewport, ' ');
    viewport.handle(Event::Key(Key::Control, true));
    viewport.step(0.1, &mut |_, _| Ok(())).unwrap();
    assert!(viewport.frame.clock.is_paused());
}

#[test]
fn a_scene_that_comes_late_is_framed_whichever_way_is_up() {
    let mut viewport = Viewport::new(Scene::new());
    idle(&mut viewport);
    let mut scene = Scene::new();
    scene.set_up(pleach_math::Axis::Z);
    scene.add(scene.root(), Node::mesh(Cube::default()).translate([90.0, 0.0, 0.0])).unwrap();
    viewport.scene = scene;
    idle(&mut viewport);
    assert!(viewport.frame.camera().target().distance(DVec3::X * 90.0) < 1.0);
}
