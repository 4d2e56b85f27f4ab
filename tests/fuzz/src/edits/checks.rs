//! Comparing a scene with itself: before an edit, before an update, and through a file.

use std::rc::Rc;

use pleach_graph::{
    Appearance, Content, Control, EdgeId, Local, NodeId, Occurrence, PathId, PathRef, Scene, Skin,
    ViewState,
};
use pleach_io::{Container, Loader, Save};
use pleach_math::DMat4;

fn preorder(scene: &Scene) -> impl Iterator<Item = PathRef<'_>> {
    scene.path(scene.root_path()).unwrap().subtree()
}

/// A path: its ids, its node's properties, and its own settings.
type Record = (
    (PathId, NodeId, Option<EdgeId>),
    (Local, Content, Appearance, Option<Control>, Option<Skin>),
    Option<Appearance>,
);

/// All that is attached, in preorder.
pub(super) type Snapshot = Rc<[Record]>;

pub(super) fn snapshot(scene: &Scene) -> Snapshot {
    let record = |path: PathRef<'_>| {
        let node = path.node();
        let edge = path.edge().map(|edge| edge.id);
        let content = node.content().clone();
        let appearance = node.appearance().clone();
        let own =
            (node.local(), content, appearance, node.control().cloned(), node.skin().cloned());
        ((path.id(), node.id(), edge), own, path.settings().cloned())
    };
    preorder(scene).map(record).collect()
}

/// A path's world transform, before an update and after it, is the product of its local ones.
pub(super) fn check_updated(scene: &mut Scene, state: &mut ViewState) {
    check_worlds(scene);
    let view = scene.update();
    check_worlds(view.scene());
    let paths = preorder(view.scene()).count();
    assert_eq!(view.counts().paths, paths);
    assert_eq!(view.nodes().map(|node| node.path_count()).sum::<usize>(), paths);
    view.bounds(view.root()).unwrap();

    let mut fresh = ViewState::new(*state.camera(), state.size());
    let [kept, fresh] = [state, &mut fresh].map(|it| view.draw_list(it).unwrap().instances.len());
    assert_eq!(kept, fresh, "a view state has gone stale");
}

fn check_worlds(scene: &Scene) {
    for path in preorder(scene) {
        let locals = path.ancestry().map(|at| at.node().transform().to_matrix());
        let start = (DMat4::IDENTITY, DMat4::IDENTITY);
        let (world, size) = locals.fold(start, |(world, size), up| (up * world, up.abs() * size));
        let size = size.to_cols_array().into_iter().fold(1.0, f64::max);
        let found = path.world().to_matrix();
        assert!(size > 1e18 || found.abs_diff_eq(world, 1e-4 * size), "{found} should be {world}");
    }
}

/// A scene that is opened inherits everything afresh, so it shows up what edits left stale.
pub(super) fn check_saved(scene: &mut Scene) {
    let (file, _) = scene.save_bytes(Container::Glb).unwrap();
    let mut opened = Loader::new().open_bytes("saved.glb", &file).unwrap().scene;
    let [kept, fresh] = [scene, &mut opened].map(|scene| {
        let view = scene.update();
        let describe = |at: Occurrence| {
            let surface = at.surface();
            let shown = [at.is_visible(), at.is_tangible()];
            let looks = (surface.color, surface.opacity, surface.texture.is_some());
            format!("{:?} {looks:?} {:?} {shown:?}", at.node().name(), surface.material.shading)
        };
        Vec::from_iter(view.occurrence(view.root()).unwrap().subtree().map(describe))
    });
    assert_eq!(kept, fresh);
}
