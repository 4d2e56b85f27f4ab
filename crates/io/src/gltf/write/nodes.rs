//! The tree of glTF nodes. Every path has one, and only what is shown has content.

use foldhash::{HashMap, HashSet};
use pleach_graph::{Content, Control, NodeId, NodeRef, Occurrence, PathId, View};
use pleach_math::{Axis, DQuat, DVec3, Quat, Transform, Trs, Vec3};
use pleach_motion::SceneClips;

use super::content::{self, Lights};
use super::document::{Document, representable, short};
use super::meshes::Meshes;
use super::placement;
use crate::gltf::index::Index;
use crate::gltf::metadata::{NodeMetadata, Notes};
use crate::gltf::schema::{Node, NodeLight};
use crate::{Cause, Extras};

/// The glTF nodes of one path, which are the same node unless its transform needs two. The inner
/// one has the name, the content and the children.
#[derive(Clone, Copy)]
pub(super) struct NodePair {
    pub outer: Index<Node>,
    pub inner: Index<Node>,
}

/// A path that shows a skinned mesh.
pub(super) struct Skinned {
    pub path: PathId,
    /// How many joints its vertices name.
    pub joints: usize,
    pub notes: Notes,
}

#[derive(Default)]
pub(super) struct Tree {
    /// Each path's nodes. The root has none if it would be an empty wrapper.
    pub nodes: HashMap<PathId, NodePair>,
    pub skinned: Vec<Skinned>,
}

pub(super) fn add_all(view: View<'_>, document: &mut Document) -> Result<Tree, Cause> {
    let mut animated = HashSet::<NodeId>::default();
    for (_, rig) in view.rigs() {
        animated.extend((0..rig.clips().len()).filter_map(|clip| rig.targets(clip)).flatten());
    }
    let root = view.occurrence(view.root_path())?;
    let upright = (view.up() != Axis::Y).then(|| {
        let rotation = DQuat::from_rotation_arc(view.up().into(), DVec3::Y).as_quat();
        document.add_node(None, Trs { rotation, ..Trs::IDENTITY })
    });
    let mut writer = Writer {
        document,
        tree: Tree::default(),
        meshes: Meshes::default(),
        lights: Lights::new(root),
    };
    let mut waiting = vec![(root, upright, 1.0)];
    while let Some((at, mut parent, weight)) = waiting.pop() {
        let node = at.node();
        let is_animated = animated.contains(&node.id());
        if !node.is_root() || is_animated || root_matters(node) {
            let (outer, inner) = placement::split(&node.local(), is_animated);
            let outer = writer.document.add_node(parent, outer);
            let inner = inner.map_or(outer, |trs| writer.document.add_node(Some(outer), trs));
            writer.tree.nodes.insert(at.id(), NodePair { outer, inner });
            writer.fill(inner, at, weight);
            parent = Some(inner);
        }
        let share = |position| match node.control() {
            Some(Control::Switch(switch)) => weight * switch.weight(position),
            _ => weight,
        };
        let first = waiting.len();
        waiting.extend(at.children().zip(0..).map(|(child, nth)| (child, parent, share(nth))));
        waiting[first..].reverse();
    }
    Ok(writer.tree)
}

/// Whether the root needs a node. The joints of a skin must have one above them all.
fn root_matters(root: NodeRef<'_>) -> bool {
    root.name().is_some()
        || root.transform() != Transform::IDENTITY
        || *root.content() != Content::Empty
        || root.attachment::<Extras>().is_some()
        || root.subgraph().any(|node| node.skin().is_some())
}

struct Writer<'a, 'd> {
    document: &'d mut Document,
    tree: Tree,
    meshes: Meshes,
    lights: Lights<'a>,
}

impl Writer<'_, '_> {
    /// Gives a glTF node all but its transform. `weight` is what the switches above give the path.
    fn fill(&mut self, index: Index<Node>, at: Occurrence<'_>, weight: f32) {
        let Self { document, tree, meshes, lights } = self;
        let node = at.node();
        let extras = node.attachment::<Extras>().filter(|it| document.notes.admit(it.as_str()));
        let mut metadata = document.notes.open(node.attachment().map(|NodeMetadata(text)| &**text));
        document.node(index).name = node.name().map(|name| short(name).into());
        document.node(index).extras = extras.map(|extras| extras.0.clone());
        match *node.content() {
            Content::Camera(lens) => {
                let camera = content::camera(lens, node.aspect(), metadata.take("camera"));
                document.node(index).camera = camera.map(|camera| document.add(camera));
            }
            Content::Light(light) if at.is_tangible() => {
                let notes = metadata.take("light");
                let Some(light) = lights.describe(light, at, weight, notes) else { return };
                let light = document.add(light);
                document.node(index).extensions.punctual = Some(NodeLight { light });
                document.extensions_used.insert("KHR_lights_punctual".into());
            }
            Content::Mesh(_) if at.is_tangible() => {
                let Some(mesh) = meshes.add(at, metadata.take("mesh").name, document) else {
                    return;
                };
                let weights = node.morph_weights().iter().copied().chain(std::iter::repeat(0.0));
                let weights = (mesh.targets > 0).then(|| weights.take(mesh.targets).collect());
                document.node(index).mesh = Some(mesh.index);
                document.node(index).weights = weights;
                if mesh.joints > 0 {
                    let notes = metadata.take("skin");
                    tree.skinned.push(Skinned { path: at.id(), joints: mesh.joints, notes });
                }
            }
            Content::Instances(ref instances) if at.is_tangible() => {
                let Some(mesh) = meshes.add(at, None, document) else { return };
                for (_, transform) in instances.transforms() {
                    let child = document.add_node(Some(index), transform.decompose());
                    document.node(child).mesh = Some(mesh.index);
                }
            }
            _ => {}
        }
    }
}

impl Document {
    pub(super) fn add_node(&mut self, parent: Option<Index<Node>>, trs: Trs) -> Index<Node> {
        let index = self.json.nodes.len().into();
        match parent {
            Some(parent) => self.node(parent).children.push(index),
            None => self.roots.push(index),
        }
        // A finite matrix can have parts that overflow, and JSON has no number for those.
        let rotation = if trs.rotation.is_finite() { trs.rotation } else { Quat::IDENTITY };
        let rotation = rotation.to_array().map(|number| number.clamp(-1.0, 1.0));
        let translation = trs.translation.map(|it| if it.is_finite() { it } else { 0.0 });
        let scale = trs.scale.map(representable);
        self.json.nodes.push(Node {
            translation: translation.into(),
            rotation: (rotation != Quat::IDENTITY.to_array()).then_some(rotation),
            scale: (scale != Vec3::ONE).then_some(scale.into()),
            ..Node::default()
        });
        index
    }
}
