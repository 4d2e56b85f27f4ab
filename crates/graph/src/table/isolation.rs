//! Isolation: a few subtrees are shown as they are, and all the others are ghosted or left out.

use super::Table;
use crate::PathId;
use crate::appearance::Look;
use crate::id::Row;
use crate::store::Map;

#[derive(Clone)]
pub(crate) struct Isolation {
    /// The tops of the subtrees, each with the version of its slot.
    kept: Map<Row, u32>,
    /// What the opacity of the others is multiplied by.
    ghosting: f32,
}

impl Isolation {
    pub(crate) fn new(ghosting: f32) -> Self {
        Self { kept: Map::default(), ghosting }
    }

    pub(crate) fn keep(&mut self, path: PathId) {
        self.kept.insert(Row::of(path), path.version());
    }
}

impl Table {
    /// Whether the isolation starts or stops at a row. Any other row only inherits it.
    pub(super) fn bounds_isolation(&self, row: Row) -> bool {
        self.isolation.is_some() && (row == Row::ROOT || self.is_kept(row))
    }

    /// The ghosting of a row whose look has only inherited it so far.
    pub(super) fn ghosting(&self, row: Row, look: &Look) -> Option<f32> {
        let isolation = self.isolation.as_ref()?;
        match row {
            _ if self.is_kept(row) || look.branch.on_screen => None,
            Row::ROOT => Some(isolation.ghosting),
            _ => look.ghosting,
        }
    }

    fn is_kept(&self, row: Row) -> bool {
        let version = self.isolation.as_ref().and_then(|isolation| isolation.kept.get(&row));
        version.is_some_and(|&version| self.slots.holds(row, version))
    }
}
