//! Local transforms of every kind, and the world transforms that they add up to.

use pleach_graph::{Error, Invalid, Keep, Local, Node, NodeMut, Result, Scene};
use pleach_math::{Camera, DMat4, DQuat, DVec3, Quat, Transform, Trs, Vec3, deg, rad};
use proptest::array::uniform3;
use proptest::prelude::*;

use crate::{Outcome, assert_at, cube, named, path, scene_of, seeded, seen_from};

fn point() -> impl Strategy<Value = DVec3> {
    uniform3(-10.0..10.0).prop_map(DVec3::from)
}

fn trs() -> impl Strategy<Value = Trs> {
    let scale = uniform3(prop_oneof![0.5..2.0_f32, -2.0..-0.5_f32]).prop_map(Vec3::from);
    (point(), point(), scale).prop_map(|(translation, turn, scale)| Trs {
        translation,
        rotation: DQuat::from_scaled_axis(turn).as_quat(),
        scale,
    })
}

fn placed(trs: Trs) -> Node {
    Node::new().local(Local::Trs(trs))
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn setter_order_does_not_matter(
        trs in trs(),
        pivot in point(),
        order in Just([0, 1, 2, 3]).prop_shuffle(),
    ) {
        let mut scene = Scene::new();
        let set = scene.add(scene.root(), Node::new())?;
        let mut builder = Node::new();
        for step in order {
            let mut node = scene.edit(set)?;
            builder = match step {
                0 => node.set_translation(trs.translation).map(|_| builder.translate(trs.translation)),
                1 => node.set_quaternion(trs.rotation).map(|_| builder.quaternion(trs.rotation)),
                2 => node.set_scale(trs.scale).map(|_| builder.scale(trs.scale)),
                _ => node.set_pivot(pivot).map(|_| builder.pivot(pivot)),
            }?;
        }
        let built = scene.add(scene.root(), builder)?;
        prop_assert_eq!(scene.node(set)?.local(), Local::Pivoted { trs, pivot });
        prop_assert_eq!(scene.world(set)?, scene.world(built)?);
        prop_assert!(scene.world(set)?.point(pivot).abs_diff_eq(pivot + trs.translation, 1e-4));
    }

    #[test]
    fn a_chain_is_the_product_of_its_matrices(chain in prop::collection::vec(trs(), 1..5)) {
        let mut scene = Scene::new();
        let root = scene.root();
        let end = chain.iter().try_fold(root, |parent, &trs| scene.add(parent, placed(trs)))?;
        let product: DMat4 = chain.iter().map(|&trs| Transform::from(trs).to_matrix()).product();
        let between_edits = scene.world(end)?;
        prop_assert!(between_edits.to_matrix().abs_diff_eq(product, 1e-4));
        prop_assert_eq!(scene.update().world(end)?, between_edits);
    }

    #[test]
    fn reparenting_keeps_the_world_transform([a, b, c, own] in [trs(), trs(), trs(), trs()], pivot in point()) {
        let mut scene = scene_of(placed(a).child(placed(own).pivot(pivot).name("node")));
        scene.add(scene.root(), placed(b).child(placed(c).name("parent")))?;
        let [node, parent] = ["node", "parent"].map(|name| scene.find(scene.root(), name).unwrap());
        let id = path(&scene, "node");
        let before = scene.world(node)?;
        scene.move_to(node, parent, Keep::World)?;
        prop_assert!(scene.update().world(id)?.abs_diff_eq(&before, 1e-3));
        prop_assert_eq!(path(&scene, "parent/node"), id);
    }

    #[test]
    fn a_hinge_turns_in_its_rest_frame_within_its_limits(rest in trs(), angle in -4.0..4.0) {
        let hinge = Node::hinge([0.0, 0.0, 3.0]).limits(rad(-1.0), rad(2.0));
        let mut scene = Scene::new();
        let hinge = hinge.translate(rest.translation).quaternion(rest.rotation).scale(rest.scale);
        let hinge = scene.add(scene.root(), hinge)?;
        scene.edit(hinge)?.set_angle(rad(angle))?;
        let turn = Transform::from_rotation(DQuat::from_rotation_z(f64::clamp(angle, -1.0, 2.0)));
        prop_assert!(scene.world(hinge)?.abs_diff_eq(&(Transform::from(rest) * turn), 1e-5));
    }
}

#[test]
fn a_parent_scales_and_turns_its_childs_offset() -> Outcome {
    let turn = Node::new().rotate(deg(90.0), Vec3::Z);
    for (parent, expected) in [(Node::new().scale(2.0), [2.0, 0.0, 0.0]), (turn, [0.0, 1.0, 0.0])] {
        let scene = scene_of(parent.child(named("child").translate(Vec3::X)));
        assert_at(scene.world(path(&scene, "child"))?.translation, expected);
    }
    Ok(())
}

