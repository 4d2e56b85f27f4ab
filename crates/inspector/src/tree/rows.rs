//! Which paths have rows in the tree: those under open branches, or those that a search finds.

use std::collections::{HashSet, VecDeque};

use pleach_graph::{HistoryMark, PathId, PathRef, Scene};

use crate::cache::Structure;
use crate::text::full_title;

/// A scene starts with branches open, nearest the root first, while they fit in this many rows.
const FIRST_ROWS: usize = 30;

#[derive(Clone, Copy)]
pub(super) struct Row {
    pub(super) path: PathId,
    pub(super) depth: u32,
}

/// The list is made again only when the structure, the open branches or the search has changed.
#[derive(Default)]
pub(super) struct Rows {
    pub(super) search: String,
    pub(super) list: Vec<Row>,
    open: HashSet<PathId>,
    root: Option<PathId>,
    /// What the list was made from. A search goes by names, which the history's edits may change.
    listed: Option<(Structure, String, Option<HistoryMark>)>,
}

impl Rows {
    pub(super) fn is_searching(&self) -> bool {
        !self.search.trim().is_empty()
    }

    pub(super) fn is_open(&self, path: PathId) -> bool {
        self.open.contains(&path)
    }

    pub(super) fn set_open(&mut self, path: PathId, is_open: bool) {
        let has_changed = if is_open { self.open.insert(path) } else { self.open.remove(&path) };
        if has_changed {
            self.listed = None;
        }
    }

    pub(super) fn position(&self, path: PathId) -> Option<usize> {
        self.list.iter().position(|row| row.path == path)
    }

    /// The paths of the rows from one to another. The first comes last, so it stays the selection.
    pub(super) fn between(&self, from: PathId, to: PathId) -> Option<Vec<PathId>> {
        let from = self.position(from)?;
        let to = self.position(to)?;
        let mut paths =
            Vec::from_iter(self.list[from.min(to)..=from.max(to)].iter().map(|row| row.path));
        if from < to {
            paths.reverse();
        }
        Some(paths)
    }

    pub(super) fn refresh(&mut self, scene: &Scene) {
        let Ok(root) = scene.path(scene.root_path()) else { return };
        if self.root.replace(root.id()) != Some(root.id()) {
            self.open_first_branches(root);
        }
        let wanted = self.search.trim().to_lowercase();
        let mark = self.is_searching().then(|| scene.history_mark());
        let key = Some((Structure::of(scene), wanted.clone(), mark));
        if self.listed != key {
            self.listed = key;
            self.list.clear();
            if self.is_searching() {
                self.list_matches(root, &wanted)
            } else {
                self.list_open(root)
            }
        }
    }

    fn open_first_branches(&mut self, root: PathRef<'_>) {
        self.open = HashSet::from([root.id()]);
        let mut waiting = VecDeque::from([root]);
        let mut room = FIRST_ROWS;
        while let Some(path) = waiting.pop_front() {
            if let Some(left) = room.checked_sub(path.children().take(room + 1).count()) {
                room = left;
                self.open.insert(path.id());
                waiting.extend(path.children());
            }
        }
    }

    fn list_open(&mut self, root: PathRef<'_>) {
        self.list.push(Row { path: root.id(), depth: 0 });
        let mut branches = Vec::from_iter(self.is_open(root.id()).then(|| root.children()));
        while let Some(siblings) = branches.last_mut() {
            let Some(path) = siblings.next() else {
                branches.pop();
                continue;
            };
            self.list.push(Row { path: path.id(), depth: branches.len() as u32 });
            if path.children().next().is_some() && self.is_open(path.id()) {
                branches.push(path.children());
            }
        }
    }

    fn list_matches(&mut self, root: PathRef<'_>, wanted: &str) {
        let found =
            root.subtree().filter(|path| full_title(path.node()).to_lowercase().contains(wanted));
        self.list.extend(found.map(|path| Row { path: path.id(), depth: 0 }));
    }
}
