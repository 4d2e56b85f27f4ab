//! Which of a view's highlights each row shows.

use crate::id::Row;
use crate::store::{Column, Index};
use crate::{Highlight, View};

#[derive(Default)]
pub(super) struct Highlighted {
    /// For each row up to the last that has ever had one, the index of its highlight.
    indices: Column<Row, u32>,
    marked: Vec<Row>,
}

impl Highlighted {
    pub(super) fn mark(
        &mut self,
        view: View<'_>,
        highlights: &[Highlight],
        counts: fn(&Highlight) -> bool,
    ) {
        self.marked.drain(..).for_each(|row| self.indices[row] = u32::NONE);
        for (index, highlight) in (0..).zip(highlights).filter(|(_, own)| counts(own)) {
            let covered = view.path(highlight.path).into_iter().flat_map(|top| top.subtree());
            for path in covered.take(if highlight.subtree { usize::MAX } else { 1 }) {
                if std::mem::replace(self.indices.entry(path.row, u32::NONE), index) == u32::NONE {
                    self.marked.push(path.row);
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn of(&self, row: Row) -> Option<usize> {
        let &index = self.indices.get(row)?;
        (index != u32::NONE).then_some(index as usize)
    }
}
