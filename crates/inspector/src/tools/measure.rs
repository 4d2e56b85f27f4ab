//! The measuring tool: between points that snap, and of the selection.

use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, StrokeKind, Ui, Vec2, vec2};
use pleach_graph::{PathId, Revision, View};
use pleach_math::{Camera, DVec2, DVec3};
use pleach_query::{Dimensions, Feature, Separation, Snap};
use pleach_viewer::Frame;

use crate::cache::Cached;
use crate::context::PanelContext;
use crate::projector::Projector;
use crate::text::{counted, figures, title};
use crate::widgets::form::{fixed_vector_as, row, text_row};
use crate::widgets::theme;

/// How near to a corner or an edge the pointer has to be, in points.
const SNAP_RADIUS: f64 = 10.0;
/// Two make a distance, and three an angle.
const MOST_POINTS: usize = 3;

#[derive(Default)]
pub(crate) struct Measure {
    /// Whether clicks select as usual, and place no points.
    pub(super) selects: bool,
    /// Each in its path's own space, so that it keeps up with its part.
    points: Vec<Snap>,
    hovered: Cached<(Revision, Camera, DVec2), Option<Snap>>,
    selection: Cached<(Revision, Vec<PathId>), (Dimensions, Option<Separation>)>,
}

impl Measure {
    /// Places a point near a logical pixel of the picture, if there is anything there.
    pub(crate) fn click(&mut self, view: View<'_>, frame: &mut Frame, position: DVec2) {
        let Some(snap) = snap(view, frame, position) else { return };
        if self.points.len() == MOST_POINTS {
            self.points.clear();
        }
        let to_own = view.world(snap.path).ok().and_then(|world| world.inverse());
        self.points.extend(to_own.map(|to_own| snap.transformed(&to_own)));
    }

    /// Says whether there were any points.
    pub(super) fn clear(&mut self) -> bool {
        !std::mem::take(&mut self.points).is_empty()
    }

    pub(super) fn show(&mut self, ui: &mut Ui, cx: &PanelContext<'_>, frame: &mut Frame) {
        row(ui, "A click", |ui| {
            ui.selectable_value(&mut self.selects, false, "Measures");
            ui.selectable_value(&mut self.selects, true, "Selects");
        });
        if cx.view.is_exploded() {
            ui.colored_label(theme::SHARED, "Distances are those of the exploded view.");
        }
        show_points(ui, cx.view, &self.placed(cx.view));
        if cx.selected.is_empty() {
            ui.weak("Select a part for its size, or two for their clearance.");
            return;
        }
        let (dimensions, clearance) = self.of_selection(cx, frame);
        fixed_vector_as(ui, "Sides", dimensions.size, figures);
        text_row(ui, "Area", figures(dimensions.area));
        let volume = figures(dimensions.volume);
        match dimensions.open_meshes {
            0 => text_row(ui, "Volume", volume),
            _ if dimensions.volume == 0.0 => text_row(ui, "Volume", "None: it is not closed"),
            open => text_row(ui, "Volume", format!("{volume}, and {}", counted(open, "open part"))),
        }
        if let Some(Separation { distance, .. }) = clearance {
            text_row(
                ui,
                "Clearance",
                if distance > 0.0 { figures(distance) } else { "They touch".into() },
            );
        }
    }

    pub(super) fn show_over_picture(
        &mut self,
        painter: &Painter,
        projector: &Projector,
        cx: &PanelContext<'_>,
        frame: &mut Frame,
    ) {
        if let (_, Some(clearance)) = self.of_selection(cx, frame) {
            dimension_line(painter, projector, clearance.points, theme::MESH);
        }
        let points = self.placed(cx.view);
        for pair in points.windows(2) {
            dimension_line(painter, projector, [pair[0].point, pair[1].point], theme::SHARED);
        }
        if let Some((degrees, at)) = corner_angle(&points).zip(points.get(1)) {
            let place = projector.project(at.point).map(|at| at - vec2(0.0, 20.0));
            plate(painter, place, format!("{degrees:.2}°"), theme::SHARED);
        }
        points.iter().for_each(|snap| mark(painter, projector, snap, theme::SHARED));

        let is_free = !self.selects && !painter.ctx().input(|input| input.pointer.any_down());
        if let Some(cursor) = frame.input().cursor().filter(|_| is_free) {
            let key = (cx.view.revision(), projector.camera, cursor);
            if let Some(snap) = self.hovered.get(key, || snap(cx.view, frame, cursor)) {
                mark(painter, projector, snap, Color32::WHITE);
            }
        }
    }

