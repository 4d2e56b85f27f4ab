//! A slow, recursive scene graph that the real one must agree with after any edits.
//!
//! The model borrows the scene's ids as names for what it makes, and works out all else for itself.

mod compare;
mod edits;
mod properties;
mod random;
mod rules;
mod values;

use std::collections::{BTreeMap, BTreeSet};

use pleach_graph::{
    Appearance, Content, Control, EdgeId, Error, Hook, Local, NodeId, PathId, PathRef, Scene,
};
use pleach_math::DMat4;

/// The edges from the root.
type Route = Vec<EdgeId>;

type Presets = Vec<(Route, Appearance)>;

#[derive(Clone, Default)]
struct Plain {
    local: Local,
    content: Content,
    appearance: Appearance,
    control: Option<Control>,
    children: Vec<(EdgeId, NodeId)>,
}

#[derive(Clone)]
struct Path {
    id: PathId,
    node: NodeId,
    settings: Appearance,
}

#[derive(Clone)]
struct Model {
    root: NodeId,
    nodes: BTreeMap<NodeId, Plain>,
    paths: BTreeMap<Route, Path>,
    /// The settings that each duplicate is waiting to give its first paths, by routes from it. A
    /// scene does not show them, so after an undo they may be unknown.
    presets: Option<BTreeMap<NodeId, Presets>>,
    hooks: Vec<Hook>,
    freed: Vec<NodeId>,
    cut: BTreeSet<PathId>,
}

impl Model {
    /// Takes a scene's nodes and settings as they stand, but nothing that follows from them.
    fn of(scene: &Scene, hooks: Vec<Hook>) -> Self {
        let nodes = scene.nodes().map(|node| {
            let plain = Plain {
                local: node.local(),
                content: node.content().clone(),
                appearance: node.appearance().clone(),
                control: node.control().cloned(),
                children: node.children().map(|edge| (edge.id, edge.child.id())).collect(),
            };
            (node.id(), plain)
        });
        let mut model = Self {
            root: scene.root(),
            nodes: nodes.collect(),
            paths: BTreeMap::new(),
            presets: None,
            hooks,
            freed: Vec::new(),
            cut: BTreeSet::new(),
        };
        model.settle(scene);
        model
    }

    fn node(&mut self, id: NodeId) -> &mut Plain {
        self.nodes.get_mut(&id).unwrap()
    }

    /// Follows a change of structure: frees what has no owner, and lists the paths again.
    fn settle(&mut self, scene: &Scene) {
        let mut owned = BTreeSet::new();
        for top in self.hooks.iter().map(Hook::id).chain([self.root]) {
            self.gather(top, &mut owned);
        }
        self.freed.extend(self.nodes.extract_if(.., |id, _| !owned.contains(id)).map(|(id, _)| id));

        let mut old = std::mem::take(&mut self.paths);
        let mut new = Vec::new();
        self.list(self.root, Route::new(), scene.path(scene.root()).unwrap(), &mut old, &mut new);
        self.paths = new.into_iter().collect();
        for Path { id, .. } in old.into_values() {
            assert_eq!(scene.path(id).err(), Some(Error::StalePath(id)));
            self.cut.insert(id);
        }
        assert_eq!(scene.counts().paths, self.paths.len());
        self.apply_presets();
    }

    fn apply_presets(&mut self) {
        let Some(mut waiting) = self.presets.take() else { return };
        waiting.retain(|&node, presets| {
            let tops = self.routes_to(node);
            for top in &tops {
                for (route, settings) in &*presets {
                    if let Some(path) = self.paths.get_mut(&[&top[..], route].concat()) {
                        path.settings = settings.clone();
                    }
                }
            }
            tops.is_empty()
        });
        self.presets = Some(waiting);
    }

    /// The settings at and below a node that all its occurrences have, or that it is waiting with.
    fn presets_of(&self, node: NodeId) -> Presets {
        let tops = self.routes_to(node);
        let Some(first) = tops.first() else {
            return self.presets.iter().flat_map(|all| all.get(&node)).flatten().cloned().collect();
        };
        let below = self.paths.iter().filter(|(_, path)| !path.settings.is_empty());
        let common = below.filter_map(|(route, Path { settings, .. })| {
            let route = route.strip_prefix(&first[..])?;
            let agrees = |top: &Route| self.paths[&[top, route].concat()].settings == *settings;
            tops.iter().all(agrees).then(|| (route.to_vec(), settings.clone()))
        });
        common.collect()
    }

    fn list(
        &self,
        node: NodeId,
        route: Route,
        real: PathRef<'_>,
        old: &mut BTreeMap<Route, Path>,
        new: &mut Vec<(Route, Path)>,
    ) {
        let unknown = real.settings().filter(|_| self.presets.is_none());
        let fresh = || Path { id: real.id(), node, settings: unknown.cloned().unwrap_or_default() };
        let path = old.remove(&route).unwrap_or_else(fresh);
        assert_eq!((real.id(), real.node().id()), (path.id, node), "a path lost its id");
        assert!(!self.cut.contains(&path.id), "a stale id came back");
        for &(edge, child) in &self.nodes[&node].children {
            self.list(child, [&route[..], &[edge]].concat(), real.child(edge).unwrap(), old, new);
        }
        new.push((route, Path { node, ..path }));
    }

    fn gather(&self, node: NodeId, found: &mut BTreeSet<NodeId>) {
        if found.insert(node) {
            self.nodes[&node].children.iter().for_each(|&(_, child)| self.gather(child, found));
        }
    }

    fn subgraph(&self, top: NodeId) -> BTreeSet<NodeId> {
        let mut found = BTreeSet::new();
        self.gather(top, &mut found);
        found
    }

    fn routes_to(&self, node: NodeId) -> Vec<Route> {
        let ending_here = self.paths.iter().filter(|(_, path)| path.node == node);
        ending_here.map(|(route, _)| route.clone()).collect()
    }

    /// The number of paths that start at a node.
    fn weight(&self, node: NodeId) -> usize {
        1 + self.nodes[&node].children.iter().map(|&(_, child)| self.weight(child)).sum::<usize>()
    }

    /// The paths from the root's down to a route's own.
    fn chain(&self, route: &[EdgeId]) -> Vec<&Path> {
        (0..=route.len()).map(|length| &self.paths[&route[..length]]).collect()
    }

    fn world(&self, route: &[EdgeId]) -> DMat4 {
        self.chain(route).iter().map(|path| rules::matrix(&self.nodes[&path.node].local)).product()
    }
}
