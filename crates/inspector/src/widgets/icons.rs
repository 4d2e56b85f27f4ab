//! Small pictures, drawn with lines so that they need no font and are sharp at any scale.

use std::f32::consts::TAU;

use egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2, vec2};
use pleach_graph::{Content, Local, NodeRef};

use crate::widgets::theme;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Icon {
    Group,
    Mesh,
    Light,
    Camera,
    Particles,
    Control,
    Joint,
    Transform,
    Shared,
    Eye,
    ClosedEye,
    Folded,
    Unfolded,
    Play,
    Pause,
    Rewind,
    Cross,
    Plus,
}

impl Icon {
    /// The icon for a node's kind, and its colour.
    pub(crate) fn of(node: NodeRef<'_>) -> (Self, Color32) {
        match (node.content(), node.control(), node.local()) {
            (Content::Mesh(_) | Content::Instances(_), ..) => (Self::Mesh, theme::MESH),
            (Content::Light(_), ..) => (Self::Light, theme::LIGHT),
            (Content::Camera(_), ..) => (Self::Camera, theme::ACCENT),
            (Content::Particles, ..) => (Self::Particles, theme::TEXTURE),
            (_, Some(_), _) => (Self::Control, theme::MATERIAL),
            (.., Local::Joint(_)) => (Self::Joint, theme::ACCENT),
            (.., Local::Translation(_) | Local::Rotation { .. } | Local::Scale(_)) => {
                (Self::Transform, theme::FAINT)
            }
            _ => (Self::Group, theme::FAINT),
        }
    }

    /// Draws it about 12 points across.
    pub(crate) fn paint(self, painter: &Painter, center: Pos2, color: Color32) {
        let stroke = Stroke::new(1.2, color);
        let at = |[x, y]: [f32; 2]| center + vec2(x, y);
        let place = |points: &[[f32; 2]]| points.iter().copied().map(at).collect();
        let line = |points: &[[f32; 2]]| _ = painter.line(place(points), stroke);
        let outline =
            |points: &[[f32; 2]]| _ = painter.add(Shape::closed_line(place(points), stroke));
        let solid = |points: &[[f32; 2]]| {
            painter.add(Shape::convex_polygon(place(points), color, Stroke::NONE));
        };
        let ring = |point, radius| _ = painter.circle_stroke(at(point), radius, stroke);
        let dot = |point, radius| _ = painter.circle_filled(at(point), radius, color);
        let lid = |height: f32| {
            [[-6.0, 0.0], [-3.5, 0.75 * height], [0.0, height], [3.5, 0.75 * height], [6.0, 0.0]]
        };
        match self {
            Self::Group => outline(&[
                [-5.5, -4.5],
                [-1.5, -4.5],
                [0.0, -2.5],
                [5.5, -2.5],
                [5.5, 4.5],
                [-5.5, 4.5],
            ]),
            Self::Mesh => {
                outline(&[
                    [0.0, -5.5],
                    [5.0, -2.8],
                    [5.0, 2.8],
                    [0.0, 5.5],
                    [-5.0, 2.8],
                    [-5.0, -2.8],
                ]);
                line(&[[-5.0, -2.8], [0.0, 0.0], [5.0, -2.8]]);
                line(&[[0.0, 0.0], [0.0, 5.5]]);
            }
            Self::Light => {
                dot([0.0, 0.0], 2.5);
                for ray in (0..8u8).map(|index| Vec2::angled(f32::from(index) * TAU / 8.0)) {
                    line(&[(ray * 4.0).into(), (ray * 6.0).into()]);
                }
            }
            Self::Camera => {
                outline(&[[-5.5, -3.5], [2.0, -3.5], [2.0, 3.5], [-5.5, 3.5]]);
                solid(&[[2.0, 0.0], [6.0, -3.5], [6.0, 3.5]]);
            }
            Self::Particles => {
                [[-3.5, 3.0], [0.0, -3.5], [4.0, 1.5], [0.0, 1.0]]
                    .into_iter()
                    .for_each(|point| dot(point, 1.4));
            }
            Self::Control => outline(&[[0.0, -5.5], [5.5, 0.0], [0.0, 5.5], [-5.5, 0.0]]),
            Self::Joint => {
                ring([-2.0, 2.0], 2.5);
                line(&[[-1.0, -0.5], [1.5, -5.5]]);
                line(&[[0.5, 2.5], [6.0, 3.5]]);
            }
            Self::Transform => {
                line(&[[-1.5, -5.5], [-1.5, 1.5], [5.5, 1.5]]);
                line(&[[-1.5, 1.5], [-5.0, 5.0]]);
            }
            Self::Shared => [-2.3, 2.3].into_iter().for_each(|x| ring([x, 0.0], 3.2)),
            Self::Eye => {
                [-3.8, 3.8].into_iter().for_each(|height| line(&lid(height)));
                dot([0.0, 0.0], 1.8);
            }
            Self::ClosedEye => {
                line(&lid(3.0));
                [-1.0, 0.0, 1.0].into_iter().for_each(|x| line(&[[3.3 * x, 2.5], [4.6 * x, 5.2]]));
            }
            Self::Folded => line(&[[-1.8, -3.6], [1.8, 0.0], [-1.8, 3.6]]),
            Self::Unfolded => line(&[[-3.6, -1.8], [0.0, 1.8], [3.6, -1.8]]),
            Self::Play => solid(&[[-3.5, -5.0], [5.0, 0.0], [-3.5, 5.0]]),
            Self::Pause => [-4.0, 1.0].into_iter().for_each(|x| {
                solid(&[[x, -5.0], [x + 3.0, -5.0], [x + 3.0, 5.0], [x, 5.0]]);
            }),
            Self::Rewind => {
                solid(&[[-3.0, 0.0], [4.5, -5.0], [4.5, 5.0]]);
                line(&[[-4.0, -5.0], [-4.0, 5.0]]);
            }
            Self::Plus => {
                line(&[[-4.5, 0.0], [4.5, 0.0]]);
                line(&[[0.0, -4.5], [0.0, 4.5]]);
            }
            Self::Cross => [-3.5, 3.5].into_iter().for_each(|x| line(&[[x, -3.5], [-x, 3.5]])),
        }
    }
}
