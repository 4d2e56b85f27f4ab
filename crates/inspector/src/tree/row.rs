//! One row of the tree: how it looks, and what clicking it or dropping on it does.

use egui::{
    Align2, Color32, Id, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, pos2,
    vec2,
};
use pleach_graph::{Occurrence, PathId};

use super::rows::Rows;
use crate::commands::Command;
use crate::context::PanelContext;
use crate::editor::edit::Edit;
use crate::menu;
use crate::requests::Request;
use crate::text::title;
use crate::widgets::form::truncated;
use crate::widgets::icons::Icon;
use crate::widgets::theme;

pub(super) const INDENT: f32 = 12.0;
/// The width of an icon's place.
const SLOT: f32 = 18.0;

/// The row that is being dragged.
pub(super) struct Dragged(pub(super) PathId);

pub(super) fn show(
    ui: &Ui,
    cx: &mut PanelContext<'_>,
    rows: &mut Rows,
    at: Occurrence<'_>,
    rect: Rect,
    level: u32,
) {
    let id = ui.scope_id().with(at.id());
    let name = title(at.node());
    let is_selected = cx.is_selected(at.id());
    let response = ui.interact(rect, id, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::selected(Role::TreeItem, true, is_selected, &name));
    let is_hovered = response.contains_pointer();
    if is_selected || is_hovered {
        ui.painter().rect_filled(
            rect,
            3.0,
            if is_selected { theme::SELECTED } else { theme::CONTROL },
        );
    }
    for x in (0..level).map(|level| rect.left() + level as f32 * INDENT + SLOT / 2.0) {
        ui.painter().vline(x, rect.y_range(), (1.0, Color32::from_white_alpha(14)));
    }

    let slot = |left: f32| Rect::from_x_y_ranges(left..=left + SLOT, rect.y_range());
    let mut left = rect.left() + level as f32 * INDENT;
    if !rows.is_searching() {
        let is_open = rows.is_open(at.id());
        let (icon, verb) =
            if is_open { (Icon::Unfolded, "Fold") } else { (Icon::Folded, "Unfold") };
        if at.children().next().is_some()
            && button(ui, id, slot(left), icon, theme::FAINT, verb, &name)
        {
            rows.set_open(at.id(), !is_open);
        }
        left += SLOT - 2.0;
    }
    let eye = slot(rect.right() - SLOT - 2.0);
    let is_visible = at.is_visible();
    let (icon, verb) = if is_visible { (Icon::Eye, "Hide") } else { (Icon::ClosedEye, "Show") };
    let color = if is_hovered || is_selected || !is_visible { theme::FAINT } else { theme::HOVER };
    if button(ui, id, eye, icon, color, verb, &name) {
        cx.edit(at, Edit::Show(!is_visible));
    }
    let space = Rect::from_x_y_ranges(left..=eye.left() - 4.0, rect.y_range());
    let paths = cx.path_count(at.node());
    let note = at
        .parent()
        .filter(|_| rows.is_searching())
        .map(|parent| format!("in {}", title(parent.node())));
    describe(ui, at, paths, note.as_deref().unwrap_or(at.node().kind()), space);

    respond(&response, cx, rows, at);
    accept_drop(ui, &response, cx, at);
}

