//! What an application can do with the inspector from its update: select, and add panels and items.

use egui::{Context, Rect, Ui, Window};
use pleach_graph::{Highlight, PathId};

use super::desk::short_name;
use crate::Frame;

#[derive(Default)]
pub(crate) struct Extras {
    selection: Option<PathId>,
    /// The selection's highlight, as it was put among the application's.
    pub(super) highlight: Option<Highlight>,
    /// The pass and the picture's area, if the inspector is showing.
    pass: Option<(Context, Rect)>,
    /// Where the next panel first goes.
    next_panel: f32,
    /// The items that the last update offered.
    pub(super) items: Vec<String>,
    pub(super) chosen: Option<String>,
}

impl Extras {
    pub(super) fn begin(&mut self, pass: Option<(Context, Rect)>) {
        (self.pass, self.next_panel) = (pass, 0.0);
        self.chosen.take_if(|chosen| !self.items.contains(chosen));
        self.items.clear();
    }
}

/// The inspector.
impl Frame {
    /// The path that is selected. It may have been cut since the update began.
    pub fn selection(&self) -> Option<PathId> {
        self.extras.selection
    }

    /// Selects a path and reveals its row, or with `None` selects nothing.
    pub fn select(&mut self, path: impl Into<Option<PathId>>) {
        self.extras.selection = path.into();
    }

    /// Shows a panel of your own over the picture, for this update. `contents` is not called while
    /// the inspector is hidden or the panel is folded, or in a headless run.
    ///
    /// ```no_run
    /// # use pleach_viewer::{Viewer, egui};
    /// let mut stride = 1.0;
    /// Viewer::new(pleach_graph::Scene::new()).run(|_, frame| {
    ///     frame.panel("Gait", |ui| ui.add(egui::Slider::new(&mut stride, 0.0..=2.0).text("Stride")));
    ///     if frame.menu_item("Stand still") {
    ///         stride = 0.0;
    ///     }
    ///     Ok(())
    /// })?;
    /// # Ok::<(), pleach_graph::Failure>(())
    /// ```
    pub fn panel<R>(&mut self, title: &str, contents: impl FnOnce(&mut Ui) -> R) -> Option<R> {
        const GAP: f32 = 10.0;
        let (context, area) = self.extras.pass.as_ref()?;
        let corner = area.left_top() + egui::vec2(GAP, GAP + self.extras.next_panel);
        let window = Window::new(short_name(title)).default_pos(corner);
        let shown = window.resizable(false).constrain_to(*area).show(context, contents)?;
        self.extras.next_panel += shown.response.rect.height() + GAP;
        shown.inner
    }

    /// Offers an item in the App menu, and says whether it has just been chosen. Call it in every
    /// update.
    pub fn menu_item(&mut self, label: &str) -> bool {
        if self.extras.pass.is_some() {
            self.extras.items.push(label.into());
        }
        self.extras.chosen.take_if(|chosen| chosen == label).is_some()
    }
}
