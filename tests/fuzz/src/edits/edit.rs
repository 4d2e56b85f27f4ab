//! One edit, which names nodes, edges and paths by small numbers.

use std::sync::LazyLock;

use libfuzzer_sys::arbitrary::{self, Arbitrary};
use pleach_graph::{
    Appearance, Billboard, Control, EdgeId, Hook, Keep, Light, Material, Node, NodeId, PathId,
    Pixels, Result, Scene, Skin, Switch, Texture,
};
use pleach_math::{Color, Transform, Vec3, Vec4, rad};
use pleach_mesh::{IntoMesh, Mesh, MeshBuilder};

static TRIANGLE: LazyLock<Mesh> = LazyLock::new(|| {
    let triangle = MeshBuilder::triangles(Vec3::AXES).joints([[0, 1, 0, 0]; 3]);
    triangle.weights([Vec4::ONE; 3]).into_mesh().unwrap()
});
static TEXTURE: LazyLock<Texture> = LazyLock::new(|| Pixels::new(1, 1, [9; 4]).unwrap().into());

/// The ids that a program has seen, many of which go stale.
pub(super) struct Handles {
    nodes: Vec<NodeId>,
    edges: Vec<EdgeId>,
    paths: Vec<PathId>,
    hooks: Vec<Hook>,
}

impl Handles {
    /// Starts the scene with a little sharing.
    pub(super) fn new(scene: &mut Scene) -> Self {
        let leaf = scene.insert(Node::new().child(Node::mesh(&*TRIANGLE))).unwrap();
        scene.add(scene.root(), Node::new().child(&leaf).child(Node::new().child(&leaf))).unwrap();
        Self { nodes: Vec::new(), edges: Vec::new(), paths: Vec::new(), hooks: Vec::new() }
    }

    /// Adds the scene's new ids, and forgets the oldest of those that are stale.
    fn refresh(&mut self, scene: &Scene) {
        fn merge<T: PartialEq>(known: &mut Vec<T>, live: impl Iterator<Item = T>) {
            let live = Vec::from_iter(live);
            known.retain(|id| !live.contains(id));
            known.truncate(2);
            known.splice(..0, live);
        }
        merge(&mut self.nodes, scene.nodes().map(|node| node.id()));
        merge(&mut self.edges, scene.nodes().flat_map(|node| node.children()).map(|edge| edge.id));
        merge(&mut self.paths, scene.paths().map(|path| path.id()));
    }
}

#[derive(Arbitrary, Clone, Copy, Debug)]
pub struct Pick(u8);

impl Pick {
    fn of<T: Copy>(self, list: &[T]) -> T {
        list[usize::from(self.0) % list.len()]
    }
}

#[derive(Arbitrary, Clone, Copy, Debug)]
pub struct Number(i8);

impl Number {
    fn get(self) -> f32 {
        match self.0 {
            127 => f32::NAN,
            126 => f32::INFINITY,
            125 => f32::MAX,
            other => f32::from(other) / 32.0,
        }
    }
}

fn vector(numbers: [Number; 3]) -> Vec3 {
    numbers.map(Number::get).into()
}

/// Settings, of which each is there or not by one bit.
#[derive(Arbitrary, Clone, Copy, Debug)]
pub struct Settings(u8, Number);

impl From<Settings> for Appearance {
    fn from(Settings(bits, number): Settings) -> Self {
        let has = |bit: u8| bits & 1 << bit != 0;
        Appearance {
            color: has(0).then(|| Color::linear(number.get(), 0.5, 0.5)),
            material: has(1).then(|| Material::lambert(Color::GREEN).into()),
            texture: has(2).then(|| TEXTURE.clone().into()),
            opacity: has(3).then(|| number.get()),
            visible: has(4).then(|| has(5)),
            overrides: has(6),
            ..Appearance::default()
        }
    }
}

