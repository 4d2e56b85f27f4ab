//! Nodes and edges: checking that they form a rooted graph of a sane size, and making them.

use pleach_graph::{Child, EdgeId, Hook, Node, NodeId, Scene};
use pleach_math::Transform;

use super::format::{self, Behaviour, Graph, Target};
use super::pick;
use crate::error::{Locate, malformed};
use crate::gltf::data::Data;
use crate::gltf::nodes::NODE_BYTES;
use crate::job::{Job, top};
use crate::{Cause, limits};

pub(super) struct Plan<'a> {
    graph: &'a Graph,
    /// The nodes, each after all its parents.
    order: Vec<usize>,
    /// How many paths end at each node.
    pub paths_to: Vec<usize>,
    paths: usize,
}

/// The structure, in the scene, with nothing on its nodes yet.
pub(super) struct Built {
    pub hook: Hook,
    /// Where the saved root is in the preorder of the hook's paths: -1 if the hook is its child.
    pub root_position: isize,
    /// From the file's unit and axes to the scene's.
    pub conversion: Transform,
    pub nodes: Vec<NodeId>,
    pub edges: Vec<EdgeId>,
    /// Keeps the saved root while the nodes are filled in.
    _root: Hook,
}

impl<'a> Plan<'a> {
    pub(super) fn new(graph: &'a Graph, data: &Data) -> Result<Self, Cause> {
        let nodes = &graph.nodes;
        pick("node", nodes, 0)?;
        data.spend(nodes.len(), NODE_BYTES)?;
        let mut parents = vec![0_usize; nodes.len()];
        for (index, node) in nodes.iter().enumerate() {
            for &child in &node.children {
                pick("node", nodes, child).at(format_args!("node {index}"))?;
                parents[child] += 1;
            }
        }
        let mut paths_to = vec![0_usize; nodes.len()];
        paths_to[0] = 1;
        let mut order = Vec::new();
        let mut ready = Vec::from_iter((parents[0] == 0).then_some(0));
        while let Some(index) = ready.pop() {
            order.push(index);
            for &child in nodes[index].children.iter().rev() {
                paths_to[child] = paths_to[child].saturating_add(paths_to[index]);
                parents[child] -= 1;
                ready.extend((parents[child] == 0).then_some(child));
            }
        }
        if order.len() < nodes.len() {
            return Err(malformed!("its nodes have a cycle, or are not all below the root"));
        }
        // Every path but the root's is a glTF node too, which ties their number to the file's size.
        let paths = paths_to.iter().fold(0, |sum, &paths| paths.saturating_add(sum));
        limits::at_most("paths", paths as u64, data.document.nodes.len() as u64 + 1)?;
        Ok(Self { graph, order, paths_to, paths })
    }

    /// Checks the number of a path.
    pub(super) fn path(&self, path: usize) -> Result<usize, Cause> {
        let missing = || malformed!("there is no path {path}, only {}", self.paths);
        (path < self.paths).then_some(path).ok_or_else(missing)
    }

    pub(super) fn build(&self, scene: &mut Scene, job: &Job) -> Result<Built, Cause> {
        let graph = self.graph;
        let saved_up = self.graph.up.into();
        if job.is_whole {
            scene.set_up(saved_up);
            scene.set_path_budget(scene.path_budget().max(2 * self.paths));
        }
        let conversion = job.conversion(Some(saved_up), scene.up());
        let is_unconverted = conversion == Transform::IDENTITY;
        let below_root = self.make_below_root(scene)?;
        let root = if job.is_whole && is_unconverted {
            scene.add_all(scene.root(), below_root)?;
            scene.hook(scene.root())?
        } else {
            scene.insert(Node::new().children(below_root))?
        };

        let mut nodes = vec![root.id(); graph.nodes.len()];
        for &index in &self.order {
            for (&child, edge) in
                graph.nodes[index].children.iter().zip(scene.node(nodes[index])?.children())
            {
                nodes[child] = edge.child.id();
            }
        }
        let mut edges = Vec::new();
        for &node in &nodes {
            edges.extend(scene.node(node)?.children().map(|edge| edge.id));
        }

        // The top of a model is for the user to place, so it must have no settings of its own.
        let (hook, root_position) = match self.only_child() {
            _ if root.id() == scene.root() => (root.clone(), 0),
            Some(child) if is_unconverted => {
                let hook = scene.hook(nodes[child])?;
                scene.remove(edges[0])?;
                (hook, -1)
            }
            _ if is_unconverted && is_group(&graph.nodes[0]) => (root.clone(), 0),
            _ => (
                scene.insert(top(job.name, conversion, [&root]))?,
                if is_unconverted { 1 } else { 2 },
            ),
        };
        Ok(Built { hook, root_position, conversion, nodes, edges, _root: root })
    }

    /// The root's children. Built from the leaves up, no node needs a search for cycles.
    fn make_below_root(&self, scene: &mut Scene) -> Result<Vec<Child>, Cause> {
        enum Made {
            Single(Box<Node>),
            Shared(Hook),
        }

        let mut made = Vec::from_iter(self.graph.nodes.iter().map(|_| None));
        let children = |made: &mut [Option<Made>], index: usize| -> Vec<Child> {
            let claim = |&child: &usize| match made[child].take()? {
                Made::Single(node) => Some(Child::from(*node)),
                Made::Shared(hook) => {
                    made[child] = Some(Made::Shared(hook.clone()));
                    Some(hook.into())
                }
            };
            self.graph.nodes[index].children.iter().filter_map(claim).collect()
        };
        for &index in self.order[1..].iter().rev() {
            let node = Node::new().children(children(&mut made, index));
            made[index] = Some(match self.paths_to[index] {
                1 => Made::Single(Box::new(node)),
                _ => Made::Shared(scene.insert(node)?),
            });
        }
        Ok(children(&mut made, 0))
    }

    /// The root's one child, if that is a group and the root is nothing but its parent. A model
    /// that was loaded and saved then loads again as it did.
    fn only_child(&self) -> Option<usize> {
        let Graph { nodes, paths, skins, .. } = self.graph;
        let &[child] = &nodes[0].children[..] else { return None };
        let tracks_root = |node: &format::Node| match node.behaviour.as_deref() {
            Some(Behaviour::LookAt { target, .. } | Behaviour::Follow { target, .. }) => {
                matches!(target, Target::Node(0) | Target::Path { path: 0, .. })
            }
            _ => false,
        };
        let is_needed = nodes[0] != format::Node { children: vec![child], ..Default::default() }
            || paths.iter().any(|settings| settings.path == 0)
            || skins.iter().any(|skin| skin.root == 0)
            || nodes.iter().any(tracks_root);
        (!is_needed && is_group(&nodes[child])).then_some(child)
    }
}

fn is_group(node: &format::Node) -> bool {
    matches!(
        node,
        format::Node {
            local: None,
            content: None,
            appearance: None,
            control: None,
            behaviour: None,
            ..
        }
    )
}
