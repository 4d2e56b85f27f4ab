use super::*;

fn at(seconds: f64) -> pleach::Result<(Scene, Cell)> {
    let mut scene = Scene::new();
    let cell = build(&mut scene, &Arguments::parse_from(["robot-cell"]))?;
    Motion::new().advance_to(&mut scene, seconds)?;
    Ok((scene, cell))
}

#[test]
fn the_arm_hits_the_post_on_its_way_out_and_clears_it_on_its_way_back() -> pleach::Result<()> {
    for (seconds, status) in [(1.0, "Clear"), (3.5, "Collision!"), (8.0, "Clear")] {
        let (mut scene, cell) = at(seconds)?;
        let mut frame = Frame::default();
        warn(&mut scene, &mut frame, &cell)?;
        assert_eq!(frame.status(), status);
        assert_eq!(frame.highlights_mut().is_empty(), status == "Clear");
    }
    Ok(())
}

#[test]
fn the_cloud_lies_on_the_crate_and_the_floor_under_the_tool() -> pleach::Result<()> {
    let (mut scene, cell) = at(0.0)?;
    scan(&mut scene, &mut Queries::new(), &cell)?;
    let top = scene.find(scene.root(), "crate")?;
    let view = scene.update();
    let cloud = view.bounds(cell.cloud)?;
    assert!(cloud.min.z.abs() < 1e-5 && (cloud.max.z - view.bounds(top)?.max.z).abs() < 1e-5);
    Ok(())
}
