//! Scenes and nodes: checking that they form trees, and putting those in the graph.

use std::sync::Arc;

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use pleach_graph::{Hook, Local, Node, NodeId, Scene};
use pleach_math::{DMat4, Quat, Transform, Trs, Vec3};

use super::content;
use super::data::Data;
use super::index::Index;
use super::mesh::Mesh;
use super::metadata::{Metadata, NodeMetadata, Notes, worth_keeping};
use super::schema::{self, Asset, Document};
use crate::Cause;
use crate::error::{Locate, malformed};
use crate::extras::{Extras, Json};
use crate::job::top;

type NodeIndex = Index<schema::Node>;

/// About what a node and each part that it draws cost the scene.
pub(super) const NODE_BYTES: usize = 256;
const PART_BYTES: usize = 64;

/// A document's scenes, whose nodes are known to form trees.
pub(super) struct Forest<'a> {
    /// There is at least one.
    pub scenes: Vec<SceneRoots<'a>>,
    pub default: usize,
}

pub(super) struct SceneRoots<'a> {
    /// There is none if the file lists no scenes.
    pub source: Option<&'a schema::Scene>,
    roots: Vec<NodeIndex>,
}

impl<'a> Forest<'a> {
    pub(super) fn new(document: &'a Document) -> Result<Self, Cause> {
        let mut has_parent = vec![false; document.nodes.len()];
        for (index, node) in NodeIndex::all(document) {
            for child in &node.children {
                if *child.pick(&has_parent).at(index)? {
                    return Err(malformed!("{child} is a child twice over"));
                }
                has_parent[child.position()] = true;
            }
        }
        let all = || NodeIndex::all(document).map(|(index, _)| index);
        let roots: Vec<_> = all().filter(|index| !has_parent[index.position()]).collect();
        // With one parent each, the nodes that no root leads to are in or below a cycle.
        let mut is_reached = vec![false; has_parent.len()];
        let mut waiting = roots.clone();
        while let Some(index) = waiting.pop() {
            is_reached[index.position()] = true;
            waiting.extend(&index.get(document)?.children);
        }
        if let Some(index) = all().find(|index| !is_reached[index.position()]) {
            return Err(malformed!("{index} is in or below a cycle of nodes"));
        }

        let mut scenes = Vec::new();
        let mut listed_by = vec![None; has_parent.len()];
        for (index, scene) in Index::<schema::Scene>::all(document) {
            for root in &scene.nodes {
                if *root.pick(&has_parent).at(index)? {
                    return Err(malformed!("{index} lists {root}, which is another node's child"));
                }
                if listed_by[root.position()].replace(index) == Some(index) {
                    return Err(malformed!("{index} lists {root} twice"));
                }
            }
            scenes.push(SceneRoots { source: Some(scene), roots: scene.nodes.clone() });
        }
        if scenes.is_empty() {
            scenes.push(SceneRoots { source: None, roots });
        }
        let default = document.scene.map(|index| index.pick(&scenes).map(|_| index.position()));
        Ok(Self { default: default.transpose()?.unwrap_or(0), scenes })
    }
}

/// One of the file's scenes, in the graph.
pub(super) struct Placed {
    pub top: Hook,
    /// What each of its nodes became. A node's children are its instances, then a camera or light
    /// for which its mesh left no room, and then those that the file lists.
    pub nodes: IndexMap<NodeIndex, NodeId, RandomState>,
}

/// Scenes that list the same node get a copy each, so that each has its own skins and clips.
pub(super) fn place(
    scene: &mut Scene,
    data: &Data,
    meshes: &[Mesh],
    name: &str,
    conversion: Transform,
    SceneRoots { source, roots }: &SceneRoots,
) -> Result<Placed, Cause> {
    let metadata = data.carry(&top_metadata(data.document, *source))?;
    let top = scene.insert(carrying(top(name, conversion, Vec::<Node>::new()), metadata))?;
    let innermost = scene.node(&top)?.subgraph().last().map_or(top.id(), |node| node.id());
    // A builder is large, so adding nodes singly takes far less memory than one builder for all.
    let mut waiting: Vec<_> = roots.iter().rev().map(|&root| (innermost, root)).collect();
    let mut nodes = IndexMap::default();
    while let Some((parent, index)) = waiting.pop() {
        let source = index.get(data.document)?;
        let node = build(source, data, meshes).at(index)?;
        let id = scene.add(parent, node).map_err(Cause::from).at(index)?;
        nodes.insert(index, id);
        waiting.extend(source.children.iter().rev().map(|&child| (id, child)));
    }
    Ok(Placed { top, nodes })
}

/// The file's own notes, and those of one of its scenes.
fn top_metadata(document: &Document, scene: Option<&schema::Scene>) -> Metadata {
    let Asset { copyright, extras, .. } = &document.asset;
    let mut metadata = Metadata::default();
    let asset = Notes { name: None, copyright: copyright.clone(), extras: worth_keeping(extras) };
    metadata.insert("asset", asset);
    metadata.keep("document", None, &document.extras);
    if let Some(scene) = scene {
        metadata.keep("scene", scene.name.as_deref(), &scene.extras);
    }
    metadata
}

