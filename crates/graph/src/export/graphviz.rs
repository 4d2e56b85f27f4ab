//! A graph in Graphviz's DOT language.

use std::fmt;

use super::describe::{Numbering, properties, title};
use crate::id::NodeIndex;
use crate::{NodeRef, Scene};

/// A node and all below it in DOT, for `dot -Tsvg`. Each node is one box, tinted if it is shared,
/// with dashed arrows to the meshes, materials and images that it uses. Long lines are cut.
#[derive(Clone, Copy, Debug)]
pub struct Graphviz<'a>(NodeRef<'a>);

impl Scene {
    /// All that is attached, in DOT.
    pub fn graphviz(&self) -> Graphviz<'_> {
        self.node_at(NodeIndex::ROOT).graphviz()
    }
}

impl<'a> NodeRef<'a> {
    /// This node and all below it, in DOT.
    pub fn graphviz(self) -> Graphviz<'a> {
        Graphviz(self)
    }
}

impl fmt::Display for Graphviz<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "digraph scene {{")?;
        writeln!(
            f,
            "  node [shape=box, style=\"rounded,filled\", fillcolor=white, fontname=Helvetica];"
        )?;
        let mut numbering = Numbering::default();
        for node in self.0.subgraph() {
            let index = node.id().index();
            let lines = std::iter::once(title(node)).chain(properties(node));
            let label = lines.map(|line| escape(&line)).collect::<Vec<_>>().join("\\n");
            let tint = if node.is_shared() { ", fillcolor=\"#ffe8a8\"" } else { "" };
            writeln!(f, "  n{index} [label=\"{label}\"{tint}];")?;
            for edge in node.children() {
                writeln!(f, "  n{index} -> n{};", edge.child.id().index())?;
            }
            for used in numbering.resources(node) {
                let id = format!("{}{}", used.kind, used.number);
                if used.is_first_use {
                    let label = escape(&used.to_string());
                    writeln!(
                        f,
                        "  {id} [label=\"{label}\", shape=ellipse, fillcolor=\"#dcebff\"];"
                    )?;
                }
                writeln!(f, "  n{index} -> {id} [style=dashed];")?;
            }
        }
        writeln!(f, "}}")
    }
}

/// Graphviz refuses a long string or a wide box, so a line is cut after this many characters.
const LONGEST_LINE: usize = 200;

/// In a quoted label, Graphviz gives a meaning to backslashes, quotes and HTML entities.
fn escape(line: &str) -> String {
    let mut characters = line.chars();
    let mut text: String = characters.by_ref().take(LONGEST_LINE).collect();
    text.extend(characters.next().map(|_| '…'));
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
