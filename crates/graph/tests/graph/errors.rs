//! Refused edits: what they say, and that they change nothing.

use pleach_graph::{Error, Keep, Light, Material, Node, Scene, Skin, Switch};
use pleach_math::{Color, HalfSpace, Vec3, deg};
use pleach_mesh::Sphere;

use crate::{Outcome, cube, four_leaves, named, path, seen_from};

#[test]
fn a_bad_value_deep_in_a_builder_names_its_node_and_adds_nothing() -> Outcome {
    let mut scene = four_leaves();
    let root = scene.root();
    let leaf = scene.find(scene.root(), "leaf")?;
    let before = (scene.update().counts(), scene.outline().to_string());
    for bad in [
        Node::mesh(Sphere::new(-1.0)),
        Node::new().scale(f32::NAN),
        Node::new().rotate(deg(1.0), Vec3::ZERO),
        Node::new().color(Color::linear(f32::NAN, 0.0, 0.0)),
        Node::new().opacity(1.5),
        Node::new().material(Material::default().line_width(-1.0)),
        Node::new().sections(&[HalfSpace::new(Vec3::ZERO, Vec3::X); 7]),
        Node::translation(Vec3::X).scale(2.0),
        Node::hinge(Vec3::X).limits(deg(10.0), deg(0.0)),
        Node::light(Light::spot(deg(50.0), deg(40.0))),
        Node::switch(Switch::Weights(vec![2.0])),
        Node::lod([10.0, 20.0]),
    ] {
        let holder =
            Node::mesh(Sphere::default()).child(leaf).child(Node::new().child(bad.name("bad")));
        let message = scene.add_all(root, [cube(), holder]).unwrap_err().to_string();
        assert!(message.starts_with(r#"node "bad": "#), "{message}");
        assert_eq!((scene.counts(), scene.outline().to_string()), before);
    }
    Ok(())
}

#[test]
fn a_node_stands_in_only_for_its_one_path_or_edge() -> Outcome {
    let mut scene = four_leaves();
    let root = scene.root();
    let leaf = scene.find(scene.root(), "leaf")?;
    let detached = scene.insert(named("spare"))?;
    let errors = [
        scene.world(leaf).err(),
        scene.world(&detached).err(),
        scene.remove(leaf).err(),
        scene.add(leaf, root).err(),
        scene.add_at(root, 3, leaf).err(),
    ];
    assert_eq!(
        errors.map(|error| error.unwrap().to_string()),
        [
            r#"node "leaf" has 4 paths, and this needs exactly one"#,
            r#"node "spare" has 0 paths, and this needs exactly one"#,
            r#"node "leaf" has 2 parent edges, and this needs exactly one"#,
            "the root cannot be a child",
            "the root has 2 children, so there is no position 3",
        ]
    );
    Ok(())
}

#[test]
fn another_scenes_ids_reach_nothing() -> Outcome {
    let mut scene = four_leaves();
    let twin = four_leaves();
    let root = scene.root();
    let foreign = twin.path(path(&twin, "left"))?;
    let node = foreign.node().id();
    let edge = foreign.edge().unwrap().id;
    let errors = [
        scene.edit(node).err(),
        scene.hook(node).err(),
        scene.add(root, Node::new().child(node)).err(),
        scene.duplicate(node).err(),
        scene.remove(edge).err(),
        scene.move_to(edge, root, Keep::Local).err(),
        scene.edit_path(foreign).err(),
        scene.make_unique(foreign).err(),
        scene.edit(root)?.set_skin(Skin::new(&twin, node, [])?).err(),
    ];
    assert_eq!(errors, [const { Some(Error::OtherScene) }; 9]);
    assert_eq!(scene.outline().to_string(), twin.outline().to_string());
    Ok(())
}

#[test]
fn forty_stacked_diamonds_are_refused_but_can_be_worked_on_detached() -> Outcome {
    let mut scene = Scene::new();
    let top = (0..40).try_fold(scene.insert(named("tip"))?, |below, _| {
        scene.insert(Node::new().children([(); 2].map(|()| Node::new().child(&below))))
    })?;
    let refusal = scene.add(scene.root(), &top);
    assert!(matches!(refusal, Err(Error::TooManyPaths { budget: 0x100_0000, .. })));
    assert_eq!((scene.counts().nodes, scene.counts().paths), (122, 1));
    assert_eq!(scene.duplicate(&top)?.map.iter().len(), 121);
    assert_eq!(scene.node(&top)?.outline().to_string().lines().count(), 161);
    assert!(matches!(scene.link(scene.find(&top, "tip")?, &top), Err(Error::Cycle { .. })));
    Ok(())
}

#[test]
fn a_scene_over_its_budget_can_still_be_rearranged() -> Outcome {
    let mut scene = four_leaves();
    let root = scene.root();
    let leaf = path(&scene, "left/up/leaf");
    scene.set_path_budget(3);
    assert!(matches!(scene.add(root, cube()), Err(Error::TooManyPaths { .. })));
    scene.make_unique(leaf)?;
    let failed = scene.record("fails", |scene| {
        scene.remove(scene.find(root, "left")?)?;
        scene.remove(root)
    });
    assert!(failed.is_err());
    assert_eq!(path(&scene, "left/up/leaf"), leaf);
    Ok(())
}

#[test]
fn a_camera_that_is_not_finite_is_refused() {
    let mut state = seen_from(5.0);
    state.set_camera(pleach_math::Camera { position: pleach_math::DVec3::NAN, ..*state.camera() });
    assert!(matches!(four_leaves().update().draw_list(&mut state), Err(Error::InvalidView(_))));
}

#[test]
fn a_number_out_of_range_is_told_its_range() {
    let nodes = [Node::new().opacity(1.5), Node::light(Light::ambient(-1.0))];
    assert_eq!(
        nodes.map(|node| Scene::new().insert(node).unwrap_err().to_string()),
        [
            "a new unnamed node: the opacity is 1.5, and must be from 0 to 1",
            "a new unnamed node: the intensity is -1, and must be 0 or more",
        ]
    );
}

#[test]
fn a_failed_lookup_names_the_near_or_the_rival_matches() {
    let moons = named("Mars").children(["Phobos", "label", "Deimos.001"].map(named));
    let scene =
        crate::scene_of(Node::new().child(moons).child(named("Earth").child(named("label"))));
    let message = |name: &str| scene.find(scene.root(), name).unwrap_err().to_string();
    for (name, near) in [("mars", "Mars"), ("Pohbos", "Phobos"), ("Deimos", "Deimos.001")] {
        let expected =
            format!(r#"nothing under the root is named "{name}"; did you mean "{near}"?"#);
        assert_eq!(message(name), expected);
    }
    assert_eq!(message("Venus"), r#"nothing under the root is named "Venus""#);
    let rivals = r#"such as "Mars/label" and "Earth/label""#;
    assert_eq!(
        message("label"),
        format!(r#""label" is ambiguous: it has 2 matches under the root, {rivals}"#)
    );
    assert_eq!(scene.find_path(scene.root(), "label").unwrap_err().to_string(), message("label"));
}

#[test]
fn a_failed_lookup_costs_no_more_in_a_larger_graph() {
    let [small, large] = [5_000, 50_000].map(|count| {
        let parts = (0..count).map(|number| named(&format!("part {number}")));
        let scene = crate::scene_of(Node::new().children(parts));
        allocation_counter::measure(|| assert!(scene.find(scene.root(), "part").is_err()))
            .bytes_total
    });
    assert_eq!(small, large);
}

#[test]
fn bytes_given_as_srgb_are_refused_with_advice() -> Outcome {
    use pleach_graph::{Light, Material};
    use pleach_math::Color;

    let mut scene = Scene::new();
    let mistake = Color::srgb(255.0, 0.0, 0.0);
    let lamp = Node::light(Light { color: mistake, ..Light::point() });
    for node in [Node::new().color(mistake), Node::new().material(Material::unlit(mistake)), lamp] {
        assert!(scene.add(scene.root(), node).unwrap_err().to_string().contains("Color::srgb8"));
    }
    for glow in [Color::srgb(4.0, 2.0, 0.0), Color::linear(255.0, 0.0, 0.0)] {
        scene.add(scene.root(), Node::new().material(Material::default().emissive(glow)))?;
    }
    Ok(())
}
