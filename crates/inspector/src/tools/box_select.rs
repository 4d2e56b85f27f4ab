//! Selecting by dragging a box.

use egui::{CursorIcon, Event, Painter, PointerButton, Pos2, Rect, Shape, Stroke};
use pleach_math::DVec2;
use pleach_query::Coverage;

use crate::context::PanelContext;
use crate::requests::Request;
use crate::route::is_covered;
use crate::widgets::theme;

#[derive(Default)]
pub(crate) struct BoxSelect {
    /// Whether the next drag in the picture is a box.
    pub(crate) is_armed: bool,
    start: Option<Pos2>,
}

impl BoxSelect {
    pub(super) fn show(&mut self, painter: &Painter, area: Rect, cx: &mut PanelContext<'_>) {
        if !self.is_armed {
            return;
        }
        let context = painter.ctx();
        let is_clear = |at| area.contains(at) && !is_covered(context, painter.layer_id(), at);
        // A whole drag may come between two slow pictures, so it goes by the events.
        for event in context.input(|input| input.events.clone()) {
            let Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers } =
                event
            else {
                continue;
            };
            if pressed {
                self.start = is_clear(pos).then_some(pos);
            } else if let Some(start) = self.start {
                let corners = [start, pos].map(|at| at - area.min);
                cx.request(Request::SelectBox {
                    corners: corners.map(|at| DVec2::new(at.x.into(), at.y.into())),
                    coverage: coverage(start, pos),
                    adds: modifiers.shift || modifiers.command,
                });
                return *self = Self::default();
            }
        }

        let Some(pointer) = context.pointer_latest_pos() else { return };
        if is_clear(pointer) {
            context.set_cursor_icon(CursorIcon::Crosshair);
        }
        if let Some(start) = self.start {
            paint(painter, Rect::from_two_pos(start, pointer), coverage(start, pointer));
        }
    }
}

/// As in CAD programs, a box that is dragged to the left takes all that it touches.
fn coverage(start: Pos2, end: Pos2) -> Coverage {
    if end.x < start.x { Coverage::Partial } else { Coverage::Whole }
}

fn paint(painter: &Painter, rect: Rect, coverage: Coverage) {
    let is_whole = coverage == Coverage::Whole;
    let stroke = Stroke::new(1.0, if is_whole { theme::ACCENT } else { theme::MESH });
    let start = rect.left_top();
    let rim = vec![start, rect.right_top(), rect.right_bottom(), rect.left_bottom(), start];
    painter.rect_filled(rect, 0.0, stroke.color.gamma_multiply(0.12));
    if is_whole {
        painter.line(rim, stroke);
    } else {
        painter.extend(Shape::dashed_line(&rim, stroke, 5.0, 4.0));
    }
}
