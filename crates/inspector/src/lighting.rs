//! The Light menu: the view's exposure, and the shading that it adds.

use egui::Ui;
use pleach_graph::{Exposure, Lighting, ViewState};
use pleach_math::deg;

use crate::widgets::form::{checkbox, slider};

const WIDTH: f32 = 300.0;
/// The slider's range. It takes in Blender's physical lamps.
const STOPS: f64 = 16.0;

pub(crate) fn items(ui: &mut Ui, view: &mut ViewState) {
    ui.set_width(WIDTH);
    let mut stops = view.exposure_stops();
    let lighting = view.lighting_mut();
    let mut is_automatic = lighting.exposure == Exposure::Automatic;
    if checkbox(ui, "Automatic", &mut is_automatic) {
        lighting.exposure = if is_automatic { Exposure::Automatic } else { Exposure::Stops(stops) };
    }
    if slider(ui, "Exposure", &mut stops, -STOPS..=STOPS, "") {
        lighting.exposure = Exposure::Stops(stops);
    }
    let mut softness = lighting.shadow_softness.degrees();
    if slider(ui, "Soft shadows", &mut softness, 0.0..=Lighting::MAX_SOFTNESS.degrees(), "°") {
        lighting.shadow_softness = deg(softness);
    }
    slider(ui, "Occlusion", &mut lighting.ambient_occlusion, 0.0..=1.0, "");
    slider(ui, "Eye dome", &mut lighting.eye_dome, 0.0..=Lighting::MAX_EYE_DOME.into(), "");
}
