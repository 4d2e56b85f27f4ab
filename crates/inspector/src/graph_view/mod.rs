//! The graph view: the selection's neighbourhood as boxes and arrows.

mod neighbourhood;

use egui::epaint::CubicBezierShape;
use egui::{
    Align2, Color32, Painter, Pos2, Rect, Role, Sense, Shape, Stroke, StrokeKind, Ui, WidgetInfo,
    pos2, vec2,
};
use pleach_graph::{HistoryMark, PathId};

use self::neighbourhood::{Card, Cell, HEADINGS, MOST_CARDS, Neighbourhood};
use crate::cache::{Cached, Structure};
use crate::context::PanelContext;
use crate::requests::Request;
use crate::text::counted;
use crate::widgets::form::truncated;
use crate::widgets::theme;

const CARD_HEIGHT: f32 = 22.0;
const CARD_PITCH: f32 = 28.0;
const HEADING_HEIGHT: f32 = 20.0;
/// The room for arrows between columns.
const GAP: f32 = 30.0;

#[derive(Default)]
pub(crate) struct GraphView(Cached<(PathId, Structure, HistoryMark), Neighbourhood>);

impl GraphView {
    pub(crate) const HEIGHT: f32 = 16.0 + HEADING_HEIGHT + MOST_CARDS as f32 * CARD_PITCH;

    pub(crate) fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>) {
        let view = cx.view;
        let Some(at) = cx.selection.or_else(|| view.occurrence(view.root_path()).ok()) else {
            return;
        };
        let key = (at.id(), Structure::of(&view), view.history_mark());
        let Neighbourhood { columns, arrows } = &*self.0.get(key, || Neighbourhood::of(view, at));
        let (_, area) = ui.allocate_space(ui.available_size());
        ui.ctx().allow_widget_id_changes_in(area);

        // Empty columns take no room.
        let filled =
            |columns: &[Vec<Card>]| columns.iter().filter(|cards| !cards.is_empty()).count() as f32;
        let pitch = ((area.width() + GAP) / filled(columns)).min(190.0);
        let start = area.center().x - (pitch * filled(columns) - GAP) / 2.0;
        let left = |column: usize| start + pitch * filled(&columns[..column]);
        let rect = |(column, row): Cell| {
            let above = row as f32 + (MOST_CARDS - columns[column].len()) as f32 / 2.0;
            let corner = pos2(left(column), area.top() + HEADING_HEIGHT + above * CARD_PITCH + 3.0);
            Rect::from_min_size(corner, vec2(pitch - GAP, CARD_HEIGHT))
        };
        for &[from, to] in arrows {
            let color = if columns[to.0][to.1].paths > 1 { theme::SHARED } else { theme::FAINT };
            arrow(
                ui.painter(),
                rect(from).right_center(),
                rect(to).left_center(),
                color.gamma_multiply(0.8),
            );
        }
        for (column, cards) in columns.iter().enumerate().filter(|(_, cards)| !cards.is_empty()) {
            let heading =
                truncated(ui.painter(), HEADINGS[column], theme::SMALL, theme::FAINT, pitch - 4.0);
            ui.painter().galley(pos2(left(column), area.top()), heading, theme::FAINT);
            for (row, card) in cards.iter().enumerate() {
                show_card(ui, cx, card, rect((column, row)), (column, row));
            }
        }
    }
}

fn arrow(painter: &Painter, from: Pos2, to: Pos2, color: Color32) {
    let neck = to - vec2(5.0, 0.0);
    let bend = vec2((to.x - from.x) / 2.0, 0.0);
    let curve = [from, from + bend, neck - bend, neck];
    painter.add(CubicBezierShape::from_points_stroke(
        curve,
        false,
        Color32::TRANSPARENT,
        Stroke::new(1.2, color),
    ));
    let head = vec![to, neck + vec2(0.0, 3.5), neck - vec2(0.0, 3.5)];
    painter.add(Shape::convex_polygon(head, color, Stroke::NONE));
}

fn show_card(ui: &Ui, cx: &mut PanelContext<'_>, card: &Card, rect: Rect, cell: Cell) {
    let sense = if card.path.is_some() { Sense::CLICK } else { Sense::hover() };
    let response = ui.interact(rect, ui.scope_id().with(cell), sense);
    let described = || match card.paths {
        0 => card.title.clone(),
        paths => format!("{}, on {}", card.title, counted(paths, "path")),
    };
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, described()));
    let fill = match card.path {
        Some(path) if cx.is_selected(path) => theme::SELECTED,
        Some(_) if response.hovered() => theme::HOVER,
        _ => theme::CONTROL,
    };
    let painter = ui.painter();
    let mut space = rect.shrink2(vec2(7.0, 0.0));
    painter.rect(rect, 4.0, fill, (1.0, card.color.gamma_multiply(0.7)), StrokeKind::Inside);
    if card.paths > 1 {
        let count = format!("×{}", card.paths);
        space.max.x = painter
            .text(space.right_center(), Align2::RIGHT_CENTER, count, theme::SMALL, theme::SHARED)
            .left();
    }
    let text = truncated(painter, &card.title, theme::BODY, theme::TEXT, space.width() - 2.0);
    painter.galley(space.left_center() - vec2(0.0, text.size().y / 2.0), text, theme::TEXT);
    if let Some(path) = card.path.filter(|_| response.clicked()) {
        cx.request(Request::Select(path));
    }
    response.on_hover_ui(|ui| _ = ui.label(described()));
}
