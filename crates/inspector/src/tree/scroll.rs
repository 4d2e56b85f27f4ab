//! Scrolling by rows. egui scrolls by `f32` points, which are too coarse a million rows down.

use std::ops::Range;

use egui::{Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};

use crate::widgets::theme;

pub(super) const ROW_HEIGHT: f32 = 21.0;
pub(super) const BAR_WIDTH: f32 = 8.0;
const SHORTEST_THUMB: f32 = 24.0;

#[derive(Default)]
pub(super) struct Scroll {
    /// How many rows are above the top.
    top: f64,
}

pub(super) fn rows_in(area: Rect) -> f64 {
    f64::from(area.height() / ROW_HEIGHT).max(1.0)
}

impl Scroll {
    pub(super) fn by(&mut self, points: f32) {
        self.top += f64::from(points / ROW_HEIGHT);
    }

    /// Moves as little as it can for a row that is near, and centres one that is not.
    pub(super) fn reveal(&mut self, row: usize, area: Rect) {
        let row = row as f64;
        let page = rows_in(area);
        let nearest = self.top.max(row + 1.0 - page).min(row);
        self.top =
            if (nearest - self.top).abs() > 2.0 { row - (page / 2.0).floor() } else { nearest };
    }

    /// Follows the wheel and the bar, and returns the rows that are in view.
    pub(super) fn show(&mut self, ui: &mut Ui, area: Rect, rows: usize) -> Range<usize> {
        let page = rows_in(area);
        let hidden = (rows as f64 - page).max(0.0);
        if ui.rect_contains_pointer(area) {
            self.by(-ui.input(|input| input.smooth_scroll_delta().y));
        }
        self.top = self.top.clamp(0.0, hidden);
        if hidden > 0.0 {
            let track = area.with_min_x(area.right() - BAR_WIDTH);
            let length = (track.height() * (page / rows as f64) as f32).max(SHORTEST_THUMB);
            self.show_bar(ui, track, length, hidden);
        }
        self.top as usize..rows.min((self.top + page).ceil() as usize)
    }

    fn show_bar(&mut self, ui: &mut Ui, track: Rect, length: f32, hidden: f64) {
        let travel = (track.height() - length).max(1.0);
        let thumb = |top: f64| {
            let corner = pos2(track.left() + 2.0, track.top() + travel * (top / hidden) as f32);
            Rect::from_min_size(corner, vec2(BAR_WIDTH - 2.0, length))
        };
        let bar = ui.interact(track, ui.scope_id().with("bar"), Sense::DRAG);
        bar.widget_info(|| WidgetInfo::labeled(Role::ScrollBar, true, "Scroll the tree"));
        if let Some(pointer) = bar.interact_pointer_pos() {
            let points = if thumb(self.top).y_range().contains(pointer.y - bar.drag_delta().y) {
                bar.drag_delta().y
            } else {
                pointer.y - thumb(self.top).center().y
            };
            self.top = (self.top + f64::from(points / travel) * hidden).clamp(0.0, hidden);
        }
        let color = if bar.hovered() || bar.dragged() { theme::FAINT } else { theme::HOVER };
        ui.painter().rect_filled(thumb(self.top), 3.0, color);
    }

    /// Where a row is, to the left of the bar.
    pub(super) fn row_rect(&self, row: usize, area: Rect) -> Rect {
        let top = area.top() + ((row as f64 - self.top) as f32 * ROW_HEIGHT).round();
        Rect::from_min_size(pos2(area.left(), top), vec2(area.width() - BAR_WIDTH, ROW_HEIGHT))
    }
}
