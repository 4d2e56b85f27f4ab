//! The robot's panel: a slider for each joint, the frames of its links, and which of them touch.

use std::collections::HashSet;

use egui::{Align2, Color32, Painter, ScrollArea, Stroke, Ui, vec2};
use pleach_graph::{Content, Highlight, HistoryMark, Local, PathId, PathRef, Revision, View};
use pleach_math::{Color, DVec3};
use pleach_motion::Robot;
use pleach_viewer::Frame;

use crate::cache::{Cached, Structure};
use crate::context::PanelContext;
use crate::editor::edit::Edit;
use crate::projector::Projector;
use crate::properties::joint::value_slider;
use crate::requests::Request;
use crate::text::{short_name, title};
use crate::widgets::form::text_row;
use crate::widgets::theme;

/// The length of a frame's axes, and how near to one the pointer has it named, in points.
const AXIS_LENGTH: f64 = 34.0;
const NAMING_REACH: f32 = 24.0;
/// More frames than this would hide the robots, and more pairs the sliders.
const MOST_FRAMES: usize = 1000;
const MOST_PAIRS: usize = 4;
const COLLISION_SHAPES: Color = Color::linear(1.0, 0.55, 0.05);

#[derive(Default)]
pub(super) struct Joints {
    shows_frames: bool,
    ignores_touches: bool,
    /// The paths that have joints below them.
    holders: Cached<Structure, HashSet<PathId>>,
    /// Names and limits change with the history.
    robot: Cached<(Structure, HistoryMark, PathId), Option<Listing>>,
    highlights: Cached<(Revision, PathId, bool), Vec<Highlight>>,
    touching: Vec<[PathId; 2]>,
}

/// What the panel needs of one robot.
struct Listing {
    top: PathId,
    robot: Robot,
    frames: Vec<PathId>,
    collision_shapes: Vec<PathId>,
}

impl Joints {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>) {
        let view = cx.view;
        let top = self.top(view, cx.selection.map(|at| at.id()));
        let Some(listing) = Listing::cached(&mut self.robot, view, top) else {
            ui.weak("The scene has no hinges or sliders with names.");
            return;
        };
        let joints = listing.robot.joints();
        let list = ScrollArea::vertical().max_height(360.0).min_scrolled_height(360.0);
        list.show_rows(ui, ui.spacing().interact_size.y, joints.len(), |ui, rows| {
            for listed in &joints[rows] {
                let Some(path) = view.node(listed.node).ok().and_then(|node| node.first_path())
                else {
                    continue;
                };
                let Local::Joint(mut joint) = path.node().local() else { continue };
                let name = short_name(&listed.name);
                if ui.push_id(listed.node, |ui| value_slider(ui, &name, &mut joint)).inner {
                    cx.request(Request::Edit(path.id(), Edit::SetTransform(Local::Joint(joint))));
                }
            }
        });

