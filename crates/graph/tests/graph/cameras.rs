//! A camera's own frame, in pictures of other shapes.

use pleach_graph::{Node, Scene};
use pleach_math::{DVec2, DVec3, Lens, deg};

use crate::Outcome;

#[test]
fn a_picture_of_any_shape_just_holds_the_cameras_frame() -> Outcome {
    for lens in [Lens::perspective(deg(50.0)), Lens::orthographic(3.0)] {
        let mut scene = Scene::new();
        let node = scene.add(scene.root(), Node::camera(lens).aspect(2.0))?;
        let corner = DVec3::new(lens.height_at(7.0), lens.height_at(7.0) / 2.0, -7.0);
        let pictures =
            [([200, 100], [1.0, 1.0]), ([400, 100], [0.5, 1.0]), ([100, 200], [1.0, 0.25])];
        for ([width, height], expected) in pictures {
            let camera = scene.path(node)?.camera_for([width, height])?;
            let seen = camera.project(corner, f64::from(width) / f64::from(height)).unwrap();
            assert!(seen.abs_diff_eq(DVec2::from(expected), 1e-12), "{seen}");
        }
        scene.edit(node)?.clear_aspect();
        assert_eq!(scene.path(node)?.camera_for([1, 100])?.lens, lens);
    }
    Ok(())
}

#[test]
fn an_aspect_is_checked_undone_and_duplicated() -> Outcome {
    let mut scene = Scene::new();
    let camera = Node::camera(Lens::default());
    let node = scene.add(scene.root(), camera.clone().aspect(1.5))?;
    for bad in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert!(scene.add(scene.root(), camera.clone().aspect(bad)).is_err());
        assert!(scene.edit(node)?.set_aspect(bad).is_err());
    }
    scene.record("widen", |scene| scene.edit(node)?.set_aspect(1e300).map(drop))?;
    assert!(scene.path(node)?.camera_for([0, 9])?.lens.is_valid());
    scene.undo()?;
    let copy = scene.duplicate(node)?;
    assert_eq!(scene.node(&copy.hook)?.aspect(), Some(1.5));
    Ok(())
}
