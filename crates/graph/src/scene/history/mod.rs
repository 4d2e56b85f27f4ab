//! Undo and redo.
//!
//! A step is a list of reversals. Running one is itself recorded, which makes the step that goes
//! the other way, so undo, redo and the rollback of a failed step are one piece of code.

mod step;
mod values;

use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe};

pub(super) use step::Reversal;
use step::Step;

use super::Scene;
use crate::store::next_revision;
use crate::{Error, Result};

pub(super) struct History {
    recording: Option<Box<Step>>,
    done: VecDeque<Step>,
    undone: VecDeque<Step>,
    limit: usize,
    /// The mark with every step undone.
    start: HistoryMark,
    /// Whether the last `record` made a step, which can then be continued.
    can_continue: bool,
}

/// A place in a scene's history. See [`Scene::history_mark`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HistoryMark(u64);

/// One that no other place has.
impl Default for HistoryMark {
    fn default() -> Self {
        Self(next_revision())
    }
}

impl Default for History {
    fn default() -> Self {
        Self {
            recording: None,
            done: VecDeque::new(),
            undone: VecDeque::new(),
            limit: 256,
            start: HistoryMark::default(),
            can_continue: false,
        }
    }
}

impl History {
    #[inline(always)]
    pub(super) fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    fn refuse_if_recording(&self) -> Result<()> {
        if self.is_recording() { Err(Error::Recording) } else { Ok(()) }
    }
}

/// Undo and redo. Only edits made inside [`record`](Self::record) are remembered, so animation
/// stays out of the history. Undo brings back the same node, edge and path ids.
impl Scene {
    /// Makes `edits` one step of the history. If they fail or panic, they are all taken back. If they
    /// change nothing, there is no step. Inside another step, they become part of that one.
    ///
    /// ```
    /// # use pleach_graph::{Node, Scene};
    /// let mut scene = Scene::new();
    /// let wheel = scene.add(scene.root(), Node::new())?;
    /// scene.record("Delete the wheel", |scene| scene.remove(wheel))?;
    /// scene.undo()?;
    /// assert_eq!(scene.node(wheel)?.path_count(), 1);
    /// # Ok::<(), pleach_graph::Error>(())
    /// ```
    pub fn record<T, E>(
        &mut self,
        label: impl Into<String>,
        edits: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        let (value, step) = self.attempt(label.into(), edits)?;
        if let Some(outer) = &mut self.history.recording {
            outer.join(step);
            return Ok(value);
        }
        self.history.can_continue = !step.is_empty();
        if self.history.can_continue {
            self.history.done.push_back(step);
            self.forget_undone();
            self.set_history_limit(self.history.limit);
        }
        Ok(value)
    }

    /// As [`record`](Self::record), but joins the last step if that has the same label. Record a
    /// drag's first move and continue with the rest, and it is undone as one.
    pub fn continue_recording<T, E>(
        &mut self,
        label: &str,
        edits: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        if self.history.is_recording()
            || !self.history.can_continue
            || self.undo_label() != Some(label)
            || self.redo_label().is_some()
        {
            return self.record(label, edits);
        }
        let (value, more) = self.attempt(String::new(), edits)?;
        if let Some(step) = self.history.done.back_mut() {
            step.join(more);
        }
        Ok(value)
    }

    /// Takes back the last step, and says whether there was one. Only what the step changed is put
    /// back.
    ///
    /// Edits outside the history can make a step impossible, by removing an edge that it needs.
    /// The scene is then left as it was, and the step is dropped.
    pub fn undo(&mut self) -> Result<bool> {
        self.history.refuse_if_recording()?;
        let Some(step) = self.history.done.pop_back() else { return Ok(false) };
        let redo = self.reverse(step).inspect_err(|_| {
            // The dropped step's edits stay, so this is no place that has been seen before.
            let History { done, start, .. } = &mut self.history;
            *done.back_mut().map_or(start, |step| &mut step.mark) = HistoryMark::default();
        })?;
        self.history.undone.push_back(redo);
        Ok(true)
    }

    /// Does again the last step that was undone, and says whether there was one.
    pub fn redo(&mut self) -> Result<bool> {
        self.history.refuse_if_recording()?;
        let Some(step) = self.history.undone.pop_back() else { return Ok(false) };
        let undo = self.reverse(step)?;
        self.history.done.push_back(undo);
        Ok(true)
    }

    /// The label of the step that [`undo`](Self::undo) would take back.
    pub fn undo_label(&self) -> Option<&str> {
        self.history.done.back().map(|step| step.label.as_str())
    }

    /// The label of the step that [`redo`](Self::redo) would do again.
    pub fn redo_label(&self) -> Option<&str> {
        self.history.undone.back().map(|step| step.label.as_str())
    }

    /// Where the history stands. Undo and redo come back to equal marks, so one that is kept at a
    /// save tells whether there are recorded edits since.
    pub fn history_mark(&self) -> HistoryMark {
        self.history.done.back().map_or(self.history.start, |step| step.mark)
    }

    /// Sets how many steps are kept: 256 by default. They keep the nodes that they name alive.
    pub fn set_history_limit(&mut self, steps: usize) {
        self.history.limit = steps;
        self.keep_last_steps(steps);
        while self.history.done.len() + self.history.undone.len() > steps
            && let Some(furthest) = self.history.undone.pop_front()
        {
            self.forget(furthest);
        }
    }

    /// Forgets every step.
    pub fn clear_history(&mut self) {
        self.forget_undone();
        self.keep_last_steps(0);
    }
}

impl Scene {
    /// Runs `edits` and returns the step that takes them back, or takes them back if they fail.
    fn attempt<T, E>(
        &mut self,
        label: String,
        edits: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<(T, Step), E> {
        let outer = self.history.recording.replace(Box::new(Step::new(label)));
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| edits(self)));
        let mut step = self.history.recording.take().map(|step| *step).unwrap_or_default();
        self.settle(&mut step.values);
        if !matches!(outcome, Ok(Ok(_))) {
            // Nothing has happened since these edits, so taking them back cannot fail.
            let _ = self.run(&mut step);
        }
        self.history.recording = outer;
        outcome.unwrap_or_else(|cause| panic::resume_unwind(cause)).map(|value| (value, step))
    }

    fn reverse(&mut self, mut step: Step) -> Result<Step> {
        let outcome = self.attempt(step.label.clone(), |scene| scene.run(&mut step));
        let mark = step.mark;
        self.forget(step);
        let ((), mut opposite) = outcome?;
        opposite.mark = mark;
        Ok(opposite)
    }

    fn forget_undone(&mut self) {
        std::mem::take(&mut self.history.undone).into_iter().for_each(|step| self.forget(step));
    }

    fn keep_last_steps(&mut self, steps: usize) {
        while self.history.done.len() > steps
            && let Some(oldest) = self.history.done.pop_front()
        {
            self.history.start = oldest.mark;
            self.forget(oldest);
        }
    }
}
