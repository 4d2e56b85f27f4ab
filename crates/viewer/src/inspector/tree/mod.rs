//! The tree of paths. Only the rows in view are laid out.

mod row;
mod rows;
mod scroll;

use egui::{DragAndDrop, Key, Modifiers, Rect, TextEdit, Ui, UiBuilder, vec2};
use pleach_graph::PathId;

use self::row::{Dragged, INDENT};
use self::rows::Rows;
use self::scroll::{ROW_HEIGHT, Scroll, rows_in};
use super::commands::is_busy;
use super::desk::{Desk, Request, counted, title};
use super::form::{from_right, icon_button};
use super::icons::Icon;

/// Indenting leaves at least this much of a row.
const NARROWEST_ROW: f32 = 150.0;

#[derive(Default)]
pub(super) struct Tree {
    /// Whether the arrow keys walk the tree: from a press on it until one on the picture.
    pub(super) has_keys: bool,
    rows: Rows,
    scroll: Scroll,
    /// The selection that was last brought into view.
    revealed: Option<PathId>,
    starts_search: bool,
}

impl Tree {
    /// Brings the selection's row into view, as happens by itself when the selection changes.
    pub(super) fn reveal(&mut self) {
        self.revealed = None;
    }

    pub(super) fn start_search(&mut self) {
        self.starts_search = true;
    }

    pub(super) fn show(&mut self, ui: &mut Ui, desk: &mut Desk<'_>) {
        self.show_search(ui, desk);
        let (_, area) = ui.allocate_space(ui.available_size());
        let ui = &mut ui.new_child(UiBuilder::new().id_salt("rows").max_rect(area));
        ui.shrink_clip_rect(area);
        ui.ctx().allow_widget_id_changes_in(area);
        self.follow_selection(desk, area);
        self.has_keys |=
            ui.rect_contains_pointer(area) && ui.input(|input| input.pointer.any_pressed());
        if self.has_keys && !is_busy(ui.ctx()) {
            self.walk(ui, desk, area);
        }
        self.follow_drag(ui, desk, area);
        self.rows.refresh(&desk.view);

        let in_view = self.scroll.show(ui, area, self.rows.list.len());
        let shown = self.rows.list[in_view.clone()].to_vec();
        // Where the tree is deep, the levels that no row in view is on are left off the left.
        let levels = ((area.width() - NARROWEST_ROW) / INDENT) as u32;
        let depths = || shown.iter().map(|row| row.depth);
        let skipped =
            depths().max().unwrap_or(0).saturating_sub(levels).min(depths().min().unwrap_or(0));
        for (index, row) in in_view.zip(&shown) {
            if let Ok(at) = desk.view.occurrence(row.path) {
                let (rect, level) =
                    (self.scroll.place(index, area), (row.depth - skipped).min(levels + 2));
                row::show(ui, desk, &mut self.rows, at, rect, level);
            }
        }
    }

    fn show_search(&mut self, ui: &mut Ui, desk: &mut Desk<'_>) {
        let field = TextEdit::singleline(&mut self.rows.search).hint_text("Search");
        let field = ui.add(field.desired_width(f32::INFINITY).margin(vec2(6.0, 4.0)));
        let field = field.accessible_name("Search");
        if std::mem::take(&mut self.starts_search) {
            field.request_focus();
        }
        if field.changed() {
            (self.scroll, self.revealed) = Default::default();
        }
        if !self.rows.is_searching() {
            return;
        }
        self.rows.refresh(&desk.view);
        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            self.rows.list.first().into_iter().for_each(|row| desk.ask(Request::Select(row.path)));
            self.has_keys = true;
        }
        ui.horizontal(|ui| {
            ui.weak(format!("{} found", counted(self.rows.list.len(), "path")));
            if from_right(ui, |ui| icon_button(ui, Icon::Cross, "Clear the search").clicked()) {
                (self.rows.search, self.revealed) = Default::default();
            }
        });
    }

    fn follow_selection(&mut self, desk: &Desk<'_>, area: Rect) {
        self.rows.refresh(&desk.view);
        let selection = desk.selection.map(|at| at.id());
        if std::mem::replace(&mut self.revealed, selection) != selection
            && let Some(at) = desk.selection
        {
            at.ancestry().skip(1).for_each(|above| self.rows.set_open(above.id(), true));
            self.rows.refresh(&desk.view);
            self.rows.position(at.id()).into_iter().for_each(|row| self.scroll.reveal(row, area));
        }
    }

    fn walk(&mut self, ui: &Ui, desk: &mut Desk<'_>, area: Rect) {
        let presses =
            |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) as isize;
        let (page, all) = (rows_in(area) as isize, self.rows.list.len() as isize);
        let mut rows = presses(Key::ArrowDown) - presses(Key::ArrowUp)
            + page * (presses(Key::PageDown) - presses(Key::PageUp))
            + all * (presses(Key::End) - presses(Key::Home));
        if let Some(at) = desk.selection.filter(|_| !self.rows.is_searching()) {
            let is_branch = at.children().next().is_some();
            let is_open = is_branch && self.rows.is_open(at.id());
            match ((presses(Key::ArrowRight) - presses(Key::ArrowLeft)).signum(), at.parent()) {
                (1, _) if is_open => rows += 1,
                (1, _) => self.rows.set_open(at.id(), true),
                (-1, _) if is_open => self.rows.set_open(at.id(), false),
                (-1, Some(parent)) => desk.ask(Request::Select(parent.id())),
                _ => {}
            }
        }
        if rows != 0 && all > 0 {
            let from = desk.selection.and_then(|at| self.rows.position(at.id()));
            let to = (from.map_or(-1, |row| row as isize) + rows).clamp(0, all - 1);
            desk.ask(Request::Select(self.rows.list[to as usize].path));
        }
    }

    /// Names the row that is being dragged, and scrolls while it is near the top or the bottom.
    fn follow_drag(&mut self, ui: &Ui, desk: &Desk<'_>, area: Rect) {
        let dragged = DragAndDrop::payload::<Dragged>(ui.ctx());
        let dragged = dragged.and_then(|dragged| desk.view.occurrence(dragged.0).ok());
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