#[test]
fn a_world_transform_is_right_between_edits() -> Outcome {
    let mut scene = Scene::new();
    let parent = scene.add(scene.root(), Node::translation([5.0, 0.0, 0.0]))?;
    let child = scene.add(parent, Node::translation(Vec3::X))?;
    assert_at(scene.world(child)?.translation, [6.0, 0.0, 0.0]);
    scene.update();
    scene.edit(parent)?.set_translation([7.0, 0.0, 0.0])?;
    assert_at(scene.world(child)?.translation, [8.0, 0.0, 0.0]);
    Ok(())
}

#[test]
fn shear_survives_a_move_and_further_edits() -> Outcome {
    let mut scene = Scene::new();
    let parent = scene.add(scene.root(), Node::scaling([2.0, 1.0, 1.0]))?;
    let child = scene.add(parent, Node::rotation(deg(45.0), Vec3::Z))?;
    scene.move_to(child, scene.root(), Keep::World)?;
    let long = 2.0_f64.sqrt();
    let short = 0.5_f64.sqrt();
    assert_at(scene.world(child)?.point(Vec3::X), [long, short, 0.0]);
    assert_at(scene.world(child)?.point(Vec3::Y), [-long, short, 0.0]);

    assert!(scene.edit(child)?.set_scale(1.0).is_err());
    scene.edit(child)?.translate_by(Vec3::Z)?.rotate_by(deg(90.0), Vec3::Z)?;
    assert_at(scene.world(child)?.point(Vec3::X), [-short, long, 1.0]);
    Ok(())
}

#[test]
fn the_world_transform_is_kept_only_where_it_has_one_answer() -> Outcome {
    let mut scene = crate::four_leaves();
    let root = scene.root();
    let [plain, joint] = [cube(), Node::slider(Vec3::X)].map(|node| scene.add(root, node).unwrap());
    let tilted =
        scene.add(root, Node::new().rotate(deg(33.0), Vec3::ONE).scale([1.0, 0.0, 1.0]))?;
    let flat = scene.add(tilted, Node::rotation(deg(20.0), [1.0, 2.0, 3.0]))?;
    let [left, group, up] = ["left", "group", "up"].map(|name| scene.find(root, name).unwrap());
    let detached = scene.insert(Node::new())?;
    let edge = scene.edge(plain)?.id;
    let pathless_edge = scene.link(&detached, plain)?;
    let before = scene.outline().to_string();
    assert!(matches!(
        scene.move_to(edge, group, Keep::World),
        Err(Error::NotOnePath { paths: 2, .. })
    ));
    assert!(matches!(
        scene.move_to(up, root, Keep::World),
        Err(Error::NotOnePath { paths: 2, .. })
    ));
    assert!(matches!(
        scene.move_to(pathless_edge, left, Keep::World),
        Err(Error::NotOnePath { paths: 0, .. })
    ));
    assert!(matches!(scene.move_to(joint, left, Keep::World), Err(Error::Invalid { .. })));
    assert!(matches!(scene.move_to(edge, flat, Keep::World), Err(Error::Invalid { .. })));
    assert_eq!(scene.outline().to_string(), before);
    Ok(())
}

#[test]
fn a_rotation_node_counts_whole_turns() -> Outcome {
    let mut scene = Scene::new();
    let wheel = scene.add(scene.root(), Node::rotation(deg(720.0), [0.0, 0.0, 5.0]))?;
    scene.edit(wheel)?.rotate_by(deg(500.0), Vec3::Z)?.rotate_by(deg(50.0), Vec3::NEG_Z)?;
    let Local::Rotation { angle, axis } = scene.node(wheel)?.local() else {
        panic!("not a rotation")
    };
    assert_eq!((angle.degrees().round(), axis), (1170.0, DVec3::Z));
    scene.edit(wheel)?.set_angle(deg(360e6 + 90.0))?;
    assert_at(scene.world(wheel)?.point(Vec3::X), [0.0, 1.0, 0.0]);
    Ok(())
}

#[test]
fn a_slider_moves_in_its_rest_frame_within_its_travel() -> Outcome {
    let mut scene = Scene::new();
    let slider = Node::slider([2.0, 0.0, 0.0]).travel(1.0, 3.0).rotate(deg(90.0), Vec3::Z);
    let slider = scene.add(scene.root(), slider)?;
    assert_at(scene.world(slider)?.translation, [0.0, 1.0, 0.0]);
    scene.edit(slider)?.set_offset(10.0)?;
    assert_at(scene.world(slider)?.translation, [0.0, 3.0, 0.0]);
    let cause = Box::new(Invalid::WrongKind { kind: "a slider", property: "translation" });
    let expected = Error::Invalid { node: scene.node(slider)?.label(), cause };
    assert_eq!(scene.edit(slider)?.set_translation(Vec3::X).err(), Some(expected));
    Ok(())
}

