//! The Light menu: the view's exposure and panorama, and the shading that it adds.

use egui::Ui;
use pleach_graph::{Exposure, Lighting, ViewState};
use pleach_math::deg;

use crate::context::PanelContext;
use crate::files::{FileRequest, Purpose};
use crate::requests::Request;
use crate::widgets::form::{checkbox, row, slider};

const WIDTH: f32 = 300.0;
/// The slider's range. It takes in Blender's physical lamps.
const STOPS: f64 = 16.0;

pub(crate) fn items(ui: &mut Ui, cx: &mut PanelContext<'_>, view: &mut ViewState) {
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
    ui.separator();
    panorama_items(ui, cx, view);
}

fn panorama_items(ui: &mut Ui, cx: &mut PanelContext<'_>, view: &mut ViewState) {
    let mut panorama = view.panorama().cloned();
    row(ui, "Panorama", |ui| {
        if ui.button("Open…").clicked() {
            cx.request(Request::File(FileRequest::Choose(Purpose::Panorama)));
            ui.close();
        }
        if panorama.is_some() && ui.button("Use the studio").clicked() {
            panorama = None;
        }
    });
    if let Some(panorama) = &mut panorama {
        checkbox(ui, "Background", &mut panorama.is_background);
        let mut degrees = panorama.rotation.degrees();
        if slider(ui, "Turn", &mut degrees, -180.0..=180.0, "°") {
            panorama.rotation = deg(degrees);
        }
    }
    view.set_panorama(panorama);
}
