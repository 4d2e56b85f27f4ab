//! The bar that runs, scrubs and speeds the clock, and chooses a clip.

use std::ops::RangeInclusive;

use egui::{Slider, SliderClamping, Ui, vec2};
use pleach_graph::NodeId;
use pleach_motion::{Player, Rig};
use pleach_viewer::Clock;

use crate::context::PanelContext;
use crate::requests::Request;
use crate::text::short_name;
use crate::widgets::form::{choice, field, from_right, icon_button};
use crate::widgets::icons::Icon;

/// With no clip, the slider spans this many seconds, doubled as often as it takes to hold the time.
const SHORTEST_SPAN: f64 = 30.0;
/// The share of a clip to keep clear of its ends, since the very end of one pass starts the next.
const END_MARGIN: f64 = 1e-9;

#[derive(Default)]
pub(crate) struct Timeline {
    /// The times that the slider spans, while it is dragged.
    dragged_span: Option<RangeInclusive<f64>>,
}

/// What the timeline's time is measured on.
#[derive(Clone, Copy)]
enum Track<'a> {
    Clock,
    Clip { player: &'a Player, duration: f64 },
}

impl Timeline {
    pub(crate) fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>, clock: &mut Clock) {
        let rig = rig(cx);
        let playing = rig.and_then(|(_, rig)| playing(rig, clock.seconds()));
        let track = rig.zip(playing).and_then(|((_, rig), clip)| Track::of_clip(rig, clip));
        let track = track.unwrap_or(Track::Clock);
        ui.horizontal_centered(|ui| {
            let (icon, name) =
                if clock.is_paused() { (Icon::Play, "Animate") } else { (Icon::Pause, "Pause") };
            if icon_button(ui, icon, name).clicked() {
                clock.set_paused(!clock.is_paused());
            }
            if icon_button(ui, Icon::Rewind, "Back to the start").clicked() {
                track.seek(clock, 0.0);
            }
            if let Some((node, rig)) = rig {
                ui.allocate_ui(vec2(130.0, 20.0), |ui| choose_clip(ui, cx, node, rig, playing));
            }
            from_right(ui, |ui| {
                show_speed(ui, clock);
                show_time(ui, clock, track);
                self.scrub(ui, clock, track);
            });
        });
    }

    fn scrub(&mut self, ui: &mut Ui, clock: &mut Clock, track: Track<'_>) {
        let mut seconds = track.time(clock);
        let span = self.dragged_span.take().unwrap_or_else(|| track.span(seconds));
        ui.spacing_mut().slider_width = (ui.available_width() - 4.0).max(10.0);
        let slider = Slider::new(&mut seconds, span.clone()).clamping(SliderClamping::Edits);
        let slider = ui.add(slider.smart_aim(false).show_value(false)).accessible_name("Scrub");
        self.dragged_span = slider.dragged().then_some(span);
        if slider.changed() || slider.drag_started() {
            clock.set_paused(true);
            track.seek(clock, seconds);
        }
    }
}

impl<'a> Track<'a> {
    /// There is none for a clip that the clock does not move.
    fn of_clip(rig: &'a Rig, clip: usize) -> Option<Self> {
        let player = rig.player(clip)?;
        let duration = rig.clip(clip)?.duration();
        (duration > 0.0 && player.speed() != 0.0).then_some(Self::Clip { player, duration })
    }

    fn time(self, clock: &Clock) -> f64 {
        match self {
            Self::Clock => clock.seconds(),
            Self::Clip { player, .. } => player.position(clock.seconds()),
        }
    }

    fn span(self, time: f64) -> RangeInclusive<f64> {
        match self {
            Self::Clock => {
                let doublings = (time.abs() / SHORTEST_SPAN).log2().ceil().max(0.0);
                let reach = SHORTEST_SPAN * doublings.exp2();
                (if time < 0.0 { -reach } else { 0.0 })..=reach
            }
            Self::Clip { duration, .. } => 0.0..=duration,
        }
    }

    /// Moves the clock, and not the player, so that all else that moves keeps in step with a clip.
    fn seek(self, clock: &mut Clock, time: f64) {
        let seconds = match self {
            Self::Clock => Some(time),
            Self::Clip { player, duration } => {
                let position = time.clamp(END_MARGIN * duration, (1.0 - END_MARGIN) * duration);
                player.time_at(position, clock.seconds())
            }
        };
        clock.seek(seconds.unwrap_or(clock.seconds()));
    }
}

fn show_speed(ui: &mut Ui, clock: &mut Clock) {
    let mut speed = clock.speed();
    let field = ui.add_sized([50.0, 20.0], field(&mut speed, 0.01).suffix("×"));
    if field.accessible_name("Speed").on_hover_text("Speed").changed() {
        clock.set_speed(speed);
    }
}

fn show_time(ui: &mut Ui, clock: &mut Clock, track: Track<'_>) {
    let mut seconds = track.time(clock);
    let (width, suffix) = match track {
        Track::Clock => (72.0, " s".into()),
        Track::Clip { duration, .. } => (104.0, format!(" / {duration:.2} s")),
    };
    let time = field(&mut seconds, 0.02).custom_formatter(|time, _| format!("{time:.2}"));
    let time = ui.add_sized([width, 20.0], time.suffix(suffix)).accessible_name("Time");
    if time.on_hover_text(format!("The clock is at {:.2} s", clock.seconds())).changed() {
        track.seek(clock, seconds);
    }
}

/// The rig that the selection is in, or else any that is attached.
fn rig<'a>(cx: &PanelContext<'a>) -> Option<(NodeId, &'a Rig)> {
    let mut above = cx.selection.into_iter().flat_map(|at| at.ancestry());
    let scene = cx.view.scene();
    above.find_map(|path| Some((path.node().id(), path.node().attachment()?))).or_else(|| {
        scene
            .attachments()
            .find(|&(node, _)| scene.node(node).is_ok_and(|node| node.paths().next().is_some()))
    })
}

/// The clip with the most weight.
fn playing(rig: &Rig, now: f64) -> Option<usize> {
    let weights =
        (0..rig.clips().len()).filter_map(|clip| Some((clip, rig.player(clip)?.weight(now))));
    weights
        .filter(|&(_, weight)| weight > 0.0)
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(clip, _)| clip)
}

fn choose_clip(
    ui: &mut Ui,
    cx: &mut PanelContext<'_>,
    node: NodeId,
    rig: &Rig,
    mut playing: Option<usize>,
) {
    let name = |index: Option<usize>| match index.and_then(|it| Some((it, rig.clip(it)?.name()))) {
        None => "No clip".into(),
        Some((index, "")) => format!("Clip {index}"),
        Some((_, name)) => short_name(name),
    };
    let clips = [None].into_iter().chain((0..rig.clips().len()).map(Some));
    let shown = name(playing);
    if choice(ui, "Clip", &mut playing, &shown, clips.map(|clip| (clip, name(clip)))) {
        cx.request(Request::Play(node, playing));
    }
}
