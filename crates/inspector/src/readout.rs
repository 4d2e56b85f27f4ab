//! The text over the picture: the status line, the frame's figures and device, and notices.

use std::time::Duration;

use egui::{Align, Color32, Context, FontId, Label, Layout, Rect, Sense, Ui, UiBuilder};
use pleach_graph::OneLine;
use pleach_viewer::{Frame, ViewerStats};

use crate::widgets::theme;

/// Figures that changed faster than this could not be read.
const FIGURES_INTERVAL: f64 = 0.25;
/// How long a notice stays, unless it is a warning, which stays until the user does something.
const NOTICE_SECONDS: f64 = 5.0;
/// More bytes of text than this would cover the picture.
const LONGEST_TEXT: usize = 1000;

#[derive(Default)]
pub(crate) struct Readout {
    /// Why the application's last update failed.
    pub(crate) failure: Option<String>,
    notice: Option<Notice>,
    figures: String,
    /// The figures of the last picture in which the scene or the camera had changed.
    latest: Option<ViewerStats>,
    shown_at: Option<f64>,
    /// How many pictures there were before such a one was asked for.
    awaited: Option<u64>,
}

struct Notice {
    text: String,
    is_warning: bool,
    since: Option<f64>,
}

impl Readout {
    pub(crate) fn inform(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_warning: false, since: None });
    }

    pub(crate) fn warn(&mut self, text: String) {
        self.notice = Some(Notice { text, is_warning: true, since: None });
    }

    pub(crate) fn clear_notice(&mut self) {
        self.notice = None;
    }

    pub(crate) fn dismiss(&mut self) {
        self.notice.take_if(|notice| notice.is_warning);
    }

    /// Showing new figures takes a picture too, whose own figures must not lead to another.
    pub(crate) fn expect_picture(&mut self, context: &Context, frame: &Frame) {
        self.receive_figures(frame);
        self.awaited = Some(frame.stats().pictures);
        context.request_repaint_after(Duration::from_secs_f64(FIGURES_INTERVAL));
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, area: Rect, frame: &Frame, shows_figures: bool) {
        let now = ui.input(|input| input.time);
        self.refresh_figures(ui.ctx(), frame, now);
        let inside = UiBuilder::new().max_rect(area.shrink(8.0));
        let ui = &mut ui.new_child(inside.layout(Layout::bottom_up(Align::Min)));
        ui.shrink_clip_rect(area);
        ui.ctx().allow_widget_id_changes_in(area);
        ui.spacing_mut().item_spacing.y = 4.0;
        if shows_figures {
            caption(ui, &self.figures, theme::SMALL, theme::TEXT);
            if let Some(device) = frame.device().filter(|_| !frame.is_inspector_hidden()) {
                caption(ui, &device.to_string(), theme::SMALL, theme::FAINT);
            }
        }
        caption(ui, frame.status(), theme::BODY, theme::TEXT);
        for warning in frame.view_state().light_warnings() {
            caption(ui, &warning.to_string(), theme::SMALL, theme::WARNING);
        }
        caption(ui, self.failure.as_deref().unwrap_or(""), theme::BODY, theme::WARNING);

        self.notice.take_if(|notice| {
            !notice.is_warning && now - *notice.since.get_or_insert(now) > NOTICE_SECONDS
        });
        if let Some(Notice { text, is_warning, since }) = &self.notice {
            caption(
                ui,
                text,
                theme::BODY,
                if *is_warning { theme::WARNING } else { theme::ACCENT },
            );
            if let Some(since) = since {
                ui.ctx().request_repaint_after_secs((since + NOTICE_SECONDS - now + 0.1) as f32);
            }
        }
    }

    fn receive_figures(&mut self, frame: &Frame) {
        if self.awaited.take_if(|&mut before| frame.stats().pictures > before).is_some() {
            self.latest = Some(*frame.stats());
        }
    }

    fn refresh_figures(&mut self, context: &Context, frame: &Frame, now: f64) {
        self.receive_figures(frame);
        let wait = self.shown_at.map_or(0.0, |then| then + FIGURES_INTERVAL - now);
        match self.latest.take_if(|_| wait <= 0.0) {
            Some(stats) => {
                self.figures = stats.to_string();
                self.shown_at = Some(now);
            }
            None if self.latest.is_some() => context.request_repaint_after_secs(wait as f32),
            None => {}
        }
    }
}

/// Text on a dark plate, so that it can be read on any background.
fn caption(ui: &mut Ui, text: &str, font: FontId, color: Color32) {
    if text.is_empty() {
        return;
    }
    let padding = egui::vec2(7.0, 3.0);
    let width = ui.available_width() - 2.0 * padding.x;
    let text = OneLine(&text[..text.floor_char_boundary(LONGEST_TEXT)]).to_string();
    let galley = ui.painter().layout(text, font, color, width);
    let (rect, _) = ui.allocate_exact_size(galley.size() + 2.0 * padding, Sense::hover());
    ui.painter().rect_filled(rect, 4.0, Color32::from_black_alpha(150));
    ui.place(rect.shrink2(padding), Label::new(galley));
}
