use pleach::math::Vec4;

use super::*;
use crate::bodies::PLANETS;

/// The world transforms of some named paths on a day.
fn on_day<const N: usize>(day: f64, names: [&str; N]) -> [Transform; N] {
    thread_local! {
        static BUILT: std::cell::RefCell<Scene> = system::build(Scale::Squeezed).unwrap().into();
    }
    BUILT.with_borrow_mut(|scene| {
        Motion::new().advance_to(scene, Scale::Squeezed.seconds(day)).unwrap();
        names.map(|names| scene.world(scene.find_path(scene.root(), names).unwrap()).unwrap())
    })
}

#[test]
fn a_planets_axis_points_the_same_way_all_year() {
    for planet in &PLANETS {
        let axis = format!("{}/axis", planet.name);
        let [plane, first] = on_day(0.0, [planet.name, &axis]).map(|world| world.vector(DVec3::Y));
        assert!(
            (plane.dot(first) - planet.tilt.to_radians().cos()).abs() < 1e-5,
            "{}",
            planet.name
        );
        for month in 1..12 {
            let [later] = on_day(planet.year * f64::from(month) / 12.0, [&axis]);
            assert!(later.vector(DVec3::Y).abs_diff_eq(first, 1e-5), "{}", planet.name);
        }
    }
}

#[test]
fn a_moons_period_in_world_space_is_its_sidereal_period() {
    for (planet, moon) in
        PLANETS.iter().flat_map(|planet| planet.moons.iter().map(move |moon| (planet, moon)))
    {
        let direction = |periods: f64| {
            let [planet, moon] = on_day(100.0 + periods * moon.year, [planet.name, moon.name]);
            (moon.translation - planet.translation).normalize()
        };
        assert!(direction(1.0).abs_diff_eq(direction(0.0), 1e-5), "{}", moon.name);
        assert!(direction(0.5).abs_diff_eq(-direction(0.0), 1e-5), "{}", moon.name);
        assert!(direction(0.0).cross(direction(0.25)).y > 0.8, "{} goes the wrong way", moon.name);
    }
}

#[test]
fn only_planets_tilted_past_a_right_angle_spin_backwards() {
    let backwards = PLANETS.iter().filter(|planet| {
        let globe =
            format!("{}/axis/{}globe", planet.name, if planet.wobbles { "wobble/" } else { "" });
        let [before, after] = [0.0, planet.day / 4.0]
            .map(|day| on_day(day, [&globe])[0].vector(DVec3::X).normalize());
        assert!(before.dot(after).abs() < 0.02, "{} turns a quarter in a quarter day", planet.name);
        before.cross(after).y < 0.0
    });
    assert_eq!(backwards.map(|planet| planet.name).collect::<Vec<_>>(), ["Venus", "Uranus"]);
}

#[test]
fn the_earths_pole_sweeps_a_cone_round_its_axis() {
    let [before, after] = [0.0, 2.0].map(|day| {
        let [axis, pole] = on_day(day, ["Earth/axis", "pole"]).map(|at| at.vector(DVec3::Y));
        assert!((axis.angle_between(pole).to_degrees() - 8.0).abs() < 0.01);
        pole
    });
    assert!((before.angle_between(after).to_degrees() - 16.0).abs() < 0.01);
}

#[test]
fn the_belt_is_fifty_thousand_paths_to_one_rock() -> pleach::Result<()> {
    let mut scene = Scene::new();
    wanderers::add_belt(&mut scene, Scale::Squeezed)?;
    let mut state =
        ViewState::new(Camera::looking_at([0.0, 90.0, 0.0], Vec3::ZERO, Vec3::Z), [9, 9]);
    let list = scene.update().draw_list(&mut state)?;
    assert_eq!((list.batches.len(), list.instances.len()), (1, 50_000));
    assert!(scene.counts().nodes < 700);
    Ok(())
}

#[test]
fn a_click_on_any_part_of_a_body_follows_that_body() -> pleach::Result<()> {
    let (scene, mut camera) = (system::build(Scale::Squeezed)?, CameraControls::default());
    for (part, body) in [("rings", "Saturn"), ("Titan/globe", "Titan"), ("photosphere", "Sun")] {
        visit(&scene, scene.find_path(scene.root(), part)?, &mut camera)?;
        assert_eq!(camera.followed(), Some(scene.find_path(scene.root(), body)?));
    }
    Ok(())
}

#[test]
fn the_probe_at_neptune_keeps_still_to_a_tenth_of_a_pixel() -> pleach::Result<()> {
    let (mut scene, mut motion) = (system::build(Scale::True)?, Motion::new());
    let mut camera = opening_camera(&scene, Scale::True)?;
    let craft = scene.path(scene.find_path(scene.root(), "craft")?)?;
    let parts: Vec<_> = craft.subtree().map(|path| path.id()).collect();
    let mut state = ViewState::new(camera.camera(), [1280, 720]);

    // For each frame, the camera's place and a corner of each part as the renderer is given it.
    let mut frames = Vec::new();
    for frame in 0..600 {
        motion.advance_to(&mut scene, f64::from(frame) / 60.0)?;
        state.set_camera(camera.track(&scene).camera());
        let list = scene.update().draw_list(&mut state)?;
        let corner = |part| {
            let rows = list.instances[list.paths.iter().position(|path| path == part)?].rows;
            Some(Vec3::from(rows.map(|row| row.dot(Vec4::ONE))))
        };
        frames.push((list.camera.position, parts.iter().filter_map(corner).collect::<Vec<_>>()));
    }
    let (start, first) = &frames[0];
    assert!(first.len() == 12 && start.length() > 4e12 && start.distance(frames[599].0) > 1e6);
    let drifts =
        frames.iter().flat_map(|(_, now)| now.iter().zip(first).map(|(a, b)| a.distance(*b)));
    let drift = f64::from(drifts.fold(0.0, f32::max));
    let pixel = state.camera().lens.height_at(camera.distance()) / 720.0;
    println!("the most drift is {drift} m, and a pixel is {pixel} m");
    assert!(drift < 0.1 * pixel);
    Ok(())
}

#[test]
fn outline_and_draw_list() -> pleach::Result<()> {
    let mut scene = system::build(Scale::Squeezed)?;
    insta::assert_snapshot!("outline", scene.outline());
    scene.remove(scene.find(scene.root(), "Encke/tails")?)?;
    Motion::new().advance_to(&mut scene, Scale::Squeezed.seconds(100.0))?;
    // At a tenth of the size, positions round far below the digits that are written.
    scene.edit(scene.find(scene.root(), "Sun")?)?.set_scale(0.1)?;
    let camera = Camera::default().with_lens(Lens::orthographic(10.0).with_range(-5.0, 5.0));
    let mut state = ViewState::new(camera, [16, 9]);
    insta::assert_snapshot!("draw_list", format!("{:#}", scene.update().draw_list(&mut state)?));
    Ok(())
}
