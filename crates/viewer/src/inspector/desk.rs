//! What every panel is given: the scene to read, the selection, and a place to leave requests.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::PathBuf;

use pleach_graph::{Light, NodeId, NodeRef, Occurrence, PathId, Scene, View};

use super::commands::Command;
use super::edit::Edit;
use super::files::FileRequest;
use crate::text::one_line;

/// Something that the user has asked for.
pub(super) enum Request {
    Select(PathId),
    /// Shows the selection in its own colours.
    Outline,
    Edit(PathId, Edit),
    /// Adds a light under a path, placed to shine on what the camera sees.
    AddLight(PathId, &'static str, Light),
    Command(Command),
    File(FileRequest),
    /// Gives a path the picture in a file.
    Texture(PathId, PathBuf),
    LookThrough(PathId),
    /// Plays one of a rig's clips, or none.
    Play(NodeId, Option<usize>),
}

pub(super) struct Desk<'a> {
    pub(super) view: View<'a>,
    pub(super) selection: Option<Occurrence<'a>>,
    counts: &'a mut PathCounts,
    requests: &'a mut Vec<Request>,
}

impl<'a> Desk<'a> {
    pub(super) fn new(
        view: View<'a>,
        selection: Option<PathId>,
        counts: &'a mut PathCounts,
        requests: &'a mut Vec<Request>,
    ) -> Self {
        let selection = selection.and_then(|path| view.occurrence(path).ok());
        Self { view, selection, counts, requests }
    }

    pub(super) fn ask(&mut self, request: Request) {
        self.requests.push(request);
    }

    pub(super) fn edit(&mut self, at: Occurrence<'_>, edit: Edit) {
        self.ask(Request::Edit(at.id(), edit));
    }

    pub(super) fn is_selected(&self, path: PathId) -> bool {
        self.selection.is_some_and(|at| at.id() == path)
    }

    /// Counting a node's paths costs its parents, which may be very many, so counts are kept.
    pub(super) fn path_count(&mut self, node: NodeRef<'_>) -> usize {
        if !node.is_shared() {
            return node.path_count();
        }
        let counts = self.counts.get(Structure::of(&self.view), HashMap::new);
        *counts.entry(node.id()).or_insert_with(|| node.path_count())
    }
}

pub(super) type PathCounts = Cached<Structure, HashMap<NodeId, usize>>;

/// One arrangement of one scene's edges.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Structure(NodeId, u64);

impl Structure {
    pub(super) fn of(scene: &Scene) -> Self {
        Self(scene.root(), scene.structure_revision())
    }
}

/// A value that is made again when its key changes.
pub(super) struct Cached<K, V>(Option<(K, V)>);

impl<K, V> Default for Cached<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, V> Cached<K, V> {
    pub(super) fn get(&mut self, key: K, make: impl FnOnce() -> V) -> &mut V {
        self.0.take_if(|(known, _)| *known != key);
        &mut self.0.get_or_insert_with(|| (key, make())).1
    }
}

/// What a node is called: its name, or else its mesh's, or else its kind.
pub(super) fn title(node: NodeRef<'_>) -> Cow<'_, str> {
    let of_mesh = || node.content().parts().first()?.mesh.name();
    short_name(node.name().or_else(of_mesh).unwrap_or(if node.is_root() {
        "root"
    } else {
        node.kind()
    }))
}

/// As much of a name as a row could show.
pub(super) fn short_name(name: &str) -> Cow<'_, str> {
    one_line(&name[..name.floor_char_boundary(200)])
}

/// "1 path", or "12 paths".
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
