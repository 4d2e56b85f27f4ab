//! The panels and menu items that an application adds to an overlay from its update.

use egui::{Context, Rect, Ui, Window};
use pleach_graph::OneLine;

use crate::Frame;

const GAP: f32 = 10.0;
/// More bytes of a title than this would not fit on a panel.
const LONGEST_TITLE: usize = 200;

/// An overlay's end of [`Frame::panel`] and [`Frame::menu_item`].
#[derive(Default)]
pub struct AppUi {
    /// The pass and the picture's area, if the overlay is showing.
    pass: Option<(Context, Rect)>,
    /// How far down the next panel first goes.
    next_panel: f32,
    items: Vec<String>,
    chosen: Option<String>,
}

impl AppUi {
    /// Starts an update. Its panels go in this context, within this area, or with `None` nowhere.
    pub fn begin(&mut self, pass: Option<(Context, Rect)>) {
        self.pass = pass;
        self.next_panel = 0.0;
        self.chosen.take_if(|chosen| !self.items.contains(chosen));
        self.items.clear();
    }

    /// The menu items that the last update offered.
    pub fn items(&self) -> &[String] {
        &self.items
    }

    /// Tells the next update that the user has chosen one of them.
    pub fn choose(&mut self, item: String) {
        self.chosen = Some(item);
    }
}

/// Adding to the inspector.
impl Frame {
    /// Shows a panel of your own over the picture, for this update. `contents` is not called while
    /// the inspector is hidden or the panel is folded, or in a headless run.
    ///
    /// ```no_run
    /// # use pleach_viewer::Viewer;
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
        let AppUi { pass, next_panel, .. } = &mut self.app_ui;
        let (context, area) = pass.as_ref()?;
        let corner = area.left_top() + egui::vec2(GAP, GAP + *next_panel);
        let title = OneLine(&title[..title.floor_char_boundary(LONGEST_TITLE)]).to_string();
        let window = Window::new(title).default_pos(corner);
        let shown = window.resizable(false).constrain_to(*area).show(context, contents)?;
        *next_panel += shown.response.rect.height() + GAP;
        shown.inner
    }

    /// Offers an item in the App menu, and says whether it has just been chosen. Call it in every
    /// update.
    pub fn menu_item(&mut self, label: &str) -> bool {
        let AppUi { pass, items, chosen, .. } = &mut self.app_ui;
        if pass.is_some() {
            items.push(label.into());
        }
        chosen.take_if(|chosen| chosen == label).is_some()
    }

    /// Where an overlay meets those two.
    pub fn app_ui_mut(&mut self) -> &mut AppUi {
        &mut self.app_ui
    }
}
