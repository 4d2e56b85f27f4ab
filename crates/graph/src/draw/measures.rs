//! What levels of detail and billboards must know of the scene, whichever camera looks at it.
//!
//! Each answer takes a walk. Long walks overlap, so what they find is kept until the next change.

use std::sync::{Mutex, MutexGuard, PoisonError};

use pleach_math::{Aabb, Transform};

use crate::store::Side;
use crate::{Billboard, Control, Occurrence, PathRef, Scene};

/// A walk of up to this many rows is quicker to repeat than to remember.
const SHORT: usize = 16;

#[derive(Default)]
pub(crate) struct Measures(Mutex<Known>);

#[derive(Default)]
struct Known {
    revision: u64,
    /// Of the subtrees that are levels of detail.
    spans: Side<Span>,
    mounts: Side<Mount>,
    /// Working space: the rows whose subtrees are being measured, and rows that have been climbed.
    open: Vec<(u32, Span)>,
    climbed: Vec<u32>,
}

fn known(scene: &Scene) -> MutexGuard<'_, Known> {
    let mut known = scene.measures.0.lock().unwrap_or_else(PoisonError::into_inner);
    if std::mem::replace(&mut known.revision, scene.table.revision) != scene.table.revision {
        known.spans.clear();
        known.mounts.clear();
    }
    known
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
    pub(super) fn of_level(level: Occurrence<'_>) -> Self {
        let mut below = level.subtree();
        let near =
            below.by_ref().take(SHORT).map(Self::of_content).fold(Self::default(), Self::union);
        if below.next().is_none() {
            return near;
        }
        let mut known = known(level.scene);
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

/// How a row hangs from the nearest billboard at or above it.
#[derive(Clone, Copy)]
pub(super) struct Mount {
    pub(super) billboard: Billboard,
    /// The billboard's row.
    pub(super) row: u32,
    /// From the row's space to the billboard's.
    pub(super) offset: Transform,
}

impl Mount {
    pub(super) fn of(at: Occurrence<'_>) -> Option<Self> {
        if !at.scene.table.look(at.row).branch.billboarded {
            return None;
        }
        let mut offset = Transform::IDENTITY;
        for path in at.ancestry().take(SHORT) {
            match Self::at_billboard(path) {
                Some(mount) => return Some(Self { offset, ..mount }),
                None => offset = path.node().transform() * offset,
            }
        }
        known(at.scene).mount(*at)
    }

    fn at_billboard(path: PathRef<'_>) -> Option<Self> {
        let &Control::Billboard(billboard) = path.node().control()? else { return None };
        Some(Self { billboard, row: path.row, offset: Transform::IDENTITY })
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
    fn close_below(&mut self, scene: &Scene, keep: Option<u32>) {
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

    fn mount(&mut self, at: PathRef<'_>) -> Option<Mount> {
        self.climbed.clear();
        let mut mount = at.ancestry().find_map(|path| {
            let found = self.mounts.get(&path.row).copied().or_else(|| Mount::at_billboard(path));
            self.climbed.extend(found.is_none().then_some(path.row));
            found
        })?;
        while let Some(row) = self.climbed.pop() {
            mount.offset = mount.offset * at.scene.path_at(row).node().transform();
            self.mounts.insert(row, mount);
        }
        Some(mount)
    }
}
