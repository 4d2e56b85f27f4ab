//! A scene as plain data.

use std::ops::Range;

use glam::DVec3;

use crate::{Mesh, Ray, View, hash};

/// What a node draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Drawable {
    /// An index into [`Workload::meshes`].
    pub mesh: u16,
    /// The number of a [`texture`](crate::texture), which takes the place of the colour.
    pub texture: Option<u8>,
    /// An index into [`COLORS`](crate::COLORS).
    pub color: u8,
}

/// A node at rest: it is neither rotated nor scaled.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    /// Its offset from each of its parents.
    pub translation: DVec3,
    /// The node that it is created under. The root names itself.
    pub parent: usize,
    /// What it draws.
    pub drawable: Option<Drawable>,
}

/// An edge to a node that already has a parent, and so is shared.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    /// The further parent.
    pub parent: usize,
    /// The shared node.
    pub child: usize,
}

/// The nodes of a subtree that churn moves and replaces, parents first. Its home is the parent of
/// its first node.
pub type Unit = Range<usize>;

/// A scene, and the views of it.
#[derive(Clone, Debug)]
pub struct Workload {
    /// Its name among the [`SCENES`](crate::SCENES).
    pub name: &'static str,
    /// Roughly how far it reaches from the origin.
    pub radius: f64,
    /// The nodes, by number. Node 0 is the root.
    pub nodes: Vec<Node>,
    /// The nodes that are animated. The rest are plain groups.
    pub animated: Range<usize>,
    /// Every node but the root, in the order of creation. A node comes after its parent.
    pub order: Vec<usize>,
    /// The edges that share nodes, added once every node exists.
    pub links: Vec<Link>,
    /// What churn picks from. Empty in a scene with sharing.
    pub units: Vec<Unit>,
    /// The meshes that drawables name.
    pub meshes: Vec<Mesh>,
    /// How many textures drawables name.
    pub textures: u8,
    /// The view of the whole scene.
    pub whole_view: View,
    /// Views of about a tenth of the scene, taken in turn.
    pub part_views: [View; 16],
    /// In an [expanded](Self::expanded) scene, the nodes that stand for each original one.
    /// [`animated`](Self::animated) then counts original nodes. Otherwise empty.
    pub copies: Vec<Range<usize>>,
}

impl Workload {
    /// Where churn's group sits under the root.
    pub const CHURN_GROUP: DVec3 = DVec3::Y;

    /// The view of about a tenth of the scene in a frame.
    pub fn part_view(&self, frame: usize) -> &View {
        &self.part_views[frame % self.part_views.len()]
    }

    /// The rays that `pick` casts, from the whole view's eye to points on the ground.
    pub fn rays(&self) -> Vec<Ray> {
        const RAYS: usize = 1000;
        let across = |fraction: f64| self.radius * (2.0 * fraction - 1.0);
        let ground = |j| DVec3::new(across((j as f64 + 0.5) / RAYS as f64), 0.0, across(hash(j)));
        (0..RAYS).map(|j| Ray::through(self.whole_view.eye, ground(j))).collect()
    }

    /// The children of every node, in the order in which they are added.
    pub fn children(&self) -> Vec<Vec<usize>> {
        let mut children = vec![Vec::new(); self.nodes.len()];
        for &node in &self.order {
            children[self.nodes[node].parent].push(node);
        }
        for link in &self.links {
            children[link.parent].push(link.child);
        }
        children
    }

    /// Every path in depth-first order, as the node it ends at and the index of its parent path.
    pub fn paths(&self) -> Vec<(usize, usize)> {
        let children = self.children();
        let mut paths = Vec::new();
        let mut pending = vec![(0, 0)];
        while let Some((node, parent)) = pending.pop() {
            pending.extend(children[node].iter().rev().map(|&child| (child, paths.len())));
            paths.push((node, parent));
        }
        paths
    }

    /// The same picture as a tree, with a node for each path, for subjects that cannot share.
    #[must_use]
    pub fn expanded(self) -> Self {
        if self.links.is_empty() {
            return self;
        }
        let paths = self.paths();

        // The copies of a node are numbered consecutively, so that a range names them.
        let mut by_node: Vec<usize> = (0..paths.len()).collect();
        by_node.sort_by_key(|&path| paths[path].0);
        let mut numbers = vec![0; paths.len()];
        for (number, &path) in by_node.iter().enumerate() {
            numbers[path] = number;
        }
        let first_copy = |node| by_node.partition_point(|&path| paths[path].0 < node);
        let copy =
            |(node, parent): (usize, usize)| Node { parent: numbers[parent], ..self.nodes[node] };
        Self {
            copies: (0..self.nodes.len())
                .map(|node| first_copy(node)..first_copy(node + 1))
                .collect(),
            nodes: by_node.iter().map(|&path| copy(paths[path])).collect(),
            order: numbers[1..].to_vec(),
            links: Vec::new(),
            ..self
        }
    }
}
