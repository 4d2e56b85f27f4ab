//! Skins and morphs: poses, their bounds, and how they fare under edits.

use pleach_graph::{Keep, Node, NodeId, PathId, Scene, Skin, ToPath};
use pleach_math::{Aabb, DVec3, Transform, Vec3, Vec4, deg};
use pleach_mesh::{Cube, IntoMesh, Mesh, MeshBuilder, MorphTarget};

use crate::seen_from;

/// A cube of side 1 that goes wholly with joint 0, and whose one morph target lifts it by 1.
fn cube() -> Mesh {
    let cube = Cube::sized([1.0; 3]).into_mesh().unwrap();
    let count = cube.positions().len();
    let lift = MorphTarget { positions: vec![Vec3::Y; count], ..MorphTarget::default() };
    let builder =
        MeshBuilder::triangles(cube.positions().to_vec()).indices(cube.indices().to_vec());
    let skinned = builder.joints(vec![[0, 9, 9, 9]; count]).weights(vec![Vec4::X * 0.5; count]);
    skinned.morph_targets([lift]).into_mesh().unwrap()
}

#[derive(Clone, Copy)]
struct Rig {
    root: NodeId,
    limb: NodeId,
    joint: NodeId,
    body: NodeId,
}

/// A cube whose joint has moved +3 in X.
fn rig(scene: &mut Scene) -> Rig {
    let root = scene.add(scene.root(), Node::new()).unwrap();
    let limb = scene.add(root, Node::translation([1.0, 0.0, 0.0])).unwrap();
    let joint = scene.add(limb, Node::translation([4.0, 0.0, 0.0])).unwrap();
    let body = scene.add(root, Node::mesh(cube()).name("body")).unwrap();
    let bound = Transform::from_translation([-2.0, 0.0, 0.0]);
    let skin = Skin::new(scene, root, [(joint, bound)]).unwrap();
    scene.edit(body).unwrap().set_skin(skin).unwrap();
    Rig { root, limb, joint, body }
}

/// Checks both the bounds and the vertices.
#[track_caller]
fn assert_cube_at(scene: &mut Scene, path: impl ToPath, center: [f64; 3]) {
    let at = scene.update().occurrence(path).unwrap();
    let vertices = at.posed_positions(0).iter().map(|&own| at.posed_world().point(own)).collect();
    let wanted = Aabb::around(center.into(), DVec3::splat(0.5));
    for found @ Aabb { min, max } in [at.content_bounds(), vertices] {
        assert!(
            min.abs_diff_eq(wanted.min, 1e-5) && max.abs_diff_eq(wanted.max, 1e-5),
            "{found:?}"
        );
    }
}

/// Shares the rig under a new parent, and gives the paths to its body: the old and the new.
fn share(scene: &mut Scene, rig: Rig) -> [PathId; 2] {
    let first = rig.body.to_path(scene).unwrap();
    let other =
        scene.add(scene.root(), Node::translation([0.0, 0.0, 9.0]).child(rig.root)).unwrap();
    [first, scene.find_path(other, "body").unwrap()]
}

#[test]
fn bounds_follow_joints_and_morphs() {
    let mut scene = Scene::new();
    let Rig { joint, body, .. } = rig(&mut scene);
    assert_cube_at(&mut scene, body, [3.0, 0.0, 0.0]);
    scene.edit(joint).unwrap().set_translation([-1.0, 0.0, 0.0]).unwrap();
    assert_cube_at(&mut scene, body, [-2.0, 0.0, 0.0]);
    scene.edit(body).unwrap().set_skin(None).unwrap().set_morph_weights(&[-2.0, 7.0]).unwrap();
    let at = scene.update().occurrence(body).unwrap();
    assert_eq!(at.posed_positions(0)[0], cube().positions()[0] - 2.0 * Vec3::Y);
    assert_eq!(at.content_bounds().min.y, -2.5);
    scene.edit(body).unwrap().set_morph_weights(&[]).unwrap();
    assert!(!scene.update().occurrence(body).unwrap().is_deformed());
    assert!(scene.edit(body).unwrap().set_morph_weights(&[f32::NAN]).is_err());
}

#[test]
fn the_skinned_nodes_own_transform_is_ignored() {
    for scale in [[2.0, 3.0, 0.5], [-1.0, 1.0, 1.0], [1.0, 0.0, 1.0], [0.0; 3]] {
        let mut scene = Scene::new();
        let body = rig(&mut scene).body;
        let mut node = scene.edit(body).unwrap();
        node.set_scale(scale).unwrap().set_rotation(deg(30.0), Vec3::Z).unwrap();
        node.set_translation([5.0, 6.0, 7.0]).unwrap();
        assert_cube_at(&mut scene, body, [3.0, 0.0, 0.0]);
        let mut state = seen_from(20.0);
        assert!(!scene.update().draw_list(&mut state).unwrap().batches[0].state.mirrored);
    }
}

