//! The panels and menu items that an application adds from its update.

use egui::{Context, Rect, Ui, Window};
use pleach_viewer::Frame;

use crate::text::short_name;

const GAP: f32 = 10.0;

/// Kept in the frame, where the update can reach it.
#[derive(Default)]
pub(crate) struct AppUi {
    /// The pass and the picture's area, if the inspector is showing.
    pass: Option<(Context, Rect)>,
    /// How far down the next panel first goes.
    next_panel: f32,
    /// The items that the last update offered.
    pub(crate) items: Vec<String>,
    pub(crate) chosen: Option<String>,
}

impl AppUi {
    pub(crate) fn begin(&mut self, pass: Option<(Context, Rect)>) {
        self.pass = pass;
        self.next_panel = 0.0;
        self.chosen.take_if(|chosen| !self.items.contains(chosen));
        self.items.clear();
    }
}

/// Lets an update function add to the inspector, through its [`Frame`].
pub trait FramePanels {
    /// Shows a panel of your own over the picture, for this update. `contents` is not called while
    /// the inspector is hidden or the panel is folded, or in a headless run.
    ///
    /// ```no_run
    /// # use pleach_inspector::{FramePanels, Viewer, egui};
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
    fn panel<R>(&mut self, title: &str, contents: impl FnOnce(&mut Ui) -> R) -> Option<R>;

    /// Offers an item in the App menu, and says whether it has just been chosen. Call it in every
    /// update.
    fn menu_item(&mut self, label: &str) -> bool;
}

impl FramePanels for Frame {
    fn panel<R>(&mut self, title: &str, contents: impl FnOnce(&mut Ui) -> R) -> Option<R> {
        let AppUi { pass, next_panel, .. } = self.extension();
        let (context, area) = pass.as_ref()?;
        let corner = area.left_top() + egui::vec2(GAP, GAP + *next_panel);
        let window = Window::new(short_name(title)).default_pos(corner);
        let shown = window.resizable(false).constrain_to(*area).show(context, contents)?;
        *next_panel += shown.response.rect.height() + GAP;
        shown.inner
    }

    fn menu_item(&mut self, label: &str) -> bool {
        let AppUi { pass, items, chosen, .. } = self.extension();
        if pass.is_some() {
            items.push(label.into());
        }
        chosen.take_if(|chosen| chosen == label).is_some()
    }
}