#[test]
fn zero_scale_makes_no_nan() -> Outcome {
    let mut scene =
        scene_of(Node::new().translate([1.0, 2.0, 3.0]).scale(0.0).child(cube().name("dot")));
    let view = scene.update();
    let mut state = seen_from(20.0);
    let world = view.world(path(&view, "dot"))?;
    assert_eq!((world.inverse(), world.decompose().rotation.is_normalized()), (None, true));
    assert_at(view.bounds(view.root())?.center(), [1.0, 2.0, 3.0]);
    let list = view.draw_list(&mut state)?;
    assert!(list.instances[0].rows.iter().all(|row| row.is_finite()));
    assert!(list.depth_range.contains(&17.0));
    Ok(())
}

#[test]
fn every_setter_refuses_nan_and_infinity() -> Outcome {
    let setters: [fn(&mut NodeMut<'_>, f64) -> Result<()>; 11] = [
        |node, bad| node.set_translation([0.0, bad, 0.0]).map(drop),
        |node, bad| node.translate_by([0.0, bad, 0.0]).map(drop),
        |node, bad| node.set_rotation(rad(bad), Vec3::X).map(drop),
        |node, bad| node.set_rotation(rad(1.0), [1.0, bad, 0.0]).map(drop),
        |node, bad| node.rotate_by(rad(bad), Vec3::X).map(drop),
        |node, bad| node.set_quaternion(Quat::from_xyzw(0.0, bad as f32, 0.0, 1.0)).map(drop),
        |node, bad| node.set_scale(bad as f32).map(drop),
        |node, bad| node.set_pivot([bad, 0.0, 0.0]).map(drop),
        |node, bad| node.set_angle(rad(bad)).map(drop),
        |node, bad| node.set_offset(bad).map(drop),
        |node, bad| node.set_matrix(Transform::from_translation([bad; 3])).map(drop),
    ];
    let mut scene = Scene::new();
    let kinds = [
        Node::new(),
        Node::new().pivot(Vec3::X),
        Node::new().matrix(Transform::IDENTITY),
        Node::translation(Vec3::X),
        Node::rotation(rad(1.0), Vec3::X),
        Node::scaling(2.0),
        Node::hinge(Vec3::X).limits(rad(0.0), rad(1.0)),
        Node::slider(Vec3::X).travel(0.0, 1.0),
    ];
    for id in scene.add_all(scene.root(), kinds)? {
        let before = scene.node(id)?.local();
        let mut node = scene.edit(id)?;
        for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
            assert!(setters.iter().all(|set| set(&mut node, bad).is_err()), "{before:?}");
        }
        assert!(node.set_rotation(rad(1.0), Vec3::ZERO).is_err());
        assert_eq!(node.get().local(), before);
    }
    Ok(())
}

#[test]
fn millimetres_survive_at_the_distance_of_neptune() -> Outcome {
    let neptune = DVec3::new(4.5e12, 0.0, -1e12);
    let bolt = cube().name("bolt").translate([0.125, 0.0, 0.0]).scale(0.01);
    let mut scene =
        scene_of(Node::translation(neptune).child(Node::rotation(deg(90.0), Vec3::Z).child(bolt)));
    let mut state = seen_from(1.0);
    state.set_camera(Camera::looking_at(neptune + DVec3::Z, neptune, Vec3::Y));
    let [instance] = scene.update().draw_list(&mut state)?.instances[..] else { panic!("culled") };
    assert_at(instance.rows.map(|row| f64::from(row.w)).into(), [0.0, 0.125, -1.0]);
    Ok(())
}

#[test]
fn a_translation_is_any_three_numbers() -> Outcome {
    fn generic(offset: impl Into<DVec3>) -> Node {
        Node::new().translate(offset)
    }
    let nodes = [
        Node::new().translate([1.0, 2.0, 3.0]),
        Node::new().translate([1.0_f32, 2.0, 3.0]),
        Node::new().translate([1, 2, 3]),
        Node::translation([1_usize, 2, 3]),
        Node::new().translate((1.0, 2.0, 3.0)),
        Node::new().translate(Vec3::new(1.0, 2.0, 3.0)),
        generic(pleach_math::glam::IVec3::new(1, 2, 3)),
    ];
    let mut scene = Scene::new();
    for node in scene.add_all(scene.root(), nodes)? {
        assert_eq!(scene.world(node)?.translation, DVec3::new(1.0, 2.0, 3.0));
        scene.edit(node)?.set_translation([0.1, 0.0, 0.0])?;
        assert_eq!(scene.world(node)?.translation.x, 0.1_f64);
    }
    Ok(())
}

#[test]
fn a_joints_value_is_read_in_one_call() -> Outcome {
    let mut scene = Scene::new();
    let nodes =
        [Node::hinge(Vec3::Z).angle(deg(20.0)), Node::slider(Vec3::X).offset(2.0), Node::new()];
    let nodes = scene.add_all(scene.root(), nodes)?;
    let values =
        nodes.iter().map(|node| scene.node(node).unwrap()).map(|it| (it.angle(), it.offset()));
    assert!(values.eq([(Some(deg(20.0)), None), (None, Some(2.0)), (None, None)]));
    Ok(())
}
