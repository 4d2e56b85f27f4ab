//! A cube that turns with the view. A click on a face, an edge or a corner looks from there.

use egui::{Align2, Painter, Pos2, Rect, Role, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, vec2};
use pleach_math::{DQuat, DVec3, rad};
use pleach_viewer::Frame;

use crate::context::PanelContext;
use crate::projector::Projector;
use crate::widgets::theme;

/// Half of a side, and half of the room that it turns in, in points.
const HALF_SIDE: f32 = 24.0;
const HALF_ROOM: f32 = 46.0;
/// How far from a face's middle its edges begin, where its rim is at 1.
const MIDDLE: f64 = 0.6;
/// In a world with Y up.
const FACES: [(DVec3, &str); 6] = [
    (DVec3::Z, "Front"),
    (DVec3::NEG_Z, "Back"),
    (DVec3::X, "Right"),
    (DVec3::NEG_X, "Left"),
    (DVec3::Y, "Top"),
    (DVec3::NEG_Y, "Bottom"),
];

#[derive(Default)]
pub(crate) struct ViewCube {
    pub(crate) is_hidden: bool,
    /// As it was last drawn.
    drawn: Option<Cube>,
}

/// The cube from -1 to 1, seen with no perspective.
#[derive(Clone, Copy)]
struct Cube {
    center: Pos2,
    to_camera: DQuat,
}

impl ViewCube {
    pub(super) fn is_at(&self, pointer: Pos2) -> bool {
        self.drawn.is_some_and(|cube| cube.direction_at(pointer).is_some())
    }

    /// The part of the picture's area that is to the left of the cube.
    pub(crate) fn room_beside(&self, area: Rect) -> Rect {
        self.drawn.map_or(area, |cube| area.with_max_x(cube.center.x - HALF_ROOM))
    }

    pub(super) fn withdraw(&mut self) {
        self.drawn = None;
    }

    pub(super) fn show(
        &mut self,
        ui: &Ui,
        projector: &Projector,
        cx: &PanelContext<'_>,
        frame: &mut Frame,
    ) {
        let area = projector.area;
        if self.is_hidden || area.size().min_elem() < 5.0 * HALF_ROOM {
            return self.withdraw();
        }
        let upright = DQuat::from_rotation_arc(DVec3::Y, cx.view.up().into());
        let center = area.right_bottom() - Vec2::splat(HALF_ROOM);
        let cube = Cube { center, to_camera: projector.camera.rotation.inverse() * upright };
        self.drawn = Some(cube);

        let room = Rect::from_center_size(center, Vec2::splat(2.0 * HALF_ROOM));
        let response = ui.interact(room, ui.scope_id().with("view cube"), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, "Turn the view"));
        let direction = |pointer: Option<Pos2>| cube.direction_at(pointer?);
        if let Some(way) = direction(response.interact_pointer_pos()).filter(|_| response.clicked())
        {
            // A zero that is negative would turn the top view round.
            let azimuth = rad(way.x.atan2(way.z + 0.0));
            frame.camera_mut().turn_to((azimuth, rad(way.normalize().y.asin())));
            ui.ctx().request_repaint();
        }
        cube.paint(&ui.painter_at(area), direction(response.hover_pos()));
    }
}

impl Cube {
    fn project(self, point: DVec3) -> Pos2 {
        let seen = (self.to_camera * point).as_vec3();
        self.center + vec2(seen.x, -seen.y) * HALF_SIDE
    }

    /// Each face that shows, with the cosine of how far it is turned away.
    fn faces(self) -> impl Iterator<Item = (DVec3, &'static str, f64)> {
        let all = FACES.map(|(normal, name)| (normal, name, (self.to_camera * normal).z));
        all.into_iter().filter(|&(.., facing)| facing > 1e-3)
    }

    /// From the middle to the face, edge or corner that is under the pointer, in whole numbers.
    fn direction_at(self, pointer: Pos2) -> Option<DVec3> {
        let offset = (pointer - self.center) / HALF_SIDE;
        let from_camera = self.to_camera.inverse();
        let origin = from_camera * DVec3::new(offset.x.into(), (-offset.y).into(), 0.0);
        let mut crossings = self.faces().map(|(normal, _, facing)| {
            origin + from_camera * DVec3::Z * (1.0 - origin.dot(normal)) / facing
        });
        let point = crossings.find(|point| point.abs().max_element() <= 1.0 + 1e-9)?;
        Some(point.map(|along| if along.abs() > MIDDLE { along.signum() } else { 0.0 }))
    }

    fn paint(self, painter: &Painter, hovered: Option<DVec3>) {
        for (normal, name, facing) in self.faces() {
            let fill = theme::CONTROL.lerp_to_gamma(theme::FAINT, 0.1 + 0.4 * facing as f32);
            let rim = Stroke::new(1.0, theme::FAINT);
            let corners = self.patch(normal, |_| [-1.0, 1.0]);
            painter.add(Shape::convex_polygon(corners.clone(), fill, Stroke::NONE));
            // The mitres of one stroke would stick out of a face that is seen nearly edge on.
            for side in 0..4 {
                painter.line_segment([corners[side], corners[(side + 1) % 4]], rim);
            }
            if let Some(way) = hovered.filter(|way| way.dot(normal) > 0.0) {
                let span = |axis: DVec3| match way.dot(axis) {
                    0.0 => [-MIDDLE, MIDDLE],
                    side => [side * MIDDLE, side],
                };
                let patch = self.patch(normal, span);
                painter.add(Shape::convex_polygon(patch, theme::SELECTED, Stroke::NONE));
            }
            // A name would spill over a face that is turned too far.
            let color =
                egui::Color32::WHITE.gamma_multiply((5.0 * facing as f32 - 1.8).clamp(0.0, 1.0));
            painter.text(self.project(normal), Align2::CENTER_CENTER, name, theme::SMALL, color);
        }
    }

    /// A rectangle of a face, from what it spans along each of the face's two axes.
    fn patch(self, normal: DVec3, span: impl Fn(DVec3) -> [f64; 2]) -> Vec<Pos2> {
        let u = DVec3::new(normal.y, normal.z, normal.x);
        let v = u.cross(normal);
        let [left, right] = span(u);
        let [low, high] = span(v);
        let corners = [[left, low], [right, low], [right, high], [left, high]];
        corners.map(|[x, y]| self.project(normal + u * x + v * y)).into()
    }
}
