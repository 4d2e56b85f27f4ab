//! What every panel is given: the scene to read, the selection, and a place to leave requests.

use std::collections::HashMap;

use pleach_graph::{NodeId, NodeRef, Occurrence, PathId, View};

use crate::cache::{Cached, Structure};
use crate::editor::edit::Edit;
use crate::requests::Request;

pub(crate) struct PanelContext<'a> {
    pub(crate) view: View<'a>,
    /// The latest of those that are selected.
    pub(crate) selection: Option<Occurrence<'a>>,
    pub(crate) selected: Vec<PathId>,
    counts: &'a mut PathCounts,
    requests: &'a mut Vec<Request>,
}

impl<'a> PanelContext<'a> {
    pub(crate) fn new(
        view: View<'a>,
        selected: &[PathId],
        counts: &'a mut PathCounts,
        requests: &'a mut Vec<Request>,
    ) -> Self {
        let selection = selected.last().and_then(|&path| view.occurrence(path).ok());
        Self { view, selection, selected: selected.into(), counts, requests }
    }

    pub(crate) fn request(&mut self, request: Request) {
        self.requests.push(request);
    }

    pub(crate) fn edit(&mut self, at: Occurrence<'_>, edit: Edit) {
        self.request(Request::Edit(at.id(), edit));
    }

    pub(crate) fn is_selected(&self, path: PathId) -> bool {
        self.selected.contains(&path)
    }

    /// Counting a node's paths costs its parents, which may be very many, so counts are kept.
    pub(crate) fn path_count(&mut self, node: NodeRef<'_>) -> usize {
        if !node.is_shared() {
            return node.path_count();
        }
        let counts = self.counts.get(Structure::of(&self.view), HashMap::new);
        *counts.entry(node.id()).or_insert_with(|| node.path_count())
    }
}

pub(crate) type PathCounts = Cached<Structure, HashMap<NodeId, usize>>;
