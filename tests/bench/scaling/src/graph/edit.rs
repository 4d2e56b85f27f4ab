//! Making, rearranging, copying and dropping nodes.

use pleach_graph::{Keep, Node, Scene, Separator};
use pleach_math::{DVec3, deg};
use pleach_mesh::Cube;

use super::shapes::Shape::{Deep, Fan, Nested, Wide};
use super::shapes::{Built, REPEATS, USUAL, cube, each, every_shape};
use crate::harness::Growth::{Constant, Linear};
use crate::harness::Suite;

pub(super) fn cases(suite: &mut Suite) {
    building(suite);
    rearranging(suite);
    copying(suite);
    moving(suite);
}

fn building(suite: &mut Suite) {
    let mut build = |name: &str, node: fn(usize) -> Node| {
        suite.case(&format!("graph/build {name}"), USUAL, Linear, |n| {
            let mut scene = Scene::new();
            Ok(move || Ok(scene.add(scene.root(), node(n)).map(|_| scene.update().stats())?))
        });
    };
    build("siblings", |n| Node::new().children((0..n).map(|_| cube())));
    build("named siblings", |n| Node::new().children((0..n).map(|i| cube().name(i.to_string()))));
    build("a chain", |n| (0..n).fold(cube(), |below, _| cube().child(below)));
    build("a separator", |n| {
        (0..n).fold(Separator::new(), |list, _| list.translate(DVec3::X).object(cube())).into()
    });
    build("distinct meshes", |n| {
        Node::new().children((1..=n / 10).map(|side| Node::mesh(Cube::new(side as f32))))
    });
    Deep.case(suite, "add leaves", Linear, |Built { scene, nodes, .. }| {
        each(&*nodes, |&node| scene.add(node, cube()))
    });
    Wide.case(suite, "add_all", Linear, |Built { scene, top, nodes, .. }| {
        Ok(scene.add_all(*top, nodes.iter().map(|_| cube()))?)
    });
    Wide.case(suite, "add_at the front", Linear, |Built { scene, top, nodes, .. }| {
        each(&*nodes, |_| scene.add_at(*top, 0, cube()))
    });
    Wide.case(suite, "add_at every other place", Linear, |Built { scene, top, nodes, .. }| {
        each(0..nodes.len(), |index| scene.add_at(*top, 2 * index, cube()))
    });
    Deep.case(suite, "link one subgraph to all", Linear, |Built { scene, nodes, .. }| {
        let shared = scene.insert(cube().child(cube()))?;
        each(&*nodes, |&node| scene.link(node, &shared))
    });
    Fan.case(suite, "add under the shared leaf", Linear, |Built { scene, nodes, .. }| {
        Ok(scene.add(nodes[1], cube())?)
    });
    every_shape(
        suite,
        "link again",
        |Built { scene, top, .. }| Ok(scene.link(scene.root(), *top)?),
    );
    every_shape(suite, "refuse a cycle", |Built { scene, top, nodes, .. }| {
        Ok(scene.link(nodes[nodes.len() - 1], *top).err())
    });
    Wide.case(suite, "hook and let go", Linear, |Built { scene, nodes, .. }| {
        each(&*nodes, |&node| scene.hook(node))
    });
}

fn rearranging(suite: &mut Suite) {
    Wide.case(suite, "reorder to the front", Linear, |Built { scene, nodes, .. }| {
        each(&*nodes, |&node| scene.reorder(node, 0))
    });
    Wide.case(suite, "move each under the last", Linear, |Built { scene, nodes, .. }| {
        each(nodes.windows(2), |pair| scene.move_to(pair[1], pair[0], Keep::Local))
    });
    Deep.case(suite, "move each to the root", Linear, |Built { scene, nodes, .. }| {
        each(&*nodes, |&node| scene.move_to(node, scene.root(), Keep::World))
    });
    Fan.case(suite, "remove each", Linear, |Built { scene, top, .. }| {
        let edges: Vec<_> = scene.node(*top)?.children().map(|edge| edge.id).collect();
        each(edges, |edge| scene.remove(edge))
    });
    for shape in [Wide, Deep] {
        shape.case(suite, "remove from the end", Linear, |Built { scene, nodes, .. }| {
            each(nodes.iter().rev(), |&node| scene.remove(node))
        });
        shape.case(suite, "add, update, remove", Constant, |Built { scene, nodes, .. }| {
            each(0..REPEATS, |_| {
                let leaf = scene.add(nodes[nodes.len() - 1], cube())?;
                scene.update();
                scene.remove(leaf)
            })
        });
    }
    every_shape(suite, "remove all", |Built { scene, top, .. }| Ok(scene.remove(*top)?));
    every_shape(suite, "drop the scene", |built| {
        built.scene = Scene::new();
        Ok(())
    });
}

fn copying(suite: &mut Suite) {
    every_shape(suite, "duplicate", |Built { scene, top, .. }| Ok(scene.duplicate(*top)?));
    for shape in [Fan, Nested] {
        shape.case(suite, "make every path unique", Linear, |Built { scene, paths, .. }| {
            each(&*paths, |&path| scene.make_unique(path))
        });
    }
    Deep.case(suite, "share and make unique", Linear, |Built { scene, top, paths, .. }| {
        scene.link(scene.root(), *top)?;
        Ok(scene.make_unique(paths[paths.len() - 1])?)
    });
}

fn moving(suite: &mut Suite) {
    every_shape(suite, "turn every node", |Built { scene, nodes, .. }| {
        each(&*nodes, |&node| scene.edit(node)?.set_rotation(deg(1.0), DVec3::Y).map(drop))
    });
    Wide.case(suite, "pivot every node", Linear, |Built { scene, nodes, .. }| {
        each(&*nodes, |&node| scene.edit(node)?.set_pivot(DVec3::X)?.set_scale(2.0).map(drop))
    });
    for shape in [Wide, Deep] {
        shape.case(suite, "move a leaf, update", Constant, |Built { scene, nodes, .. }| {
            each(0..REPEATS, |_| {
                scene.edit(nodes[nodes.len() - 1])?.translate_by(DVec3::X)?;
                Ok(scene.update().stats())
            })
        });
    }
}
