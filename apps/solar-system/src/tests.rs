use super::*;
use crate::bodies::PLANETS;

/// The world transforms of some named paths on a day.
fn on_day<const N: usize>(day: f64, names: [&str; N]) -> [Transform; N] {
    thread_local! {
        static BUILT: std::cell::RefCell<(Scene, System)> = {
            let mut scene = Scene::new();
            let system = System::build(&mut scene).unwrap();
            (scene, system).into()
        };
    }
    BUILT.with_borrow_mut(|(scene, system)| {
        system.set_day(scene, day).unwrap();
        names.map(|names| scene.world(scene.find_path(scene.root(), names).unwrap()).unwrap())
    })
}

#[test]
fn a_planets_axis_points_the_same_way_all_year() {
    for planet in &PLANETS {
        let spin = format!("{}/orbit/radius/centre/axis/spin", planet.name);
        let [plane, first] = on_day(0.0, [planet.name, &spin]).map(|world| world.vector(DVec3::Y));
        assert!(
            (plane.dot(first) - planet.tilt.to_radians().cos()).abs() < 1e-5,
            "{}",
            planet.name
        );
        for month in 1..12 {
            let [later] = on_day(planet.year * f64::from(month) / 12.0, [&spin]);
            assert!(later.vector(DVec3::Y).abs_diff_eq(first, 1e-5), "{}", planet.name);
        }
    }
}

#[test]
fn a_moons_period_in_world_space_is_its_sidereal_period() {
    for (planet, moon) in
        PLANETS.iter().flat_map(|planet| planet.moons.iter().map(move |moon| (planet, moon)))
    {
        let centres = [planet, moon].map(|body| format!("{}/orbit/radius", body.name));
        let direction = |periods: f64| {
            let [planet, moon] = on_day(100.0 + periods * moon.year, [&centres[0], &centres[1]]);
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
        let spin = format!("{}/orbit/radius/centre/axis/spin", planet.name);
        let [before, after] =
            [0.0, planet.day / 4.0].map(|day| on_day(day, [&spin])[0].vector(DVec3::X));
        assert!(before.dot(after).abs() < 1e-5, "{} turns a quarter in a quarter day", planet.name);
        before.cross(after).y < 0.0
    });
    assert_eq!(backwards.map(|planet| planet.name).collect::<Vec<_>>(), ["Venus", "Uranus"]);
}

#[test]
fn outline_and_draw_list() -> pleach::Result<()> {
    let mut scene = Scene::new();
    let system = System::build(&mut scene)?;
    insta::assert_snapshot!("outline", scene.outline());
    system.set_day(&mut scene, 100.0)?;
    // At a tenth of the size, positions round far below the digits that are written.
    scene.edit(scene.find(scene.root(), "Sun")?)?.set_scale(0.1)?;
    let camera = Camera::default().with_lens(Lens::orthographic(10.0).with_range(-5.0, 5.0));
    let mut state = ViewState::new(camera, [16, 9]);
    insta::assert_snapshot!("draw_list", format!("{:#}", scene.update().draw_list(&mut state)?));
    Ok(())
}