        ui.horizontal_wrapped(|ui| {
            ui.checkbox(&mut self.shows_frames, "Link frames");
            if let Some(first) = listing.collision_shapes.first() {
                let mut are_shown = view.occurrence(*first).is_ok_and(|at| at.is_visible());
                if ui.checkbox(&mut are_shown, "Collision shapes").changed() {
                    cx.request(Request::Edit(listing.top, Edit::ShowCollisionShapes(are_shown)));
                }
            }
            let mut marks_touches = !self.ignores_touches;
            ui.checkbox(&mut marks_touches, "Mark links that touch");
            self.ignores_touches = !marks_touches;
        });
        for pair in self.touching.iter().take(MOST_PAIRS) {
            let [a, b] =
                pair.map(|link| view.path(link).map(|it| title(it.node())).unwrap_or_default());
            ui.colored_label(theme::WARNING, format!("{a} touches {b}"));
        }
        if let more @ 1.. = self.touching.len().saturating_sub(MOST_PAIRS) {
            text_row(ui, "", format!("and {more} more"));
        }
    }

    /// Red for the links that touch, and amber for any collision shapes that show.
    pub(super) fn highlights(&mut self, view: View<'_>, frame: &mut Frame) -> &[Highlight] {
        let top = self.top(view, frame.selection());
        let listing = Listing::cached(&mut self.robot, view, top);
        self.highlights.get((view.revision(), top, self.ignores_touches), || {
            self.touching.clear();
            let Some(listing) = listing else { return Vec::new() };
            if !self.ignores_touches {
                self.touching = frame.queries_mut().self_collisions(view, top).unwrap_or_default();
            }
            let shapes = listing.collision_shapes.iter();
            let shapes = shapes.map(|&path| Highlight::subtree(path, COLLISION_SHAPES));
            let links = self.touching.iter().flatten().filter_map(|&link| view.path(link).ok());
            let red = links.flat_map(PathRef::link_paths);
            shapes.chain(red.map(|path| Highlight::content(path.id(), Color::RED))).collect()
        })
    }

    pub(super) fn show_frames(
        &mut self,
        painter: &Painter,
        projector: &Projector,
        cx: &PanelContext<'_>,
    ) {
        let top = self.top(cx.view, cx.selection.map(|at| at.id()));
        let listing = Listing::cached(&mut self.robot, cx.view, top).filter(|_| self.shows_frames);
        let frames = listing.iter().flat_map(|listing| &listing.frames);
        let pointer = painter.ctx().pointer_hover_pos();
        let mut nearest = None;
        let mut reach = NAMING_REACH;
        for at in frames.filter_map(|&path| cx.view.occurrence(path).ok()) {
            let world = at.world();
            let origin = world.translation;
            let Some(place) = projector.project(origin) else { continue };
            for (axis, color) in DVec3::AXES.into_iter().zip(theme::AXES) {
                let arm = world.vector(axis).normalize_or_zero() * AXIS_LENGTH;
                let ends = [origin, origin + arm * projector.point_size(origin)];
                projector.line(painter, ends, Stroke::new(4.0, theme::SHADE));
                projector.line(painter, ends, Stroke::new(2.0, color));
            }
            if let Some(distance) = pointer.map(|at| at.distance(place)).filter(|&it| it < reach) {
                reach = distance;
                nearest = Some((place, at));
            }
        }
        if let Some((place, at)) = nearest {
            let place = place + vec2(8.0, -8.0);
            painter.text(place, Align2::LEFT_BOTTOM, title(at.node()), theme::BODY, Color32::WHITE);
        }
    }

    /// The top of the robot that the selection is in: the link that its first joint is on. With no
    /// selection in any robot, it is the root.
    fn top(&mut self, view: View<'_>, selection: Option<PathId>) -> PathId {
        let holders = self.holders.get(Structure::of(&view), || {
            let mut holders = HashSet::new();
            for joint in view.paths().filter(|&path| is_joint(path)) {
                joint.ancestry().skip(1).all(|above| holders.insert(above.id()));
            }
            holders
        });
        let line =
            || selection.into_iter().flat_map(|path| view.path(path)).flat_map(PathRef::ancestry);
        let base = line().filter(|&path| is_joint(path)).last().and_then(PathRef::parent);
        let top = base.or_else(|| line().find(|path| holders.contains(&path.id())));
        top.map_or(view.root_path(), PathRef::id)
    }
}

impl Listing {
    fn cached<'a>(
        cache: &'a mut Cached<(Structure, HistoryMark, PathId), Option<Self>>,
        view: View<'_>,
        top: PathId,
    ) -> Option<&'a Self> {
        let key = (Structure::of(&view), view.history_mark(), top);
        cache.get(key, || Self::new(view.path(top).ok()?, view)).as_ref()
    }

    fn new(top: PathRef<'_>, view: View<'_>) -> Option<Self> {
        let robot = Robot::new(&view, top.node().id()).ok().filter(|it| !it.joints().is_empty())?;
        let is_shapes = |path: &PathRef<'_>| path.node().is_collision_shapes();
        // A tool's frame is a link with a name and nothing else.
        let is_bare = |path: PathRef<'_>| {
            let node = path.node();
            node.name().is_some()
                && *node.content() == Content::Empty
                && node.children().next().is_none()
        };
        let has_frame = |path: &PathRef<'_>| {
            let is_link = is_bare(*path) || path.children().any(|child| is_shapes(&child));
            is_joint(*path) || (is_link && !is_shapes(path))
        };
        Some(Self {
            top: top.id(),
            robot,
            frames: top.subtree().filter(has_frame).map(PathRef::id).take(MOST_FRAMES).collect(),
            collision_shapes: top.subtree().filter(is_shapes).map(PathRef::id).collect(),
        })
    }
}

fn is_joint(path: PathRef<'_>) -> bool {
    matches!(path.node().local(), Local::Joint(_))
}
