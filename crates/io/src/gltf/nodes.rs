//! Scenes and nodes: checking that they form trees, and putting those in the graph.

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use pleach_graph::{Content, Hook, Local, Node, NodeId, Scene};
use pleach_math::{DMat4, Quat, Transform, Trs, Vec3};

use super::content;
use super::data::Data;
use super::index::Index;
use super::mesh::Mesh;
use super::schema::{self, Document};
use crate::Cause;
use crate::error::{Locate, malformed};
use crate::job::top;

type NodeIndex = Index<schema::Node>;

/// About what a node and each part that it draws cost the scene.
pub(super) const NODE_BYTES: usize = 256;
const PART_BYTES: usize = 64;

/// A document's scenes, whose nodes are known to form trees.
pub(super) struct Forest<'a> {
    /// The name and the roots of each. There is at least one.
    pub scenes: Vec<(Option<&'a str>, Vec<NodeIndex>)>,
    pub default: usize,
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
            scenes.push((scene.name.as_deref(), scene.nodes.clone()));
        }
        if scenes.is_empty() {
            scenes.push((None, roots));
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
    roots: &[NodeIndex],
) -> Result<Placed, Cause> {
    let top = scene.insert(top(name, conversion, Vec::<Node>::new()))?;
    let innermost = scene.node(&top)?.subgraph().last().map_or(top.id(), |node| node.id());
    // A builder is large, so adding nodes singly takes far less memory than one builder for all.
    let mut waiting: Vec<_> = roots.iter().rev().map(|&root| (innermost, root)).collect();
    let mut nodes = IndexMap::default();
    while let Some((parent, index)) = waiting.pop() {
        let source = index.get(data.document)?;
        let node = fill(Node::new(), source, data, meshes).at(index)?;
        let id = scene.add(parent, node).map_err(Cause::from).at(index)?;
        nodes.insert(index, id);
        waiting.extend(source.children.iter().rev().map(|&child| (id, child)));
    }
    Ok(Placed { top, nodes })
}

fn fill(
    mut node: Node,
    source: &schema::Node,
    data: &Data,
    meshes: &[Mesh],
) -> Result<Node, Cause> {
    spend_node(data, source.name.as_deref())?;
    node = node.local(local(source));
    let mut is_full = false;
    if let Some(index) = source.mesh {
        let mesh = index.pick(meshes)?;
        let weights =
            source.weights.as_ref().filter(|_| !mesh.weights.is_empty()).unwrap_or(&mesh.weights);
        if weights.len() != mesh.weights.len() {
            return Err(malformed!(
                "it has {} weights for {} targets",
                weights.len(),
                mesh.weights.len()
            ));
        }
        let show = |node: Node| match weights.is_empty() {
            true => node.content(mesh.content.clone()),
            false => node.content(mesh.content.clone()).morph_weights(&weights[..]),
        };
        let cost = PART_BYTES * mesh.content.parts().len() + size_of_val(&weights[..]);
        node = match &source.extensions.instancing {
            Some(instancing) => {
                let instances = content::instances(data, instancing, NODE_BYTES + cost)?;
                node.children(
                    instances.into_iter().map(|trs| show(Node::new().local(Local::Trs(trs)))),
                )
            }
            None => {
                data.spend(1, cost)?;
                is_full = true;
                show(node)
            }
        };
    }
    let mut hold = |node: Node, content: Content, name: &Option<String>| {
        let is_full = std::mem::replace(&mut is_full, true);
        let (holder, outer) = if is_full { (Node::new(), Some(node)) } else { (node, None) };
        let holder = named(holder.content(content), name.as_deref());
        match outer {
            Some(outer) => outer.child(holder),
            None => holder,
        }
    };
    if let Some(index) = source.camera {
        let camera = index.get(data.document)?;
        spend_node(data, camera.name.as_deref())?;
        node = hold(node, content::lens(camera)?.into(), &camera.name);
    }
    if let Some(punctual) = &source.extensions.punctual {
        let light = punctual.light.get(data.document)?;
        spend_node(data, light.name.as_deref())?;
        node = hold(node, content::light(light).into(), &light.name);
    }
    Ok(named(node, source.name.as_deref()))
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
