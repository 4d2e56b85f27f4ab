//! The fields of what a node holds, and of what it does to its children.

use egui::Ui;
use pleach_graph::{Billboard, Content, Control, Light, LightKind, Occurrence, Part, Switch};
use pleach_math::{Angle, Lens, deg};

use crate::inspector::desk::{Desk, Request, counted, title};
use crate::inspector::edit::Edit;
use crate::inspector::form::{choice, number, pick, row, section, slider, text_row, tick};
use crate::inspector::lights::{INNER_CONE, OUTER_CONE};
use crate::inspector::swatch::swatch;

/// A list of a node's children stops after this many.
const MOST_CHILDREN: usize = 64;

pub(super) fn show(ui: &mut Ui, desk: &mut Desk<'_>, at: Occurrence<'_>) {
    match at.node().content().clone() {
        Content::Empty => {}
        content @ Content::Mesh(_) => section(ui, "Mesh", |ui| show_mesh(ui, content.parts())),
        Content::Particles => section(ui, "Particles", |ui| {
            text_row(ui, "Alive", at.node().particles().len().to_string());
        }),
        Content::Light(mut light) => section(ui, "Light", |ui| {
            if light_fields(ui, &mut light) {
                desk.edit(at, Edit::SetContent(light.into()));
            }
        }),
        Content::Camera(mut lens) => section(ui, "Camera", |ui| {
            if lens_fields(ui, &mut lens) {
                desk.edit(at, Edit::SetContent(lens.into()));
            }
            if row(ui, "", |ui| ui.button("Look through it").clicked()) {
                desk.ask(Request::LookThrough(at.id()));
            }
        }),
    }
    if let Some(mut control) = at.node().control().cloned() {
        let heading = match control {
            Control::Switch(_) => "Switch",
            Control::Lod(_) => "Levels of detail",
            Control::Billboard(_) => "Billboard",
        };
        section(ui, heading, |ui| {
            if control_fields(ui, &mut control, at) {
                desk.edit(at, Edit::SetControl(control));
            }
        });
    }
}

fn show_mesh(ui: &mut Ui, parts: &[Part]) {
    let vertices: usize = parts.iter().map(|part| part.mesh.positions().len()).sum();
    let triangles = parts.iter().map(|part| part.mesh.triangle_count()).sum();
    text_row(ui, "Size", format!("{}, {vertices} vertices", counted(triangles, "triangle")));
}

fn angle(ui: &mut Ui, label: &str, angle: &mut Angle, [low, high]: [Angle; 2]) -> bool {
    let mut degrees = angle.degrees();
    let changed = slider(ui, label, &mut degrees, low.degrees()..=high.degrees(), "°");
    if changed {
        // Degrees and back may land a hair outside.
        *angle = pleach_math::rad(degrees.to_radians().clamp(low.radians(), high.radians()));
    }
    changed
}

fn light_fields(ui: &mut Ui, light: &mut Light) -> bool {
    let usual = LightKind::Spot { inner: INNER_CONE, outer: OUTER_CONE };
    let spot = if matches!(light.kind, LightKind::Spot { .. }) { light.kind } else { usual };
    let kinds = [
        (LightKind::Ambient, "Ambient"),
        (LightKind::Directional, "Directional"),
        (LightKind::Point, "Point"),
        (spot, "Spot"),
    ];
    let mut intensity = light.intensity.into();
    let mut changed = pick(ui, "Type", &mut light.kind, &kinds)
        | row(ui, "Tint", |ui| swatch(ui, "Tint", &mut light.color))
        | number(ui, "Intensity", &mut intensity, 0.0..=f32::MAX.into());
    light.intensity = intensity as f32;
    if let LightKind::Spot { inner, outer } = &mut light.kind {
        changed |= angle(ui, "Inner", inner, [Angle::ZERO, *outer]);
        changed |= angle(ui, "Outer", outer, [*inner, deg(90.0)]);
    }
    if matches!(light.kind, LightKind::Point | LightKind::Spot { .. }) {
        let mut is_limited = light.range.is_some();
        changed |= tick(ui, "Inverse square", &mut light.inverse_square);
        changed |= tick(ui, "Limited range", &mut is_limited);
        light.range = is_limited.then(|| light.range.unwrap_or(10.0));
        if let Some(range) = &mut light.range {
            changed |= number(ui, "Range", range, 0.0..=f64::MAX);
        }
    }
    if matches!(light.kind, LightKind::Directional | LightKind::Spot { .. }) {
        changed |= tick(ui, "Shadows", &mut light.shadows);
    }
    changed
}

fn lens_fields(ui: &mut Ui, lens: &mut Lens) -> bool {
    let mut is_flat = matches!(lens, Lens::Orthographic { .. });
    let kinds = [(false, "Perspective"), (true, "Orthographic")];
    let mut changed = pick(ui, "Projection", &mut is_flat, &kinds);
    if changed {
        *lens = if is_flat { Lens::orthographic(10.0) } else { Lens::default() };
    }
    changed |= match lens {
        Lens::Perspective { fov, .. } => angle(ui, "Field", fov, [deg(1.0), deg(170.0)]),
        Lens::Orthographic { height, .. } => number(ui, "Height", height, 0.0..=f64::MAX),
    };
    let (Lens::Perspective { near, far, .. } | Lens::Orthographic { near, far, .. }) = lens;
    changed
        | number(ui, "Near", near, f64::MIN..=f64::MAX)
        | number(ui, "Far", far, f64::MIN..=f64::INFINITY)
}

fn control_fields(ui: &mut Ui, control: &mut Control, at: Occurrence<'_>) -> bool {
    match control {
        Control::Switch(switch) => switch_fields(ui, switch, at),
        Control::Lod(lod) => lod.thresholds.iter_mut().take(MOST_CHILDREN).enumerate().fold(
            false,
            |changed, (level, size)| {
                let mut pixels = f64::from(*size);
                let is_set = number(ui, &format!("Level {level} to"), &mut pixels, 0.0..=1e6);
                *size = pixels as f32;
                changed | is_set
            },
        ),
        Control::Billboard(facing) => {
            let kinds = [
                (Billboard::Screen, "Parallel to the screen"),
                (Billboard::Upright, "Upright"),
                (Billboard::Pixels, "Sized in pixels"),
            ];
            pick(ui, "Facing", facing, &kinds)
        }
    }
}

fn switch_fields(ui: &mut Ui, switch: &mut Switch, at: Occurrence<'_>) -> bool {
    let names = || at.children().map(|child| title(child.node()).into_owned());
    let shown = match *switch {
        Switch::Child(position) => at.children().nth(position).map(|child| title(child.node())),
        Switch::Weights(_) => Some("A blend".into()),
        Switch::Off => None,
    };
    let children = (0..MOST_CHILDREN).map(Switch::Child).zip(names());
    let options = [(Switch::Off, "Nothing".into())].into_iter().chain(children);
    let shown = shown.as_deref().unwrap_or("Nothing");
    let mut changed = row(ui, "Shows", |ui| choice(ui, "Shows", (switch, shown), options));
    if let Switch::Weights(weights) = switch {
        for (weight, name) in weights.iter_mut().zip(names()).take(MOST_CHILDREN) {
            changed |= slider(ui, &name, weight, 0.0..=1.0, "");
        }
    }
    changed
}