#[test]
fn a_skin_works_in_every_occurrence_and_survives_make_unique_and_undo() {
    let mut scene = Scene::new();
    let rig = rig(&mut scene);
    let [first, second] = share(&mut scene, rig);
    assert_cube_at(&mut scene, second, [3.0, 0.0, 9.0]);
    let map = scene.record("Unshare", |scene| scene.make_unique(second)).unwrap();
    let skin = scene.node(map.node(rig.body)).unwrap().skin().unwrap();
    assert!(skin.joints(&scene).eq([map.get(rig.joint)]));
    scene.edit(map.node(rig.limb)).unwrap().set_translation([1.0, 2.0, 0.0]).unwrap();
    assert_cube_at(&mut scene, first, [3.0, 0.0, 0.0]);
    assert_cube_at(&mut scene, second, [3.0, 2.0, 9.0]);
    scene.undo().unwrap();
    assert_cube_at(&mut scene, second, [3.0, 0.0, 9.0]);
}

#[test]
fn a_route_picks_one_occurrence_of_a_shared_limb_and_follows_its_copy() {
    let mut scene = Scene::new();
    let Rig { root, limb, joint, body } = rig(&mut scene);
    let route = scene.node(body).unwrap().skin().unwrap().routes().next().unwrap();
    let path = joint.to_path(&scene).unwrap();
    scene.add(root, Node::translation([0.0, 5.0, 0.0]).child(limb)).unwrap();
    assert!(Skin::new(&scene, root, [(joint, Transform::IDENTITY)]).is_err());
    assert!(Skin::new(&scene, body, [(joint, Transform::IDENTITY)]).is_err());
    assert!(Skin::from_routes(&scene, root, [([route[1]], Transform::IDENTITY)]).is_err());
    let skin = Skin::from_routes(&scene, root, [(route, Transform::IDENTITY)]).unwrap();
    scene.edit(body).unwrap().set_skin(skin).unwrap();
    let map = scene.make_unique(path).unwrap();
    scene.edit(map.node(joint)).unwrap().set_translation([0.0, 0.0, 1.0]).unwrap();
    assert_cube_at(&mut scene, body, [1.0, 0.0, 1.0]);
}

#[test]
fn a_moved_joint_is_followed_and_a_removed_one_lets_go() {
    let mut scene = Scene::new();
    let rig = rig(&mut scene);
    let [_, second] = share(&mut scene, rig);
    scene.move_to(rig.joint, rig.root, Keep::Local).unwrap();
    assert_cube_at(&mut scene, second, [2.0, 0.0, 9.0]);
    scene.record("Delete", |scene| scene.remove(rig.joint)).unwrap();
    assert_cube_at(&mut scene, second, [0.0, 0.0, 9.0]);
    scene.undo().unwrap();
    assert_cube_at(&mut scene, second, [2.0, 0.0, 9.0]);
}

#[test]
fn culling_and_caches_follow_a_joint_that_is_far_off_in_the_table() {
    let mut scene = Scene::new();
    let Rig { root, joint, body, .. } = rig(&mut scene);
    scene.add_all(root, (0..5000).map(|_| Node::new())).unwrap();
    let copy = scene.duplicate(body).unwrap().hook;
    scene.remove(body).unwrap();
    scene.add_all(root, [Node::new(), Node::new().child(&copy)]).unwrap();
    let mut state = seen_from(20.0);
    for (x, seen) in [(500.0, 0), (0.0, 1)] {
        let before = scene.update().revision();
        scene.edit(joint).unwrap().set_translation([x, 0.0, 0.0]).unwrap();
        let view = scene.update();
        let changed: Vec<_> = view.changed_since(before).unwrap().flat_map(|(_, at)| at).collect();
        assert!(changed.len() <= 128 && changed.iter().any(|at| at.is_deformed()));
        assert_eq!(view.cull(&mut state).unwrap().len(), seen);
    }
}

#[test]
fn separately_posed_copies_are_one_batch() {
    let mut scene = Scene::new();
    let Rig { root, joint, body, .. } = rig(&mut scene);
    for index in 1..200 {
        let copy = scene.duplicate(root).unwrap();
        scene.edit(copy.map.node(joint)).unwrap().translate_by([0.0, 0.0, -index as f64]).unwrap();
        scene.edit(copy.map.node(body)).unwrap().set_morph_weights(&[0.5]).unwrap();
        scene.add(scene.root(), copy.hook).unwrap();
    }
    let mut state = seen_from(20.0);
    let list = scene.update().draw_list(&mut state).unwrap();
    assert_eq!([list.batches.len(), list.poses.len(), list.morphs.len()], [1, 200, 199]);
    assert_eq!(list.instances[199].rows[2].w, -219.0);
}

#[test]
fn a_moved_joint_is_followed_in_each_occurrence_of_its_rig() {
    let mut scene = Scene::new();
    let rig = rig(&mut scene);
    let [first, second] = share(&mut scene, rig);
    let other = scene.add(rig.limb, Node::translation([0.0, 2.0, 0.0])).unwrap();
    scene.move_to(rig.joint, other, Keep::Local).unwrap();
    assert_cube_at(&mut scene, first, [3.0, 2.0, 0.0]);
    assert_cube_at(&mut scene, second, [3.0, 2.0, 9.0]);
}
