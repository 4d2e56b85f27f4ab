//! Skins and morphs.

use anyhow::Result;
use pleach_graph::{Keep, Node, NodeId, Scene, Skin};
use pleach_math::{Transform, Vec3, Vec4};
use pleach_mesh::{MeshBuilder, MorphTarget};

use super::shapes::{Built, Shape, each, view};
use crate::harness::Growth::Linear;
use crate::harness::Suite;

/// A chain of joints, and a point on each.
fn rig(joints: usize) -> Result<Built> {
    let mut built = Shape::Deep.of(joints, |_| Node::hinge(Vec3::Z))?;
    let Built { scene, top, nodes, .. } = &mut built;
    let points = MeshBuilder::points(vec![Vec3::ZERO; joints]).weights(vec![Vec4::X; joints]);
    let points = points.joints((0..joints).map(|joint| [joint as u16; 4]).collect::<Vec<_>>());
    let body = scene.add(*top, Node::mesh(points).name("body"))?;
    let skin = Skin::new(scene, *top, nodes.iter().map(|&joint| (joint, Transform::IDENTITY)))?;
    scene.edit(body)?.set_skin(skin)?;
    scene.update();
    Ok(built)
}

/// A small rig under each of many parents, and those parents.
fn crowd(size: usize) -> Result<(Built, Vec<NodeId>)> {
    let mut built = rig(10)?;
    let scene = &mut built.scene;
    let top = built.top;
    let parents = scene.add_all(scene.root(), (0..size).map(|_| Node::new().child(top)))?;
    scene.update();
    Ok((built, parents))
}

pub(super) fn cases(suite: &mut Suite) {
    suite.case("graph/skin a long chain", 5000, Linear, |n| Ok(move || rig(n)));
    suite.case("graph/pose a long chain", 5000, Linear, |n| {
        let Built { mut scene, top, nodes, .. } = rig(n)?;
        let body = scene.find(top, "body")?;
        Ok(move || {
            scene.edit(nodes[0])?.set_angle(pleach_math::deg(1.0))?;
            Ok(scene.update().occurrence(body)?.posed_positions(0).len())
        })
    });
    suite.case("graph/pose and draw a shared rig", 1000, Linear, |n| {
        let ((Built { mut scene, nodes, .. }, _), mut state) = (crowd(n)?, view());
        Ok(move || {
            scene.edit(nodes[0])?.set_angle(pleach_math::deg(1.0))?;
            Ok(scene.update().draw_list(&mut state)?.joints.len())
        })
    });
    suite.case("graph/move a joint of a shared rig", 1000, Linear, |n| {
        let (Built { mut scene, nodes, .. }, _) = crowd(n)?;
        Ok(move || {
            Ok(scene.move_to(nodes[5], nodes[2], Keep::Local).map(|()| scene.update().stats())?)
        })
    });
    suite.case("graph/make each rig unique", 1000, Linear, |n| {
        let (Built { mut scene, .. }, parents) = crowd(n)?;
        Ok(move || each(&parents, |&parent| scene.make_unique(scene.find_path(parent, "body")?)))
    });
    suite.case("graph/weigh and draw many morph targets", 1000, Linear, |n| {
        let target = MorphTarget { positions: vec![Vec3::X], ..MorphTarget::default() };
        let mesh = MeshBuilder::points([Vec3::ZERO]).morph_targets(vec![target; n]);
        let mut scene = Scene::new();
        let mut state = view();
        let weights = vec![1e-4; n];
        let node = scene.add(scene.root(), Node::mesh(mesh))?;
        Ok(move || {
            scene.edit(node)?.set_morph_weights(&weights)?;
            Ok(scene.update().draw_list(&mut state)?.morphs.len())
        })
    });
}