fn build(source: &schema::Node, data: &Data, meshes: &[Mesh]) -> Result<Node, Cause> {
    spend_node(data, source.name.as_deref())?;
    let mut node = Node::new().local(local(source));
    let mut is_full = false;
    if let Some(index) = source.mesh {
        node = with_mesh(node, source, index, data, meshes)?;
        is_full = source.extensions.instancing.is_none();
    }
    // A node has one content, so any more go in children.
    let mut hold = |node: Node, fill: &dyn Fn(Node) -> Result<Node, Cause>| match std::mem::replace(
        &mut is_full,
        true,
    ) {
        true => fill(Node::new()).map(|holder| node.child(holder)),
        false => fill(node),
    };
    if let Some(index) = source.camera {
        let camera = index.get(data.document)?;
        node = hold(node, &|holder| {
            let mut holder = holder.content(content::lens(camera)?);
            if let Some(aspect) = content::aspect(camera) {
                holder = holder.aspect(aspect);
            }
            annotate(holder, "camera", camera.name.as_deref(), &camera.extras, data)
        })?;
    }
    if let Some(punctual) = &source.extensions.punctual {
        let light = punctual.light.get(data.document)?;
        node = hold(node, &|holder| {
            let holder = holder.content(content::light(light));
            annotate(holder, "light", light.name.as_deref(), &light.extras, data)
        })?;
    }
    if let Some(extras) = worth_keeping(&source.extras) {
        node = node.attach(Extras(extras));
    }
    if source.extensions.visibility.visible == Some(false) {
        node = node.hidden();
    }
    Ok(named(node, source.name.as_deref()))
}

/// Puts a mesh on its node, or on a child for each instance.
fn with_mesh(
    node: Node,
    source: &schema::Node,
    index: Index<schema::Mesh>,
    data: &Data,
    meshes: &[Mesh],
) -> Result<Node, Cause> {
    let mesh = index.pick(meshes)?;
    let weights = source.weights.as_ref().filter(|_| !mesh.weights.is_empty());
    let weights = &weights.unwrap_or(&mesh.weights)[..];
    if weights.len() != mesh.weights.len() {
        let targets = mesh.weights.len();
        return Err(malformed!("it has {} weights for {targets} targets", weights.len()));
    }

    let mut metadata = Metadata::default();
    // Meshes with the same geometry share it, under the name of the first.
    let name = index.get(data.document)?.name.as_deref();
    if mesh.content.parts().first().is_some_and(|part| part.mesh.name() != name) {
        metadata.keep("mesh", name, &None);
    }
    // A skin that is not there is refused when it is bound.
    if let Some(Ok(skin)) = source.skin.map(|skin| skin.get(data.document)) {
        metadata.keep("skin", skin.name.as_deref(), &skin.extras);
    }
    let metadata = data.carry(&metadata)?;

    let show = |node: Node| {
        let mut node = carrying(node.content(mesh.content.clone()), metadata.clone());
        if let Some(variants) = &mesh.variants {
            node = node.attach(variants.clone());
        }
        if weights.is_empty() { node } else { node.morph_weights(weights) }
    };
    let cost = PART_BYTES * mesh.content.parts().len() + size_of_val(weights);
    let Some(instancing) = &source.extensions.instancing else {
        return data.spend(1, cost).map(|()| show(node));
    };
    let instances = content::instances(data, instancing, NODE_BYTES + cost)?;
    Ok(node.children(instances.into_iter().map(|trs| show(Node::new().local(Local::Trs(trs))))))
}

/// Gives a node its camera's or light's name, until it gets its own, and keeps their notes.
fn annotate(
    node: Node,
    kind: &str,
    name: Option<&str>,
    extras: &Option<Json>,
    data: &Data,
) -> Result<Node, Cause> {
    spend_node(data, name)?;
    let mut metadata = Metadata::default();
    metadata.keep(kind, name, extras);
    Ok(carrying(named(node, name), data.carry(&metadata)?))
}

fn carrying(node: Node, metadata: Option<Arc<str>>) -> Node {
    match metadata {
        Some(text) => node.attach(NodeMetadata(text)),
        None => node,
    }
}

fn spend_node(data: &Data, name: Option<&str>) -> Result<(), Cause> {
    data.spend(1, NODE_BYTES + name.map_or(0, str::len))
}

fn named(node: Node, name: Option<&str>) -> Node {
    match name {
        Some(name) if !name.is_empty() => node.name(name),
        _ => node,
    }
}

fn local(source: &schema::Node) -> Local {
    // Some writers put an identity matrix beside the translation, rotation and scale that they mean.
    match source.matrix.as_deref().map(DMat4::from_cols_array) {
        Some(matrix) if matrix != DMat4::IDENTITY => Local::Matrix(Transform::from_matrix(matrix)),
        _ => Local::Trs(Trs {
            translation: source.translation.into(),
            rotation: source.rotation.map_or(Quat::IDENTITY, Quat::from_array),
            scale: source.scale.map_or(Vec3::ONE, Vec3::from),
        }),
    }
}
