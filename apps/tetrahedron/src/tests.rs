use super::*;

#[test]
fn the_normals_are_computed_from_the_corners() -> pleach::Result<()> {
    let mut scene = Scene::new();
    build(&mut scene)?;
    for (name, expected) in [
        ("cba", [0.0, -1.0, 0.0]),
        ("dab", [0.861411, 0.269191, 0.430706]),
        ("dbc", [0.0, 0.529999, -0.847998]),
        ("dca", [-0.861411, 0.269191, 0.430706]),
    ] {
        let face = scene.node(scene.find(scene.root(), name)?)?;
        let normals = face.content().parts()[0].mesh.normals();
        assert_eq!(normals.len(), 3);
        assert!(normals.iter().all(|normal| normal.abs_diff_eq(expected.into(), 1e-5)), "{name}");
    }
    Ok(())
}

#[test]
fn four_polygons_make_eight_paths_that_spin_opposite_ways() -> pleach::Result<()> {
    let mut scene = Scene::new();
    let hooks = build(&mut scene)?;
    let polygons = scene.nodes().filter(|node| !node.content().parts().is_empty());
    assert_eq!(polygons.map(|node| node.path_count()).collect::<Vec<_>>(), [2; 4]);

    spin(&mut scene, &hooks, 90.0 / 40.0)?;
    let place = |path, corner| {
        pleach::Result::<_>::Ok(
            scene.world(scene.find_path(scene.root(), path)?)?.point(Vec3::from(corner)),
        )
    };
    assert!(place("right/dab", A)?.abs_diff_eq([7.5, 0.0, 0.0].into(), 1e-5));
    assert!(place("left/dab", D)?.abs_diff_eq([-1.0, 0.0, 0.0].into(), 1e-5));
    Ok(())
}

#[test]
fn outline_and_draw_list() -> pleach::Result<()> {
    let mut scene = Scene::new();
    build(&mut scene)?;
    insta::assert_snapshot!("outline", scene.outline());
    let mut state =
        ViewState::new(Camera::looking_at([0.0, 0.0, 20.0], Vec3::ZERO, Vec3::Y), [16, 9]);
    insta::assert_snapshot!("draw_list", format!("{:#}", scene.update().draw_list(&mut state)?));
    Ok(())
}
