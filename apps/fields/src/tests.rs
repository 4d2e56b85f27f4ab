use super::*;

#[test]
fn picks_follow_the_surface_and_find_each_arrow() -> pleach::Result<()> {
    let mut scene = Scene::new();
    let plot = Plot::build(&mut scene)?;
    let mut queries = Queries::new();
    for seconds in [0.0, 0.5, 2.0] {
        let field = Field::at(seconds);
        plot.show(&mut scene, &field)?;
        let down = Ray::new([1.3, 0.1, 5.0], DVec3::NEG_Z).unwrap();
        let top = queries.pick(scene.update(), down).unwrap().point.z as f32;
        assert!((top - field.pressure(Vec2::new(1.3, 0.1))).abs() < 1e-3);

        let site = plot.sites[22];
        let shaft = site + 0.03 * field.flow(site.truncate()).normalize().extend(0.0);
        let up = Ray::new(shaft - Vec3::Z * 0.09, DVec3::Z).unwrap();
        assert_eq!(queries.pick(scene.update(), up).unwrap().instance, Some(22));
    }
    Ok(())
}
