//! The tree of glTF nodes. Every path has one, and only what is shown has content.

use foldhash::{HashMap, HashSet};
use pleach_graph::{Content, Control, NodeId, NodeRef, Occurrence, PathId, View};
use pleach_math::{Axis, DQuat, DVec3, Quat, Transform, Trs, Vec3};
use pleach_motion::SceneClips;
use serde::Serialize;
use serde_json::{Value, json};

use super::content::{self, Lamps};
use super::document::{Document, representable, short};
use super::meshes::Meshes;
use super::placement;
use crate::Cause;

#[derive(Default, Serialize)]
pub(super) struct Node {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<Box<str>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    children: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    translation: Option<[f64; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rotation: Option<[f32; 4]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scale: Option<[f32; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mesh: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub weights: Vec<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skin: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    camera: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    extensions: Option<Box<Value>>,
}

/// The glTF nodes of one path, which are the same node unless its transform needs two. The inner
/// one has the name, the content and the children.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub outer: usize,
    pub inner: usize,
}

#[derive(Default)]
pub(super) struct Tree {
    /// Each path's place. The root has none if it would be an empty wrapper.
    pub places: HashMap<PathId, Place>,
    /// The paths that show a skinned mesh, and how many joints its vertices name.
    pub skinned: Vec<(PathId, usize)>,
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
    let (mut tree, mut meshes, mut lamps) = (Tree::default(), Meshes::default(), Lamps::new(root));
    let mut waiting = vec![(root, upright, 1.0)];
    while let Some((at, mut parent, weight)) = waiting.pop() {
        let node = at.node();
        let is_animated = animated.contains(&node.id());
        if !node.is_root() || is_animated || root_matters(node) {
            let (outer, inner) = placement::split(&node.local(), is_animated);
            let outer = document.add_node(parent, outer);
            let inner = inner.map_or(outer, |trs| document.add_node(Some(outer), trs));
            tree.places.insert(at.id(), Place { outer, inner });
            parent = Some(inner);
            document.nodes[inner].name = node.name().map(|name| short(name).into());
            match *node.content() {
                Content::Camera(lens) => {
                    let camera = document.cameras.add(content::camera(lens));
                    document.nodes[inner].camera = Some(camera);
                }
                Content::Light(light) if at.is_tangible() => {
                    if let Some(light) = lamps.describe(light, at, weight) {
                        document.add_light(inner, light);
                    }
                }
                Content::Mesh(_) if at.is_tangible() => {
                    add_mesh(at, inner, &mut meshes, &mut tree, document);
                }
                _ => {}
            }
        }
        let share = |position| match node.control() {
            Some(Control::Switch(switch)) => weight * switch.weight(position),
            _ => weight,
        };
        let first = waiting.len();
        waiting.extend(at.children().zip(0..).map(|(child, nth)| (child, parent, share(nth))));
        waiting[first..].reverse();
    }
    Ok(tree)
}

/// Whether the root needs a node. The joints of a skin must have one above them all.
fn root_matters(root: NodeRef<'_>) -> bool {
    root.name().is_some()
        || root.transform() != Transform::IDENTITY
        || *root.content() != Content::Empty
        || root.subgraph().any(|node| node.skin().is_some())
}

fn add_mesh(
    at: Occurrence<'_>,
    index: usize,
    meshes: &mut Meshes,
    tree: &mut Tree,
    document: &mut Document,
) {
    let Some(mesh) = meshes.add(at, document) else { return };
    let weights = at.node().morph_weights().iter().copied().chain(std::iter::repeat(0.0));
    let node = &mut document.nodes[index];
    (node.mesh, node.weights) = (Some(mesh.index), weights.take(mesh.targets).collect());
    if mesh.joints > 0 {
        tree.skinned.push((at.id(), mesh.joints));
    }
}

impl Document {
    pub(super) fn add_node(&mut self, parent: Option<usize>, trs: Trs) -> usize {
        let (index, Trs { translation, rotation, scale }) = (self.nodes.len(), trs);
        parent.map_or(&mut self.roots, |parent| &mut self.nodes[parent].children).push(index);
        // A finite matrix can have parts that overflow, and JSON has no number for those.
        let rotation = if rotation.is_finite() { rotation } else { Quat::IDENTITY };
        let rotation = rotation.to_array().map(|number| number.clamp(-1.0, 1.0));
        let translation = translation.map(|number| if number.is_finite() { number } else { 0.0 });
        let scale = scale.map(representable);
        self.nodes.push(Node {
            translation: (translation != DVec3::ZERO).then_some(translation.into()),
            rotation: (rotation != Quat::IDENTITY.to_array()).then_some(rotation),
            scale: (scale != Vec3::ONE).then_some(scale.into()),
            ..Node::default()
        });
        index
    }

    fn add_light(&mut self, node: usize, light: Value) {
        self.extensions_used.insert("KHR_lights_punctual");
        let extensions = json!({ "KHR_lights_punctual": { "light": self.lights.add(light) } });
        self.nodes[node].extensions = Some(Box::new(extensions));
    }
}
