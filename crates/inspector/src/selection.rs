//! Selecting in the picture, and the commands that work on all that is selected.

use std::collections::HashSet;

use egui::Context;
use pleach_graph::{Failure, PathId, Scene};
use pleach_io::Warning;
use pleach_math::DVec2;
use pleach_query::Coverage;
use pleach_viewer::{Button, Click, Frame, Key};

use crate::editor::edit::Edit;
use crate::text::counted;
use crate::{Inspector, clipboard};

impl Inspector {
    /// Applies the clicks that have reached the picture.
    pub(crate) fn apply_clicks(&mut self, scene: &mut Scene, frame: &mut Frame) {
        let clicks = frame.input().clicks().iter().filter(|click| click.button == Button::Left);
        for Click { position, modifier, .. } in Vec::from_iter(clicks.copied()) {
            if self.tools.measures_clicks() {
                self.tools.measure.click(scene.update(), frame, position);
                continue;
            }
            let (queries, pick) = frame.aim(position);
            let view = scene.update();
            // What is isolated can be clicked through the ghosts.
            let solid =
                view.has_isolation().then(|| queries.pick(view, pick.filter(&|at| !at.is_ghost())));
            let path = solid.flatten().or_else(|| queries.pick(view, pick)).map(|hit| hit.path);
            match modifier {
                Some(Key::Shift | Key::Control) => {
                    path.into_iter().for_each(|it| frame.toggle_selected(it))
                }
                _ => frame.select(path),
            }
            self.tree.reveal();
            self.marker.outline(None);
        }
    }

    pub(crate) fn select_box(
        &mut self,
        corners: [DVec2; 2],
        coverage: Coverage,
        adds: bool,
        scene: &mut Scene,
        frame: &mut Frame,
    ) {
        let found = frame.pick_rectangle(scene, corners, coverage);
        let view = scene.update();
        let solid = |&path: &PathId| view.occurrence(path).is_ok_and(|at| !at.is_ghost());
        let kept = if adds { frame.selected().to_vec() } else { Vec::new() };
        frame.select_many(kept.into_iter().chain(found.into_iter().filter(solid)));
        self.marker.outline(None);
    }

    pub(crate) fn copy(
        &mut self,
        context: &Context,
        scene: &mut Scene,
        frame: &Frame,
    ) -> Result<(), Failure> {
        let paths = tops(scene, frame.selected());
        let (text, left_out) = clipboard::copy(scene, &paths)?;
        context.copy_text(text);
        self.copied = frame.selection();
        self.readout.inform(format!("Copied {}", counted(paths.len(), "path")));
        self.mention(&left_out);
        Ok(())
    }

    /// It goes under the selection or, while that is what was copied, beside it.
    pub(crate) fn paste(
        &mut self,
        text: &str,
        scene: &mut Scene,
        frame: &mut Frame,
    ) -> Result<(), Failure> {
        let mut model = clipboard::read(scene, text)?;
        let selection = frame.selection().and_then(|path| scene.path(path).ok());
        let is_copied = frame.selection() == self.copied;
        let parent = selection.and_then(|path| if is_copied { path.parent() } else { Some(path) });
        let parent = parent.map_or(scene.root_path(), |path| path.id());
        let mut left_out = std::mem::take(&mut model.report);
        left_out.retain(|warning| *warning != Warning::NeedsPaths);
        self.edit(parent, Edit::Paste(model.into()), scene, frame)?;
        // So pasting again makes another beside it.
        self.copied = frame.selection();
        self.mention(&left_out);
        Ok(())
    }

    fn mention(&mut self, left_out: &[Warning]) {
        match left_out {
            [] => {}
            [only] => self.readout.warn(only.to_string()),
            [first, others @ ..] => {
                self.readout.warn(format!("{first}, and {} more", others.len()))
            }
        }
    }
}

/// Those of some paths that are below none of the others.
pub(crate) fn tops(scene: &Scene, paths: &[PathId]) -> Vec<PathId> {
    let all: HashSet<_> = paths.iter().copied().collect();
    let is_top = |&path: &PathId| {
        scene.path(path).is_ok_and(|path| !path.ancestry().skip(1).any(|up| all.contains(&up.id())))
    };
    paths.iter().copied().filter(is_top).collect()
}
