//! Making, rearranging, copying and dropping nodes.

use pleach_graph::{Keep, Node, Scene, Separator};
use pleach_math::{DVec3, deg};
use pleach_mesh::Cube;

use super::shapes::Shape::{Deep, Fan, Nested, Wide};
use super::shapes::{Built, REPEATS, USUAL, cube, each, every_shape};
use crate::harness::Growth::{Constant, Linear};
use crate::harness::Surface;

pub(super) fn cases(surface: &mut Surface) {
    building(surface);
    rearranging(surface);
    copying(surface);
    moving(surface);
}

fn building(surface: &mut Surface) {
    let mut build = |name: &str, node: fn(usize) -> Node| {
        surface.case(&format!("graph/build {name}"), USUAL, Linear, |n| {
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
    Deep.case(surface, "add leaves", Linear, |Built { scene, nodes, .. }| {
        each(&*nodes, |&node| scene.add(node, cube()))
    });
    Wide.case(surface, "add_all", Linear, |Built { scene, top, nodes, .. }| {
        Ok(scene.add_all(*top, nodes.iter().map(|_| cube()))?)
    });
    Wide.case(surface, "add_at the front", Linear, |Built { scene, top, nodes, .. }| {
        each(&*nodes, |_| scene.add_at(*top, 0, cube()))
    });
    Wide.case(
        surface,
        "add_at every other place",
        Linear,
        |Built { scene, top, nodes, .. }| {
            each(0..nodes.len(), |index| scene.add_at(*top, 2 * index, cube()))
        },
    );
    Deep.case(surface, "link one subgraph to all", Linear, |Built { scene, nodes, .. }| {
        let shared = scene.insert(cube().child(cube()))?;
        each(&*nodes, |&node| scene.link(node, &shared))
    });
    Fan.case(surface, "add under the shared leaf", Linear, |Built { scene, nodes, .. }| {
        Ok(scene.add(nodes[1], cube())?)
    });
    every_shape(surface, "link again", |Built { scene, top, .. }| {
        Ok(scene.link(scene.root(), *top)?)
    });
    every_shape(surface, "refuse a cycle", |Built { scene, top, nodes, .. }| {
        Ok(scene.link(nodes[nodes.len() - 1], *top).err())
    });
    Wide.case(surface, "hook and let go", Linear, |Built { scene, nodes, .. }| {
        each(&*nodes, |&node| scene.hook(node))
    });
}

fn rearranging(surface: &mut Surface) {
    Wide.case(surface, "reorder to the front", Linear, |Built { scene, nodes, .. }| {
        each(&*nodes, |&node| scene.reorder(node, 0))
    });
    Wide.case(surface, "move each under the last", Linear, |Built { scene, nodes, .. }| {
        each(nodes.windows(2), |pair| scene.move_to(pair[1], pair[0], Keep::Local))
    });
    Deep.case(surface, "move each to the root", Linear, |Built { scene, nodes, .. }| {
        each(&*nodes, |&node| scene.move_to(node, scene.root(), Keep::World))
    });
    Fan.case(surface, "remove each", Linear, |Built { scene, top, .. }| {
        let edges: Vec<_> = scene.node(*top)?.children().map(|edge| edge.id).collect();
        each(edges, |edge| scene.remove(edge))
    });
    for shape in [Wide, Deep] {
        shape.case(surface, "remove from the end", Linear, |Built { scene, nodes, .. }| {
            each(nodes.iter().rev(), |&node| scene.remove(node))
        });
        shape.case(surface, "add, update, remove", Constant, |Built { scene, nodes, .. }| {
            each(0..REPEATS, |_| {
                let leaf = scene.add(nodes[nodes.len() - 1], cube())?;
                scene.update();
                scene.remove(leaf)
            })
        });
    }
    every_shape(surface, "remove all", |Built { scene, top, .. }| Ok(scene.remove(*top)?));
    every_shape(surface, "drop the scene", |built| {
        built.scene = Scene::new();
        Ok(())
    });
}

fn copying(surface: &mut Surface) {
    every_shape(surface, "duplicate", |Built { scene, top, .. }| Ok(scene.duplicate(*top)?));
    for shape in [Fan, Nested] {
        shape.case(surface, "make every path unique", Linear, |Built { scene, paths, .. }| {
            each(&*paths, |&path| scene.make_unique(path))
        });
    }
    Deep.case(surface, "share and make unique", Linear, |Built { scene, top, paths, .. }| {
        scene.link(scene.root(), *top)?;
        Ok(scene.make_unique(paths[paths.len() - 1])?)
    });
}

fn moving(surface: &mut Surface) {
    every_shape(surface, "turn every node", |Built { scene, nodes, .. }| {
        each(&*nodes, |&node| scene.edit(node)?.set_rotation(deg(1.0), DVec3::Y).map(drop))
    });
    Wide.case(surface, "pivot every node", Linear, |Built { scene, nodes, .. }| {
        each(&*nodes, |&node| scene.edit(node)?.set_pivot(DVec3::X)?.set_scale(2.0).map(drop))
    });
    for shape in [Wide, Deep] {
        shape.case(surface, "move a leaf, update", Constant, |Built { scene, nodes, .. }| {
            each(0..REPEATS, |_| {
                scene.edit(nodes[nodes.len() - 1])?.translate_by(DVec3::X)?;
                Ok(scene.update().stats())
            })
        });
    }
}