#[derive(Arbitrary, Debug)]
pub enum Edit {
    Add { parent: Pick, position: Option<Pick>, kind: Pick, child: Option<Pick> },
    Link { parent: Pick, child: Pick },
    Remove(Pick),
    Reorder(Pick, Pick),
    Move { edge: Pick, parent: Pick, keeps_world: bool },
    Duplicate(Pick),
    MakeUnique(Pick),
    Hook(Pick),
    Unhook,
    Translate(Pick, [Number; 3]),
    Rotate(Pick, Number, [Number; 3]),
    Scale(Pick, [Number; 3]),
    Pivot(Pick, [Number; 3]),
    Bend(Pick, Number),
    Style(Pick, Settings),
    StylePath(Pick, Settings),
    Switch(Pick, Option<Pick>),
    Skin { node: Pick, root: Pick, joints: [Pick; 2] },
}

impl Edit {
    pub(super) fn apply(&self, scene: &mut Scene, handles: &mut Handles) -> Result<()> {
        handles.refresh(scene);
        let Handles { nodes, edges, paths, hooks } = handles;
        let place = |pick: Pick| usize::from(pick.0 % 4);
        match *self {
            Self::Add { parent, position, kind, child } => {
                let new = new_node(kind).children(child.map(|child| child.of(nodes)));
                match position {
                    Some(position) => scene.add_at(parent.of(nodes), place(position), new)?,
                    None => scene.add(parent.of(nodes), new)?,
                };
            }
            Self::Link { parent, child } => _ = scene.link(parent.of(nodes), child.of(nodes))?,
            Self::Remove(edge) => scene.remove(edge.of(edges))?,
            Self::Reorder(edge, position) => scene.reorder(edge.of(edges), place(position))?,
            Self::Move { edge, parent, keeps_world } => {
                let keep = if keeps_world { Keep::World } else { Keep::Local };
                scene.move_to(edge.of(edges), parent.of(nodes), keep)?;
            }
            Self::Duplicate(node) if nodes.len() < 200 => {
                hooks.push(scene.duplicate(node.of(nodes))?.hook);
            }
            Self::Duplicate(_) | Self::Unhook => _ = hooks.pop(),
            Self::MakeUnique(path) => _ = scene.make_unique(path.of(paths))?,
            Self::Hook(node) => hooks.push(scene.hook(node.of(nodes))?),
            Self::Translate(node, by) => {
                _ = scene.edit(node.of(nodes))?.translate_by(vector(by))?
            }
            Self::Rotate(node, angle, axis) => {
                scene.edit(node.of(nodes))?.rotate_by(rad(angle.get().into()), vector(axis))?;
            }
            Self::Scale(node, to) => _ = scene.edit(node.of(nodes))?.set_scale(vector(to))?,
            Self::Pivot(node, at) => _ = scene.edit(node.of(nodes))?.set_pivot(vector(at))?,
            Self::Bend(node, to) => {
                _ = scene.edit(node.of(nodes))?.set_angle(rad(to.get().into()))?
            }
            Self::Style(node, own) => _ = scene.edit(node.of(nodes))?.set_appearance(own.into())?,
            Self::StylePath(path, own) => {
                scene.edit_path(path.of(paths))?.set_appearance(own.into())?;
            }
            Self::Switch(node, child) => {
                let switch = child.map(|child| Control::Switch(Switch::Child(place(child))));
                scene.edit(node.of(nodes))?.set_control(switch)?;
            }
            Self::Skin { node, root, joints } => {
                let joints = joints.map(|joint| (joint.of(nodes), Transform::IDENTITY));
                let skin = Skin::new(scene, root.of(nodes), joints)?;
                scene.edit(node.of(nodes))?.set_skin(skin)?;
            }
        }
        Ok(())
    }
}

fn new_node(kind: Pick) -> Node {
    let node = match kind.0 % 10 {
        0 => Node::translation(Vec3::X),
        1 => Node::rotation(rad(1.0), Vec3::ONE),
        2 => Node::scaling([1.0, -2.0, 0.5]),
        3 => Node::hinge(Vec3::Z).limits(rad(0.0), rad(1.0)),
        4 => Node::switch(Switch::Weights(vec![0.5, 0.0, 1.0])),
        5 => Node::billboard(Billboard::Upright),
        6 => Node::light(Light::directional().shadows()),
        7 => Node::new(),
        _ => Node::mesh(&*TRIANGLE),
    };
    node.name(kind.0.to_string())
}
