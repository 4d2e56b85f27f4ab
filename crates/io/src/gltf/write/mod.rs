//! Writing a scene as glTF that any program can show: a tree with a node for each path, and a
//! material for each surface.

mod binary;
mod clips;
mod content;
mod document;
mod materials;
mod meshes;
mod nodes;
mod placement;
mod skins;

use std::io::Write;

pub(super) use binary::{Binary, Role};
pub(super) use document::Document;
use pleach_graph::View;

use super::graph::{self, Graph};
use crate::{Cause, Container, Warning};

/// A scene, ready to be packed.
pub(crate) struct Export {
    document: Document,
    graph: Graph,
    report: Vec<Warning>,
}

impl Export {
    pub(crate) fn new(view: View<'_>) -> Result<Self, Cause> {
        let mut document = Document::default();
        let tree = nodes::add_all(view, &mut document)?;
        skins::add_all(view, &tree, &mut document)?;
        clips::add_all(view, &tree, &mut document);
        let (graph, report) = graph::capture(view, &mut document)?;
        document.extensions_used.insert(graph::NAME);
        document.encode_images()?;
        Ok(Self { document, graph, report })
    }

    /// Writes the file, and returns what was left out of it.
    pub(crate) fn write(
        self,
        container: Container,
        file: &mut dyn Write,
    ) -> Result<Vec<Warning>, Cause> {
        self.document.write(&self.graph, container, file)?;
        Ok(self.report)
    }
}
