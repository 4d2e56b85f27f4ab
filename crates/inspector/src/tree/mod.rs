//! The tree of paths. Only the rows in view are laid out.

mod row;
mod rows;
mod scroll;

use egui::{DragAndDrop, Key, Modifiers, Rect, TextEdit, Ui, UiBuilder, vec2};
use pleach_graph::PathId;

use self::row::{Dragged, INDENT};
use self::rows::Rows;
use self::scroll::{ROW_HEIGHT, Scroll, rows_in};
use crate::commands::has_keyboard;
use crate::context::PanelContext;
use crate::requests::Request;
use crate::text::{counted, title};
use crate::widgets::form::{from_right, icon_button};
use crate::widgets::icons::Icon;

/// Indenting leaves at least this much of a row.
const NARROWEST_ROW: f32 = 150.0;

#[derive(Default)]
pub(crate) struct Tree {
    /// Whether the arrow keys walk the tree: from a press on it until one on the picture.
    pub(crate) has_keys: bool,
    rows: Rows,
    scroll: Scroll,
    /// The selection that was last brought into view.
    revealed: Option<PathId>,
    starts_search: bool,
}

impl Tree {
    /// Brings the selection's row into view, as happens by itself when the selection changes.
    pub(crate) fn reveal(&mut self) {
        self.revealed = None;
    }

    pub(crate) fn start_search(&mut self) {
        self.starts_search = true;
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>) {
        self.show_search(ui, cx);
        let (_, area) = ui.allocate_space(ui.available_size());
        let ui = &mut ui.new_child(UiBuilder::new().id_salt("rows").max_rect(area));
        ui.shrink_clip_rect(area);
        ui.ctx().allow_widget_id_changes_in(area);
        self.follow_selection(cx, area);
        self.has_keys |=
            ui.rect_contains_pointer(area) && ui.input(|input| input.pointer.any_pressed());
        if self.has_keys && !has_keyboard(ui.ctx()) {
            self.walk(ui, cx, area);
        }
        self.follow_drag(ui, cx, area);
        self.rows.refresh(&cx.view);

        let in_view = self.scroll.show(ui, area, self.rows.list.len());
        let shown = self.rows.list[in_view.clone()].to_vec();
        // Where the tree is deep, the levels that no row in view is on are left off the left.
        let levels = ((area.width() - NARROWEST_ROW) / INDENT) as u32;
        let depths = || shown.iter().map(|row| row.depth);
        let skipped =
            depths().max().unwrap_or(0).saturating_sub(levels).min(depths().min().unwrap_or(0));
        for (index, row) in in_view.zip(&shown) {
            if let Ok(at) = cx.view.occurrence(row.path) {
                let rect = self.scroll.row_rect(index, area);
                let level = (row.depth - skipped).min(levels + 2);
                row::show(ui, cx, &mut self.rows, at, rect, level);
            }
        }
    }

    fn show_search(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>) {
        let field = TextEdit::singleline(&mut self.rows.search).hint_text("Search");
        let field = ui.add(field.desired_width(f32::INFINITY).margin(vec2(6.0, 4.0)));
        let field = field.accessible_name("Search");
        if std::mem::take(&mut self.starts_search) {
            field.request_focus();
        }
        if field.changed() {
            self.scroll = Scroll::default();
            self.reveal();
        }
        if !self.rows.is_searching() {
            return;
        }
        self.rows.refresh(&cx.view);
        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            self.rows
                .list
                .first()
                .into_iter()
                .for_each(|row| cx.request(Request::Select(row.path)));
            self.has_keys = true;
        }
        ui.horizontal(|ui| {
            ui.weak(format!("{} found", counted(self.rows.list.len(), "path")));
            if from_right(ui, |ui| icon_button(ui, Icon::Cross, "Clear the search").clicked()) {
                self.rows.search.clear();
                self.reveal();
            }
        });
    }

    fn follow_selection(&mut self, cx: &PanelContext<'_>, area: Rect) {
        self.rows.refresh(&cx.view);
        let selection = cx.selection.map(|at| at.id());
        if std::mem::replace(&mut self.revealed, selection) != selection
            && let Some(at) = cx.selection
        {
            at.ancestry().skip(1).for_each(|above| self.rows.set_open(above.id(), true));
            self.rows.refresh(&cx.view);
            self.rows.position(at.id()).into_iter().for_each(|row| self.scroll.reveal(row, area));
        }
    }

    fn walk(&mut self, ui: &Ui, cx: &mut PanelContext<'_>, area: Rect) {
        let presses =
            |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) as isize;
        let page = rows_in(area) as isize;
        let all = self.rows.list.len() as isize;
        let mut rows = presses(Key::ArrowDown) - presses(Key::ArrowUp)
            + page * (presses(Key::PageDown) - presses(Key::PageUp))
            + all * (presses(Key::End) - presses(Key::Home));
        if let Some(at) = cx.selection.filter(|_| !self.rows.is_searching()) {
            let is_branch = at.children().next().is_some();
            let is_open = is_branch && self.rows.is_open(at.id());
            match ((presses(Key::ArrowRight) - presses(Key::ArrowLeft)).signum(), at.parent()) {
                (1, _) if is_open => rows += 1,
                (1, _) => self.rows.set_open(at.id(), true),
                (-1, _) if is_open => self.rows.set_open(at.id(), false),
                (-1, Some(parent)) => cx.request(Request::Select(parent.id())),
                _ => {}
            }
        }
        if rows != 0 && all > 0 {
            let from = cx.selection.and_then(|at| self.rows.position(at.id()));
            let to = (from.map_or(-1, |row| row as isize) + rows).clamp(0, all - 1);
            cx.request(Request::Select(self.rows.list[to as usize].path));
        }
    }

    /// Names the row that is being dragged, and scrolls while it is near the top or the bottom.
    fn follow_drag(&mut self, ui: &Ui, cx: &PanelContext<'_>, area: Rect) {
        let dragged = DragAndDrop::payload::<Dragged>(ui.ctx());
        let dragged = dragged.and_then(|dragged| cx.view.occurrence(dragged.0).ok());
        let Some((at, pointer)) = dragged.zip(ui.ctx().pointer_interact_pos()) else { return };
        let verb = if ui.input(|input| input.modifiers.command) { "Link" } else { "Move" };
        let anchor = egui::PopupAnchor::Pointer;
        egui::Tooltip::always_open(
            ui.ctx().clone(),
            ui.layer_id(),
            ui.scope_id().with("dragged"),
            anchor,
        )
        .gap(14.0)
        .show(|ui| ui.label(format!("{verb} {}", title(at.node()))));
        let beyond = pointer.y - area.y_range().shrink(ROW_HEIGHT).clamp(pointer.y);
        if beyond != 0.0 && area.x_range().contains(pointer.x) {
            self.scroll.by(beyond / 2.0);
            ui.ctx().request_repaint();
        }
    }
}
