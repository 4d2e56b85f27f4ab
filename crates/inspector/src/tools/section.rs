//! The section tool, which places the first of the root's section planes.

use egui::{Painter, Stroke, Ui};
use pleach_graph::{Local, Revision, View};
use pleach_math::{Aabb, DQuat, DVec3, HalfSpace, Trs};
use pleach_viewer::Frame;

use crate::context::PanelContext;
use crate::editor::edit::Edit;
use crate::gizmo::Subject;
use crate::projector::Projector;
use crate::requests::Request;
use crate::widgets::form::{checkbox, row, slider};
use crate::widgets::theme;

/// All of it is in world space.
#[derive(Default)]
pub(super) struct Section {
    /// Whether the panel has been shown since it was opened.
    has_started: bool,
    /// Where the gizmo is, with its Z along the normal. A plane alone has no middle to turn about.
    pose: Option<Trs>,
    /// The scene's bounds, and the state of the scene that they are of.
    bounds: Option<(Revision, Aabb)>,
    /// The scene as the last pass found it.
    seen: Option<Revision>,
}

impl Section {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>, frame: &Frame) {
        let bounds = self.bounds(cx.view, ui.input(|input| input.pointer.any_down()));
        let old = plane(cx.view);
        let forward = frame.view_state().camera().forward();
        // The half that is nearer to the camera goes.
        let across = |axis: usize| {
            HalfSpace::new(bounds.center(), DVec3::AXES[axis] * forward[axis].signum())
        };

        let mut is_cut = old.is_some() || !self.has_started;
        self.has_started = true;
        checkbox(ui, "Cut", &mut is_cut);
        let mut new = is_cut.then(|| old.unwrap_or_else(|| across(forward.abs().max_position())));
        if let Some(plane) = &mut new {
            row(ui, "Across", |ui| {
                for (axis, name) in ["X", "Y", "Z"].into_iter().enumerate() {
                    if ui.selectable_label(plane.normal[axis].abs() > 0.999_999, name).clicked() {
                        *plane = across(axis);
                        self.pose = None;
                    }
                }
                if ui.button("Flip").clicked() {
                    *plane = plane.flipped();
                }
            });
            show_position(ui, plane, bounds);
        }
        if new != old {
            set_plane(cx, new);
        }
    }

    /// Draws the plane, as large as the scene, and returns it for the gizmo.
    pub(super) fn outline(
        &mut self,
        painter: &Painter,
        projector: &Projector,
        cx: &PanelContext<'_>,
    ) -> Option<Subject> {
        let plane = plane(cx.view)?;
        let (_, bounds) = self.bounds?;
        let pose = self.pose.get_or_insert(Trs { translation: bounds.center(), ..Trs::IDENTITY });
        pose.translation -= plane.normal * plane.distance(pose.translation);
        if !normal_of(pose).abs_diff_eq(plane.normal, 1e-5) {
            let turn = DQuat::from_rotation_arc(normal_of(pose), plane.normal);
            pose.rotation = (turn.as_quat() * pose.rotation).normalize();
        }

        let middle = bounds.center() - plane.normal * plane.distance(bounds.center());
        let [u, v] = [DVec3::X, DVec3::Y].map(|axis| {
            let way = pose.rotation.as_dquat() * axis;
            way * 0.55 * way.abs().dot(bounds.size())
        });
        let corners = [u + v, u - v, -u - v, v - u, u + v].map(|corner| middle + corner);
        for side in corners.windows(2) {
            projector.line(painter, [side[0], side[1]], Stroke::new(1.0, theme::SHARED));
        }
        Some(Subject::plane(cx.view.root_path(), *pose))
    }

    pub(super) fn follow_gizmo(&mut self, moved: Local, cx: &mut PanelContext<'_>) {
        let (Local::Trs(pose), Some(old)) = (moved, plane(cx.view)) else { return };
        // A plane that only slides must not take on the rounding of the gizmo's rotation.
        let is_turned = self.pose.replace(pose).is_none_or(|old| old.rotation != pose.rotation);
        let normal = if is_turned { normal_of(&pose) } else { old.normal };
        set_plane(cx, Some(HalfSpace::new(pose.translation, normal)));
    }

    /// Measuring visits every path, so it waits for the scene and the pointer to rest.
    fn bounds(&mut self, view: View<'_>, is_dragging: bool) -> Aabb {
        let revision = view.revision();
        let is_at_rest = self.seen.replace(revision) == Some(revision) && !is_dragging;
        self.bounds.take_if(|(measured, _)| is_at_rest && *measured != revision);
        let measure = || (revision, view.bounds(view.root_path()).unwrap_or_default());
        self.bounds.get_or_insert_with(measure).1
    }
}

/// The slider runs along the axis that the plane is most nearly across, whichever side is kept.
fn show_position(ui: &mut Ui, plane: &mut HalfSpace, bounds: Aabb) {
    let sign = plane.normal[plane.normal.abs().max_position()].signum();
    let middle = sign * plane.normal.dot(bounds.center());
    let reach = plane.normal.abs().dot(bounds.size()) / 2.0;
    let mut position = -sign * plane.offset;
    if slider(ui, "Plane at", &mut position, middle - reach..=middle + reach, "") {
        plane.offset = -sign * position;
    }
}

fn normal_of(pose: &Trs) -> DVec3 {
    (pose.rotation.as_dquat() * DVec3::Z).normalize()
}

fn plane(view: View<'_>) -> Option<HalfSpace> {
    let root = view.occurrence(view.root_path()).ok()?;
    Some(root.node().appearance().sections.as_ref()?.first()?.transformed(&root.world()))
}

fn set_plane(cx: &mut PanelContext<'_>, plane: Option<HalfSpace>) {
    let Ok(root) = cx.view.occurrence(cx.view.root_path()) else { return };
    let to_root = root.world().inverse().unwrap_or_default();
    let others = root.node().appearance().sections.iter().flat_map(|old| old.iter().skip(1));
    let first = plane.map(|plane| plane.transformed(&to_root));
    let planes = first.into_iter().chain(others.copied()).collect();
    cx.request(Request::Edit(root.id(), Edit::SetSections(planes)));
}