fn button(
    ui: &Ui,
    row: Id,
    rect: Rect,
    icon: Icon,
    color: Color32,
    verb: &str,
    name: &str,
) -> bool {
    let is_eye = matches!(icon, Icon::Eye | Icon::ClosedEye);
    let response = ui.interact(rect, row.with(is_eye), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{verb} {name}")));
    icon.paint(
        ui.painter(),
        rect.center(),
        if response.hovered() { Color32::WHITE } else { color },
    );
    response.clicked()
}

/// Paints the icon, the title, a faint note and the mark of sharing.
fn describe(ui: &Ui, at: Occurrence<'_>, paths: usize, note: &str, mut space: Rect) {
    let node = at.node();
    let middle = space.center().y;
    let mut painter = ui.painter().clone();
    painter.multiply_opacity(if at.is_visible() { 1.0 } else { 0.45 });
    if paths > 1 {
        // A node below a shared one has many paths too, but only one parent.
        let color = if node.is_shared() { theme::SHARED } else { theme::FAINT };
        let count = painter.text(
            space.right_center(),
            Align2::RIGHT_CENTER,
            format!("×{paths}"),
            theme::SMALL,
            color,
        );
        let response = ui.interact(count, ui.scope_id().with((at.id(), "paths")), Sense::hover());
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Label, true, format!("{} has {paths} paths", title(node)))
        });
        space.max.x = count.left() - 4.0;
        if node.is_shared() {
            Icon::Shared.paint(&painter, pos2(space.right() - 5.0, middle), color);
            space.max.x -= SLOT - 4.0;
        }
    }
    let (icon, color) = Icon::of(node);
    icon.paint(&painter, pos2(space.left() + SLOT / 2.0, middle), color);
    space.min.x += SLOT + 2.0;

    let name = title(node);
    let text = truncated(&painter, &name, theme::BODY, theme::TEXT, space.width());
    let size = text.size();
    painter.galley(space.left_center() - vec2(0.0, size.y / 2.0), text, theme::TEXT);
    space.min.x += size.x + 6.0;
    let text = painter.layout_no_wrap(note.into(), theme::SMALL, theme::FAINT);
    if name != note && !node.is_root() && text.size().x < space.width() {
        painter.galley(space.left_center() - vec2(0.0, text.size().y / 2.0), text, theme::FAINT);
    }
}

fn respond(response: &Response, cx: &mut PanelContext<'_>, rows: &Rows, at: Occurrence<'_>) {
    if response.clicked() {
        let modifiers = response.ctx.input(|input| input.modifiers);
        let from = cx.selection.filter(|_| modifiers.shift);
        cx.request(match from.and_then(|from| rows.between(from.id(), at.id())) {
            Some(paths) => Request::SelectMany(paths),
            None if modifiers.command => Request::ToggleSelected(at.id()),
            None => Request::Select(at.id()),
        });
    } else if response.secondary_clicked() && !cx.is_selected(at.id()) {
        cx.request(Request::Select(at.id()));
    }
    if response.double_clicked() && cx.is_selected(at.id()) {
        cx.request(Request::Command(Command::Frame));
    }
    response.dnd_set_drag_payload(Dragged(at.id()));
    response.context_menu(|ui| {
        ui.menu_button("Add", |ui| menu::additions(ui, cx));
        menu::selection_items(ui, cx);
        ui.separator();
        menu::visibility_items(ui, cx);
    });
}

/// A row that is dropped on the middle of this one goes under it, and on an edge, beside it.
fn accept_drop(ui: &Ui, response: &Response, cx: &mut PanelContext<'_>, at: Occurrence<'_>) {
    let dragged = response.dnd_hover_payload::<Dragged>().filter(|dragged| dragged.0 != at.id());
    let Some((dragged, pointer)) = dragged.zip(ui.ctx().pointer_interact_pos()) else { return };
    let rect = response.rect;
    let stroke = Stroke::new(1.5, theme::ACCENT);
    let height = (pointer.y - rect.top()) / rect.height();
    let links = ui.input(|input| input.modifiers.command);
    let beside = at.parent().filter(|_| !links && !(0.25..=0.75).contains(&height));
    if beside.is_some() {
        ui.painter().hline(
            rect.x_range(),
            if height < 0.5 { rect.top() } else { rect.bottom() },
            stroke,
        );
    } else {
        ui.painter().rect_stroke(rect, 3.0, stroke, StrokeKind::Inside);
    }
    if response.dnd_release_payload::<Dragged>().is_some() {
        let edit = match beside {
            None if links => Edit::LinkUnder(at.id()),
            None => Edit::Move { parent: at.id(), before: None },
            Some(parent) => {
                let mut onward =
                    parent.children().map(|path| path.id()).skip_while(|&path| path != at.id());
                Edit::Move { parent: parent.id(), before: onward.nth(usize::from(height > 0.5)) }
            }
        };
        cx.request(Request::Edit(dragged.0, edit));
    }
}
