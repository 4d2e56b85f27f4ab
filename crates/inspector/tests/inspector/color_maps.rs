//! The selection's colour map.

use pleach_graph::ColorMap;
use pleach_mesh::HeightField;

use super::*;

#[test]
fn a_range_is_typed_in_fitted_and_undone() {
    let mut scene = Scene::new();
    let slope = HeightField::new([2, 2], 0.0..=1.0, 0.0..=1.0, [-2.0, 0.0, 1.0, 3.0]);
    let map = ColorMap::new(HeightField::HEIGHT, 0.0..=1.0);
    scene.add(scene.root(), Node::mesh(slope).name("slope").color_map(map)).unwrap();
    let mut user = User::of(scene);
    let range =
        |user: &mut User| user.node("slope").appearance().color_map.as_ref().unwrap().range.clone();
    assert_eq!(range(user.select("slope").enter("Highest", "8")), 0.0..=8.0);
    assert_eq!(range(user.click("Fit the range")), -2.0..=3.0);
    assert_eq!(range(user.undo().undo()), 0.0..=1.0);
}
