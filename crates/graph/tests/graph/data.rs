//! Instances and colour maps.

use pleach_graph::{ColorMap, Instances, Node, Palette, Scene};
use pleach_math::{Color, DVec3, Vec3};
use pleach_mesh::{Arrow, Cube, MeshBuilder};

use crate::{Outcome, assert_at, named, path, scene_of, seen_from};

fn cubes(positions: impl IntoIterator<Item = Vec3>) -> Instances {
    Instances::new(Cube::new(1.0), positions).unwrap()
}

fn colors(scene: &mut Scene) -> Vec<Color> {
    let mut state = seen_from(20.0);
    let list = scene.update().draw_list(&mut state).unwrap();
    list.instances.iter().map(|instance| instance.color).collect()
}

#[test]
fn an_instance_is_turned_and_scaled_but_never_mirrored() {
    let vectors = [Vec3::Z, Vec3::NEG_Z, Vec3::X * 3.0, Vec3::new(1.0, -2.0, 2.0), Vec3::Y * 1e-25];
    let arrows = Instances::new(Arrow::default(), [Vec3::ZERO; 5]).unwrap().vectors(vectors);
    assert_at(arrows.transform(0).unwrap().point([1.0, 2.0, 3.0]), [1.0, 2.0, 3.0]);
    for (index, vector) in vectors.map(|vector| vector.as_dvec3()).into_iter().enumerate() {
        let transform = arrows.transform(index).unwrap();
        let [x, y, z] = DVec3::AXES.map(|axis| transform.vector(axis) / vector.length());
        assert_at(z, vector.normalize().into());
        assert_at(x.cross(y), z.into());
    }
}

#[test]
fn instances_are_one_batch_that_skips_what_is_not_finite_and_has_bounds_to_match() -> Outcome {
    let positions = [Vec3::X, Vec3::NAN, Vec3::Y * 2.0, Vec3::X * 99.0, Vec3::X * 99.0];
    let field = cubes(positions).sizes([1.0, 1.0, 2.0, 0.0, f32::NAN]);
    let mut scene = Scene::new();
    let node = scene.add(scene.root(), Node::instances(field).translate(Vec3::NEG_X).scale(2.0))?;
    let mut state = seen_from(20.0);
    let list = scene.update().draw_list(&mut state)?;
    assert_eq!((list.batches.len(), list.instances.len()), (1, 2));
    assert_at(list.instances[1].transform().point(Vec3::X), [3.0, 4.0, -20.0]);
    let bounds = scene.update().bounds(node)?;
    assert!((2.0..3.0).contains(&bounds.max.x) && (6.0..9.0).contains(&bounds.max.y), "{bounds:?}");

    scene.record("Move", |scene| {
        scene.edit(node)?.set_instances(cubes([Vec3::X * 500.0])).map(drop)
    })?;
    assert_eq!(colors(&mut scene), []);
    scene.undo()?;
    assert_eq!(colors(&mut scene).len(), 2);
    Ok(())
}

#[test]
fn an_instances_colour_yields_to_a_map_and_to_an_override() -> Outcome {
    let field = cubes([Vec3::X, Vec3::Y]).colors([Color::RED, Color::BLUE]).scalar("t", [0.0, 1.0]);
    let mut scene = scene_of(named("top").color(Color::GREEN).child(Node::instances(field)));
    let top = scene.find(scene.root(), "top")?;
    assert_eq!(colors(&mut scene), [Color::RED, Color::BLUE]);
    let map = ColorMap::new("t", 0.0..=1.0).palette(Palette::Grey);
    scene.record("Map", |scene| scene.edit(top)?.set_color_map(&map).map(drop))?;
    assert_eq!(colors(&mut scene), [Color::BLACK, Color::WHITE]);
    scene.undo()?;
    scene.edit(top)?.set_overriding(true)?;
    assert_eq!(colors(&mut scene), [Color::GREEN; 2]);
    Ok(())
}

#[test]
fn a_colour_map_is_inherited_and_one_occurrence_can_have_its_own() -> Outcome {
    let map = |name: &str| ColorMap::new(name, 0.0..=1.0);
    let mut scene = Scene::new();
    let cloud =
        MeshBuilder::points(Vec3::AXES).scalar("a", [3.0, f32::NAN, -1.0]).scalar("b", [0.0; 3]);
    let cloud = scene.insert(Node::mesh(cloud).name("cloud"))?;
    let sides = ["left", "right"].map(|name| named(name).child(&cloud));
    let top = scene.add(scene.root(), Node::new().color_map(map("a")).children(sides))?;
    scene.edit_path(path(&scene, "right/cloud"))?.set_color_map(map("b"))?;
    let mut state = seen_from(9.0);
    let batches = scene.update().draw_list(&mut state)?.batches.iter();
    let mut shown = Vec::from_iter(batches.map(|batch| batch.scalar_index()));
    shown.sort();
    assert_eq!(shown, [Some(0), Some(1)]);

    assert_eq!(scene.node(top)?.scalar_range("a")?, -1.0..=3.0);
    let error = scene.node(top)?.scalar_range("c").unwrap_err().to_string();
    assert!(error.ends_with(r#"has a scalar named "c": it has "a", "b""#), "{error}");
    Ok(())
}

#[test]
fn bad_lists_and_maps_are_refused() {
    let map = ColorMap::new("t", 0.0..=1.0);
    for (node, cause) in [
        (Node::instances(cubes(Vec3::AXES).sizes([1.0])), "there are 1 sizes for 3 instances"),
        (Node::instances(cubes([Vec3::X]).scalar("t", [])), "0 values of a scalar for 1 instances"),
        (Node::instances(cubes([Vec3::X]).sizes([-1.0])), "size must not be negative"),
        (Node::new().color_map(map.clone().range(0.0..=f32::NAN)), "colour map's range"),
        (Node::new().color_map(map.palette(Palette::from_iter([Color::RED]))), "number of colours"),
    ] {
        let error = Scene::new().insert(node).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
