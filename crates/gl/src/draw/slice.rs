//! Drawing one slice of a picture's work, so that a slow picture never holds its thread up.
//!
//! Every slice runs the passes from the start, so they need know little of it. The layers before the
//! slice are skipped, and the clears, copies and full-screen draws among them are discarded.

use std::ops::Range;

use crate::GlError;
use crate::device::Device;

/// Setting up a layer costs about as much as drawing this many primitives.
const LAYER_WORK: u64 = 100;

/// How far the slices of a picture have come. The default is its start.
#[derive(Default)]
pub(crate) struct Progress {
    cursor: Cursor,
    decisions: Vec<u32>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Cursor {
    /// How many layers come before it, in all the passes.
    layer: usize,
    /// How many primitives of its own layer do, each instance counted.
    primitive: u64,
}

/// The part of a picture that is being drawn. The default is all of it.
#[derive(Default)]
pub(crate) struct Slice {
    start: Progress,
    /// How many layers and decisions the passes have come to.
    layers: usize,
    decisions: usize,
    /// How many more primitives it has room for, unless it is the whole picture.
    room: Option<u64>,
    end: Option<Cursor>,
}

/// What a slice has of a layer: the same part of each of some instances.
pub(super) struct Piece {
    pub instances: Range<usize>,
    /// Among the `each` primitives of one instance.
    primitives: Range<u64>,
    each: u64,
}

impl Slice {
    pub(crate) fn begin(device: &Device, start: Progress, primitives: usize) -> Self {
        device.set_discarding(start.cursor != Cursor::default());
        Self { start, room: Some(primitives.max(1) as u64), ..Self::default() }
    }

    /// Where the next slice starts, unless the picture is whole.
    pub(crate) fn finish(self, device: &Device) -> Option<Progress> {
        device.set_discarding(false);
        Some(Progress { cursor: self.end?, ..self.start })
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.end.is_some()
    }

    /// For a pass that asks GL what its draws did, to choose its next step. `decide` is called in the
    /// slice that finishes those draws, and later ones get the same answer. Earlier ones get none.
    pub(crate) fn decide(
        &mut self,
        decide: impl FnOnce() -> Result<u32, GlError>,
    ) -> Result<Option<u32>, GlError> {
        if self.room.is_none() {
            return decide().map(Some);
        }
        if self.decisions == self.start.decisions.len() && !self.has_ended() {
            self.start.decisions.push(decide()?);
        }
        self.decisions += 1;
        Ok(self.start.decisions.get(self.decisions - 1).copied())
    }

    /// Says whether any of the next layer is in the slice.
    pub(super) fn enter_layer(&mut self, device: &Device) -> bool {
        let Some(room) = &mut self.room else { return true };
        let layer = self.layers;
        self.layers += 1;
        if *room == 0 {
            self.end.get_or_insert(Cursor { layer, primitive: 0 });
        }
        let is_inside = layer >= self.start.cursor.layer && self.end.is_none();
        if is_inside {
            *room = room.saturating_sub(LAYER_WORK).max(1);
        }
        device.set_discarding(!is_inside);
        is_inside
    }

    /// What is in the slice of the layer that was entered, whose instances have `each` primitives:
    /// the end of one instance, some whole ones, and the start of another.
    pub(super) fn pieces(
        &mut self,
        instances: Range<usize>,
        each: usize,
    ) -> impl Iterator<Item = Piece> + use<> {
        let each = each.max(1) as u64;
        let Range { start, end } = self.take(each * instances.len() as u64);
        let head_end = start.next_multiple_of(each).min(end);
        let tail_start = (end - end % each).max(head_end);
        let parts = [start..head_end, head_end..tail_start, tail_start..end];
        parts.into_iter().filter(|part| !part.is_empty()).map(move |Range { start, end }| {
            let instance = |count: u64| instances.start + count as usize;
            Piece {
                instances: instance(start / each)..instance(end.div_ceil(each)),
                primitives: start % each..(end - 1) % each + 1,
                each,
            }
        })
    }

    /// Must follow the draws of those pieces.
    pub(super) fn leave_layer(&self, device: &Device) {
        device.set_discarding(self.has_ended());
    }

    /// Which of the layer's `count` primitives are in the slice.
    fn take(&mut self, count: u64) -> Range<u64> {
        let Some(room) = &mut self.room else { return 0..count };
        let layer = self.layers - 1;
        let resumed = self.start.cursor;
        let start = if layer == resumed.layer { resumed.primitive } else { 0 };
        let end = count.min(start.saturating_add(*room));
        *room -= end - start;
        self.end = (end < count).then_some(Cursor { layer, primitive: end });
        start..end
    }
}

impl Piece {
    /// Its share of the runs of indices that draw one instance, at so many to a primitive. Strokes
    /// have more primitives than their mesh.
    pub(super) fn clip(
        &self,
        runs: impl Iterator<Item = Range<usize>> + Clone,
        corners: usize,
    ) -> impl Iterator<Item = Range<usize>> {
        let count = runs.clone().map(|run| run.len() / corners).sum::<usize>() as u64;
        let [start, end] = [self.primitives.start, self.primitives.end]
            .map(|primitive| (primitive * count / self.each) as usize * corners);
        let mut before = 0;
        runs.filter_map(move |run| {
            let within = |index: usize| run.start + index.saturating_sub(before).min(run.len());
            let clipped = within(start)..within(end);
            before += run.len();
            (!clipped.is_empty()).then_some(clipped)
        })
    }
}
