//! Which of a view's highlights each row shows.

use crate::store::{NONE, cover};
use crate::{Highlight, View};

#[derive(Default)]
pub(super) struct Highlighted {
    /// For each row up to the last that has ever had one, the index of its highlight.
    indices: Vec<u32>,
    marked: Vec<u32>,
}

impl Highlighted {
    pub(super) fn mark(&mut self, view: View<'_>, highlights: &[Highlight]) {
        self.marked.drain(..).for_each(|row| self.indices[row as usize] = NONE);
        for (index, highlight) in (0..).zip(highlights) {
            let covered = view.path(highlight.path).into_iter().flat_map(|top| top.subtree());
            for path in covered.take(if highlight.subtree { usize::MAX } else { 1 }) {
                let row = path.row as usize;
                if row >= self.indices.len() {
                    cover(&mut self.indices, row + 1, NONE);
                }
                if std::mem::replace(&mut self.indices[row], index) == NONE {
                    self.marked.push(path.row);
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn of(&self, row: u32) -> Option<usize> {
        let &index = self.indices.get(row as usize)?;
        (index != NONE).then_some(index as usize)
    }
}
