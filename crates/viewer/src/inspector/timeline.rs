//! The bar that runs, scrubs and speeds the clock, and chooses a clip.

use egui::{Slider, SliderClamping, Ui, vec2};
use pleach_graph::NodeId;
use pleach_motion::Rig;

use super::desk::{Desk, Request, short_name};
use super::form::{choice, field, from_right, icon_button};
use super::icons::Icon;
use crate::Clock;

/// With no clip, the slider spans this many seconds, doubled as often as it takes to hold the time.
const SHORTEST_SPAN: f64 = 30.0;

#[derive(Default)]
pub(super) struct Timeline {
    /// The stretch of the clock's time that the slider spans, while it is dragged.
    dragged_span: Option<[f64; 2]>,
}

impl Timeline {
    pub(super) fn show(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, clock: &mut Clock) {
        let rig = rig(desk);
        let playing = rig.and_then(|(_, rig)| playing(rig, clock.seconds()));
        ui.horizontal_centered(|ui| {
            let (icon, name) =
                if clock.is_paused() { (Icon::Play, "Animate") } else { (Icon::Pause, "Pause") };
            if icon_button(ui, icon, name).clicked() {
                clock.set_paused(!clock.is_paused());
            }
            if icon_button(ui, Icon::Rewind, "Back to the start").clicked() {
                clock.seek(0.0);
            }
            if let Some(rig) = rig {
                ui.allocate_ui(vec2(130.0, 20.0), |ui| choose_clip(ui, desk, rig, playing));
            }
            from_right(ui, |ui| {
                let (mut speed, mut seconds) = (clock.speed(), clock.seconds());
                let field_of_speed =
                    ui.add_sized([50.0, 20.0], field(&mut speed, 0.01).suffix("×"));
                if field_of_speed.accessible_name("Speed").on_hover_text("Speed").changed() {
                    clock.set_speed(speed);
                }
                let time =
                    field(&mut seconds, 0.02).custom_formatter(|time, _| format!("{time:.2}"));
                if ui.add_sized([72.0, 20.0], time.suffix(" s")).accessible_name("Time").changed() {
                    clock.seek(seconds);
                }
                let lap =
                    rig.zip(playing).and_then(|((_, rig), clip)| lap(rig, clip, clock.seconds()));
                self.scrub(ui, clock, lap);
            });
        });
    }

    fn scrub(&mut self, ui: &mut Ui, clock: &mut Clock, lap: Option<[f64; 2]>) {
        let mut seconds = clock.seconds();
        let doublings = (seconds.abs() / SHORTEST_SPAN).log2().ceil().max(0.0);
        let reach = SHORTEST_SPAN * doublings.exp2();
        let whole = [if seconds < 0.0 { -reach } else { 0.0 }, reach];
        let [start, end] = self.dragged_span.or(lap).unwrap_or(whole);
        ui.spacing_mut().slider_width = (ui.available_width() - 4.0).max(10.0);
        let slider = Slider::new(&mut seconds, start..=end).clamping(SliderClamping::Edits);
        let slider = ui.add(slider.smart_aim(false).show_value(false)).accessible_name("Scrub");
        self.dragged_span = slider.dragged().then_some([start, end]);
        if slider.changed() || slider.drag_started() {
            clock.set_paused(true);
            clock.seek(seconds);
        }
    }
}

/// The rig that the selection is in, or else any that is attached.
fn rig<'a>(desk: &Desk<'a>) -> Option<(NodeId, &'a Rig)> {
    let mut above = desk.selection.into_iter().flat_map(|at| at.ancestry());
    let scene = desk.view.scene();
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

/// When a looping clip's present time round began and will end.
fn lap(rig: &Rig, clip: usize, now: f64) -> Option<[f64; 2]> {
    let (player, duration) = (rig.player(clip)?, rig.clip(clip)?.duration());
    let (start, length) = (now - player.position(now) / player.speed(), duration / player.speed());
    // The very end of one lap is the start of the next.
    let loops =
        player.repeat() == pleach_motion::Repeat::Loop && length.is_finite() && length > 0.0;
    loops.then_some([start + 1e-6 * length, start + (1.0 - 1e-6) * length])
}

fn choose_clip(
    ui: &mut Ui,
    desk: &mut Desk<'_>,
    (node, rig): (NodeId, &Rig),
    mut playing: Option<usize>,
) {
    let name = |index: Option<usize>| match index.and_then(|it| Some((it, rig.clip(it)?.name()))) {
        None => "No clip".into(),
        Some((index, "")) => format!("Clip {index}"),
        Some((_, name)) => short_name(name).into_owned(),
    };
    let clips = [None].into_iter().chain((0..rig.clips().len()).map(Some));
    let shown = name(playing);
    if choice(ui, "Clip", (&mut playing, &shown), clips.map(|clip| (clip, name(clip)))) {
        desk.ask(Request::Play(node, playing));
    }
}
