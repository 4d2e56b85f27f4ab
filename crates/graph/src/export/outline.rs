//! The text outline of a graph.

use std::fmt;

use super::describe::{Numbering, properties, title};
use crate::id::NodeIndex;
use crate::store::Map;
use crate::{NodeRef, Scene};

/// Past this depth a line gives its depth as a number, so that a long chain's outline is not mostly
/// spaces.
const DEEPEST_INDENT: usize = 32;

/// A node and all below it as indented text, a line for each edge. A shared node is written in full
/// once, marked `#1`, and is `-> #1` after that. Equal meshes, materials and images share a number.
#[derive(Clone, Copy, Debug)]
pub struct Outline<'a>(NodeRef<'a>);

impl Scene {
    /// The outline of all that is attached.
    ///
    /// ```
    /// # use pleach_graph::{Node, Scene};
    /// let mut scene = Scene::new();
    /// let wheel = scene.insert(Node::mesh(pleach_mesh::Torus::default()).name("wheel"))?;
    /// scene.add(scene.root(), Node::new().name("axle").child(&wheel).child(&wheel))?;
    /// let expected = r#"root
    ///   "axle"
    ///     "wheel" #1: mesh 1 (torus)
    ///     "wheel" -> #1
    /// "#;
    /// assert_eq!(scene.outline().to_string(), expected);
    /// # Ok::<(), pleach_graph::Error>(())
    /// ```
    pub fn outline(&self) -> Outline<'_> {
        self.node_at(NodeIndex::ROOT).outline()
    }
}

impl<'a> NodeRef<'a> {
    /// The outline of this node and all below it.
    pub fn outline(self) -> Outline<'a> {
        Outline(self)
    }
}

impl fmt::Display for Outline<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut numbering = Numbering::default();
        let mut shared = Map::default();
        let mut pending = vec![(self.0, 0)];
        while let Some((node, depth)) = pending.pop() {
            write!(f, "{:1$}", "", 2 * DEEPEST_INDENT.min(depth))?;
            if depth > DEEPEST_INDENT {
                write!(f, "[{depth}] ")?;
            }
            write!(f, "{}", title(node))?;
            if let Some(number) = shared.get(&node.id()) {
                writeln!(f, " -> #{number}")?;
                continue;
            }
            if node.is_shared() {
                shared.insert(node.id(), shared.len() + 1);
                write!(f, " #{}", shared.len())?;
            }
            let resources = numbering.resources(node).into_iter().map(|used| used.to_string());
            let words: Vec<String> = resources.chain(properties(node)).collect();
            writeln!(f, "{}{}", if words.is_empty() { "" } else { ": " }, words.join(", "))?;
            let first = pending.len();
            pending.extend(node.children().map(|edge| (edge.child, depth + 1)));
            pending[first..].reverse();
        }
        Ok(())
    }
}
