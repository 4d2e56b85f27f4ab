//! What levels of detail and billboards must know of the scene, wherever the camera is.
//!
//! Each answer takes a walk. Long walks overlap, so what they find is kept until the next change.

use std::sync::{Mutex, MutexGuard, PoisonError};

use pleach_math::{Aabb, Transform};

use crate::id::Row;
use crate::store::Map;
use crate::{Billboard, Control, Occurrence, PathRef, Revision, Scene, ScreenAnchor, View};

/// A walk of up to this many rows is quicker to repeat than to remember.
const SHORT: usize = 16;

/// Behind a lock, since picking asks through a shared [`ViewState`](crate::ViewState).
#[derive(Default)]
pub(super) struct Measures(Mutex<Known>);

#[derive(Default)]
struct Known {
    revision: Option<Revision>,
    /// Of the subtrees that are levels of detail.
    spans: Map<Row, Span>,
    anchors: Map<Row, Anchor>,
    /// Working space: the rows whose subtrees are being measured, and rows that have been climbed.
    open: Vec<(Row, Span)>,
    climbed: Vec<Row>,
}

impl Measures {
    fn lock(&self, scene: &Scene) -> MutexGuard<'_, Known> {
        let revision = View::new(scene).revision();
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if known.revision.replace(revision) != Some(revision) {
            known.spans.clear();
            known.anchors.clear();
        }
        known
    }
}

/// How far some content spreads. Each mesh is measured in its own frame, so that a spinning object
/// keeps its size.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    pub(super) centers: Aabb,
    /// The longest side of any one mesh.
    pub(super) largest: f64,
}

impl Span {
    /// The span of the content at and below `level`.
    pub(super) fn of_level(level: Occurrence<'_>, measures: &Measures) -> Self {
        let mut below = level.subtree();
        let near =
            below.by_ref().take(SHORT).map(Self::of_content).fold(Self::default(), Self::union);
        if below.next().is_none() {
            return near;
        }
        let mut known = measures.lock(level.scene);
        known.spans.get(&level.row).copied().unwrap_or_else(|| known.measure(level))
    }

    fn of_content(at: Occurrence<'_>) -> Self {
        let bounds = at.node().content_bounds();
        if bounds.is_empty() {
            return Self::default();
        }
        let world = at.world();
        let side = |axis| f64::from(world.linear.col(axis).length()) * bounds.size()[axis];
        let centers = Aabb::from_iter([world.point(bounds.center())]);
        Self { centers, largest: (0..3).map(side).fold(0.0, f64::max) }
    }

    fn union(self, other: Self) -> Self {
        Self {
            centers: self.centers.union(other.centers),
            largest: self.largest.max(other.largest),
        }
    }
}

/// What turns a row to the camera.
#[derive(Clone, Copy)]
pub(super) enum Facing {
    Billboard(Billboard),
    OnScreen(ScreenAnchor),
}

/// How a row hangs from the nearest billboard at or above it.
#[derive(Clone, Copy)]
pub(super) struct Anchor {
    pub(super) facing: Facing,
    /// The billboard's row.
    pub(super) row: Row,
    /// From the row's space to the billboard's.
    pub(super) offset: Transform,
}

impl Anchor {
    pub(super) fn of(at: Occurrence<'_>, measures: &Measures) -> Option<Self> {
        if !at.scene.table.look(at.row).branch.billboarded {
            return None;
        }
        let mut offset = Transform::IDENTITY;
        for path in at.ancestry().take(SHORT) {
            match Self::at_billboard(path) {
                Some(anchor) => return Some(Self { offset, ..anchor }),
                None => offset = path.node().transform() * offset,
            }
        }
        measures.lock(at.scene).anchor(*at)
    }

    fn at_billboard(path: PathRef<'_>) -> Option<Self> {
        let facing = match *path.node().control()? {
            Control::OnScreen(anchor) => Facing::OnScreen(anchor),
            // On the screen, a billboard faces the camera already.
            Control::Billboard(billboard) if !path.scene.table.look(path.row).branch.on_screen => {
                Facing::Billboard(billboard)
            }
            _ => return None,
        };
        Some(Self { facing, row: path.row, offset: Transform::IDENTITY })
    }
}

impl Known {
    /// Measures a level, and on the way every level that is nested in it.
    fn measure(&mut self, level: Occurrence<'_>) -> Span {
        let scene = level.scene;
        for at in level.subtree() {
            self.close_below(scene, scene.table.parent(at.row));
            self.open.push((at.row, Span::of_content(at)));
        }
        self.close_below(scene, None);
        self.spans.get(&level.row).copied().unwrap_or_default()
    }

    /// Adds each open subtree below the row `keep` to its parent's.
    fn close_below(&mut self, scene: &Scene, keep: Option<Row>) {
        while let Some((row, span)) = self.open.pop_if(|(row, _)| Some(*row) != keep) {
            let parent = scene.path_at(row).parent();
            if let Some(Control::Lod(_)) = parent.and_then(|parent| parent.node().control()) {
                self.spans.insert(row, span);
            }
            if let Some((_, outer)) = self.open.last_mut() {
                *outer = outer.union(span);
            }
        }
    }

    fn anchor(&mut self, at: PathRef<'_>) -> Option<Anchor> {
        self.climbed.clear();
        let mut anchor = at.ancestry().find_map(|path| {
            let found = self.anchors.get(&path.row).copied().or_else(|| Anchor::at_billboard(path));
            self.climbed.extend(found.is_none().then_some(path.row));
            found
        })?;
        while let Some(row) = self.climbed.pop() {
            anchor.offset = anchor.offset * at.scene.path_at(row).node().transform();
            self.anchors.insert(row, anchor);
        }
        Some(anchor)
    }
}
