//! The camera's moves.

use pleach_graph::{Node, Result, Scene, ViewState};
use pleach_math::{Axis, DVec2, DVec3, Lens, deg};
use pleach_mesh::{Cube, Sphere};
use pleach_viewer::{CameraControls, StandardView};

const ASPECT: f64 = 1.5;

/// Perspective and orthographic controls.
fn both() -> [CameraControls; 2] {
    [false, true]
        .map(|flat| CameraControls::default().set_aspect(ASPECT).set_orthographic(flat).clone())
}

fn seen(controls: &CameraControls, point: DVec3) -> DVec2 {
    controls.camera().project(point, ASPECT).unwrap()
}

#[test]
fn straight_above_the_target_the_view_is_finite_and_keeps_its_distance() {
    let mut controls = CameraControls::default();
    controls.look_at([0.0, 7.0, 0.0], DVec3::ZERO);
    assert!(controls.camera().forward().abs_diff_eq(DVec3::NEG_Y, 1e-12));
    for up in [30.0, 30.0, -45.0, -400.0] {
        let camera = controls.orbit(deg(25.0), deg(up)).camera();
        assert!(camera.rotation.is_normalized() && (camera.position.length() - 7.0).abs() < 1e-12);
    }
}

#[test]
fn framing_is_tight_and_centred_at_any_size() -> Result<()> {
    for size in [1e-6, 1.0, 1e13] {
        let mut scene = Scene::new();
        let cube =
            Node::mesh(Cube::sized([6.0, 1.0, 2.0])).scale(size as f32).translate([9.0 * size; 3]);
        let cube = scene.add(scene.root(), cube)?;
        scene.add(scene.root(), Node::mesh(Cube::new(99.0)).scale(size as f32).hidden())?;
        for mut controls in both() {
            let view = scene.update();
            controls.frame_all(view);
            let corners = view.bounds(cube)?.corners().map(|corner| seen(&controls, corner));
            let [low, high] =
                [DVec2::min, DVec2::max].map(|pick| corners.into_iter().reduce(pick).unwrap());
            assert!(
                (high.x - 0.82).abs() < 1e-4 && (low.x + 0.82).abs() < 1e-4,
                "{size}: {low} {high}"
            );
            assert!(high.y < 0.82 && (low.y + high.y).abs() < 0.2, "{size}: {low} {high}");

            let mut state = ViewState::new(controls.zoom(1e-3).camera(), [3, 2]);
            assert_eq!(view.cull(&mut state)?.len(), 1);
        }
    }
    Ok(())
}

#[test]
fn framing_nothing_and_moves_that_are_not_finite_change_nothing() {
    let mut controls = CameraControls::default();
    controls.frame_all(Scene::new().update()).zoom(f64::NAN).pan(DVec2::INFINITY).fly(DVec3::NAN);
    controls.orbit(deg(f64::NAN), deg(0.0)).look_at(DVec3::NAN, DVec3::ZERO).set_aspect(0.0);
    assert_eq!(controls, CameraControls::default());
    for factor in [0.0, -1.0, f64::INFINITY] {
        assert!(controls.zoom(factor).camera().lens.is_valid());
    }
}

#[test]
fn zooming_keeps_the_point_under_the_cursor_still() {
    for mut controls in both() {
        let point = controls.camera().rotation * DVec3::new(1.0, 0.5, 0.0);
        let cursor = seen(&controls, point);
        assert_eq!(controls.zoom_at(cursor, 0.25).distance(), 1.25);
        assert!(seen(&controls, point).abs_diff_eq(cursor, 1e-9));
    }
}

#[test]
fn orbiting_about_a_point_keeps_it_still() {
    for mut controls in both() {
        let point = DVec3::new(1.0, -0.5, 0.7);
        let before = seen(&controls, point);
        let forward = controls.camera().forward();
        controls.orbit_about(point, deg(50.0), deg(100.0));
        assert!(seen(&controls, point).abs_diff_eq(before, 1e-9));
        assert!(controls.camera().forward().dot(forward) < 0.5);
    }
}

#[test]
fn looking_around_turns_on_the_spot() {
    let mut controls = CameraControls::default();
    let camera =
        controls.look_at([0.0, 0.0, 5.0], DVec3::ZERO).look_around(deg(90.0), deg(0.0)).camera();
    assert!(
        camera.position.abs_diff_eq(DVec3::Z * 5.0, 1e-9)
            && camera.forward().abs_diff_eq(DVec3::X, 1e-9)
    );
}

#[test]
fn standard_views_follow_the_up_axis() {
    let mut scene = Scene::new();
    for (up, front) in [(Axis::Y, DVec3::Z), (Axis::Z, DVec3::NEG_Y)] {
        scene.set_up(up);
        for (side, from) in [
            (StandardView::Front, front),
            (StandardView::Right, DVec3::X),
            (StandardView::Top, up.into()),
        ] {
            let camera = CameraControls::default().track(&scene).turn_to(side.angles()).camera();
            assert!(camera.forward().abs_diff_eq(-from, 1e-9), "{up:?} {side:?}");
        }
    }
}

#[test]
fn following_is_steady_at_neptune_and_ends_when_the_path_is_cut() -> Result<()> {
    let mut scene = Scene::new();
    let probe =
        scene.add(scene.root(), Node::mesh(Sphere::new(5.0)).translate([4.5e12, 0.0, 0.0]))?;
    let [mut controls, _] = both();
    controls.follow(&scene, probe)?.frame(scene.update(), probe)?;
    for step in 0..1000 {
        let around = DVec2::from_angle(0.003 * f64::from(step)) * 4.5e12;
        let place = DVec3::new(around.x, 0.0, around.y);
        scene.edit(probe)?.set_translation(place)?;
        assert!(seen(controls.track(&scene), place).length() < 2e-3);
    }
    let camera = controls.camera();
    scene.remove(probe)?;
    assert_eq!(controls.track(&scene).followed(), None);
    assert!(controls.camera().position.abs_diff_eq(camera.position, 0.01));
    Ok(())
}

#[test]
fn a_scenes_camera_is_shown_until_a_move_goes_on_from_it() -> Result<()> {
    let mut scene = Scene::new();
    let node = scene.add(scene.root(), Node::camera(Lens::perspective(deg(70.0))))?;
    let mut controls = CameraControls::default();
    assert!(controls.look_through(&scene, scene.root()).is_err());
    controls.look_through(&scene, node)?;
    scene.edit(node)?.set_translation([1.0, 2.0, 8.0])?;
    assert_eq!(controls.track(&scene).camera(), scene.path(node)?.camera()?);
    assert_eq!(controls.zoom(1.0).track(&scene).looking_through(), None);
    assert!(controls.camera().position.abs_diff_eq(DVec3::new(1.0, 2.0, 8.0), 1e-9));
    Ok(())
}