    /// The points whose parts are still there, in the world.
    fn placed(&mut self, view: View<'_>) -> Vec<Snap> {
        self.points.retain(|snap| view.path(snap.path).is_ok());
        let in_world = |snap: &Snap| Some(snap.transformed(&view.world(snap.path).ok()?));
        self.points.iter().filter_map(in_world).collect()
    }

    fn of_selection(
        &mut self,
        cx: &PanelContext<'_>,
        frame: &mut Frame,
    ) -> (Dimensions, Option<Separation>) {
        *self.selection.get((cx.view.revision(), cx.selected.clone()), || {
            let queries = frame.queries_mut();
            let clearance = match cx.selected[..] {
                [a, b] => queries.separation(cx.view, a, b).ok().flatten(),
                _ => None,
            };
            (
                queries.dimensions(cx.view, cx.selected.iter().copied()).unwrap_or_default(),
                clearance,
            )
        })
    }
}

fn snap(view: View<'_>, frame: &mut Frame, position: DVec2) -> Option<Snap> {
    let (queries, pick) = frame.aim(position);
    queries.snap(view, pick.filter(&|at| at.is_tangible() && !at.is_ghost()), SNAP_RADIUS)
}

fn show_points(ui: &mut Ui, view: View<'_>, points: &[Snap]) {
    for (snap, label) in points.iter().zip(["From", "To", "Then"]) {
        let kind = match snap.feature {
            Feature::Corner => "A corner",
            Feature::Edge(_) => "An edge",
            Feature::Face(_) => "A face",
        };
        let part = view.path(snap.path).map(|path| title(path.node())).unwrap_or_default();
        text_row(ui, label, format!("{kind} of {part}"));
    }
    match points {
        [] | [_] => _ = ui.weak("Click two points for a distance, or three for an angle."),
        [from, to] => {
            text_row(ui, "Distance", figures(from.point.distance(to.point)));
            fixed_vector_as(ui, "By axis", to.point - from.point, figures);
            if let Some(gap) = from.gap_to(to) {
                text_row(ui, "Square on", figures(gap));
            } else if let Some(angle) = from.angle_to(to) {
                text_row(ui, "Between", format!("{:.2}°", angle.degrees()));
            }
        }
        _ => text_row(
            ui,
            "Angle",
            corner_angle(points).map_or("None".into(), |it| format!("{it:.2}°")),
        ),
    }
}

/// The degrees at the second of three points.
fn corner_angle(points: &[Snap]) -> Option<f64> {
    let [a, b, c] = points else { return None };
    let [back, on] = [a, c].map(|end| (end.point - b.point).try_normalize());
    Some(back?.angle_between(on?).to_degrees())
}

fn dimension_line(
    painter: &Painter,
    projector: &Projector,
    [from, to]: [DVec3; 2],
    color: Color32,
) {
    projector.line(painter, [from, to], Stroke::new(3.5, theme::SHADE));
    projector.line(painter, [from, to], Stroke::new(1.5, color));
    let above = projector.project(from.midpoint(to)).map(|at| at - vec2(0.0, 14.0));
    plate(painter, above, figures(from.distance(to)), color);
}

fn plate(painter: &Painter, place: Option<Pos2>, text: String, color: Color32) {
    let Some(place) = place else { return };
    let galley = painter.layout_no_wrap(text, theme::BODY, color);
    let rect = Align2::CENTER_CENTER.anchor_size(place, galley.size());
    painter.rect_filled(rect.expand2(vec2(5.0, 2.0)), 4.0, Color32::from_black_alpha(190));
    painter.galley(rect.min, galley, color);
}

/// A square for a corner, a dash along an edge, and a ring on a face.
fn mark(painter: &Painter, projector: &Projector, snap: &Snap, color: Color32) {
    let Some(at) = projector.project(snap.point) else { return };
    for stroke in [Stroke::new(3.5, theme::SHADE), Stroke::new(1.5, color)] {
        match snap.feature {
            Feature::Corner => {
                let square = Rect::from_center_size(at, Vec2::splat(10.0));
                painter.rect_stroke(square, 0.0, stroke, StrokeKind::Middle);
            }
            Feature::Edge(way) => {
                let half = way * 14.0 * projector.point_size(snap.point);
                projector.line(painter, [snap.point - half, snap.point + half], stroke);
            }
            Feature::Face(_) => _ = painter.circle_stroke(at, 6.0, stroke),
        }
    }
    painter.circle_filled(at, 2.5, color);
}
