//! Graphs of awkward shapes, each with about as many paths as it is asked for.

use std::sync::LazyLock;

use anyhow::Result;
use pleach_graph::{Node, NodeId, PathId, Scene, ViewState};
use pleach_math::{Camera, DVec3};
use pleach_mesh::{Cube, IntoMesh, Mesh};

use crate::harness::{Growth, Suite};

/// How often a job that should take constant time is repeated.
pub(super) const REPEATS: usize = 1000;

pub(super) const USUAL: usize = 20_000;

#[derive(Clone, Copy)]
pub(super) enum Shape {
    /// Siblings.
    Wide,
    /// One chain.
    Deep,
    /// Siblings that all hold one leaf.
    Fan,
    /// Levels that each hold the one below ten times.
    Nested,
}

/// An updated scene with one subgraph under its root.
pub(super) struct Built {
    pub(super) scene: Scene,
    pub(super) top: NodeId,
    /// The nodes below the top, in preorder.
    pub(super) nodes: Vec<NodeId>,
    /// The paths below the top, in preorder.
    pub(super) paths: Vec<PathId>,
}

impl Shape {
    /// Builds the shape from `node`, which is given each new node's number.
    pub(super) fn of(self, size: usize, node: impl Fn(usize) -> Node) -> Result<Built> {
        let mut scene = Scene::new();
        let nodes = (0..size).map(&node);
        let top = match self {
            Self::Wide => Node::new().children(nodes),
            Self::Deep => Node::new().children(nodes.rev().reduce(|below, own| own.child(below))),
            Self::Fan => {
                let leaf = scene.insert(cube().name("leaf"))?;
                Node::new().children(nodes.take(size.div_ceil(2)).map(|own| own.child(&leaf)))
            }
            Self::Nested => {
                let levels = 1..=size.ilog10() as usize;
                let below =
                    levels.into_iter().try_fold(scene.insert(node(0))?, |below, level| {
                        scene.insert(node(level).children([&below; 10]))
                    })?;
                Node::new().children(vec![below; size / 10_usize.pow(size.ilog10())])
            }
        };
        let top = scene.add(scene.root(), top)?;
        let nodes = scene.node(top)?.subgraph().skip(1).map(|node| node.id()).collect();
        let paths = scene.path(top)?.subtree().skip(1).map(|path| path.id()).collect();
        scene.update();
        Ok(Built { scene, top, nodes, paths })
    }

    /// The shape in cubes, each named by its number.
    pub(super) fn build(self, size: usize) -> Result<Built> {
        self.of(size, |index| cube().name(index.to_string()))
    }

    fn name(self) -> &'static str {
        ["wide", "deep", "fan", "nested"][self as usize]
    }

    /// Times `work` on the shape, and the update that follows it.
    pub(super) fn case<T>(
        self,
        suite: &mut Suite,
        name: &str,
        growth: Growth,
        work: impl Fn(&mut Built) -> Result<T>,
    ) {
        suite.case(&format!("graph/{name} ({})", self.name()), USUAL, growth, |size| {
            let mut built = self.build(size)?;
            let work = &work;
            Ok(move || work(&mut built).inspect(|_| _ = built.scene.update()))
        });
    }
}

/// A [case](Shape::case) for every shape, of a job that grows with the graph.
pub(super) fn every_shape<T>(
    suite: &mut Suite,
    name: &str,
    work: impl Fn(&mut Built) -> Result<T>,
) {
    for shape in [Shape::Wide, Shape::Deep, Shape::Fan, Shape::Nested] {
        shape.case(suite, name, Growth::Linear, &work);
    }
}

/// Does `work` with each item.
pub(super) fn each<I, T>(
    items: impl IntoIterator<Item = I>,
    mut work: impl FnMut(I) -> pleach_graph::Result<T>,
) -> Result<()> {
    Ok(items
        .into_iter()
        .try_for_each(|item| work(item).map(|done| _ = std::hint::black_box(done)))?)
}

pub(super) fn cube() -> Node {
    static CUBE: LazyLock<Mesh> = LazyLock::new(|| Cube::new(1.0).into_mesh().expect("a cube"));
    Node::mesh(CUBE.clone())
}

/// A view that sees what is near the origin.
pub(super) fn view() -> ViewState {
    ViewState::new(Camera::looking_at([0.0, 0.0, 50.0], DVec3::ZERO, DVec3::Y), [1280, 720])
}
