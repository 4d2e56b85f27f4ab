//! The fields of what a node holds, and of what it does to its children.

use egui::Ui;
use pleach_graph::{
    Billboard, Content, Control, Light, LightKind, Occurrence, Part, ScreenAnchor, Switch,
};
use pleach_math::{Angle, Lens, deg};
use pleach_mesh::Mesh;

use super::primitive::Primitive;
use crate::cache::Cached;
use crate::context::PanelContext;
use crate::editor::edit::Edit;
use crate::editor::lights::{INNER_CONE, OUTER_CONE};
use crate::requests::Request;
use crate::text::{capitalized, counted, title};
use crate::widgets::form::{checkbox, choice, number, pick, row, section, slider, text_row};
use crate::widgets::swatch::swatch;

/// A list of a node's children stops after this many.
const MOST_CHILDREN: usize = 64;

/// The primitive that a mesh was found to be, if any.
pub(super) type Recognised = Cached<Mesh, Option<Primitive>>;

pub(super) fn show(
    ui: &mut Ui,
    cx: &mut PanelContext<'_>,
    at: Occurrence<'_>,
    recognised: &mut Recognised,
) {
    match at.node().content().clone() {
        Content::Empty => {}
        Content::Instances(instances) => section(ui, "Instances", |ui| {
            text_row(ui, "Count", instances.positions.len().to_string());
            show_mesh(ui, &[instances.mesh.clone().into()]);
        }),
        mut content @ Content::Mesh(_) => section(ui, "Mesh", |ui| {
            show_mesh(ui, content.parts());
            let [Part { mesh, .. }] = content.parts_mut() else { return };
            let known = Primitive::may_be(mesh)
                .then(|| *recognised.get(mesh.clone(), || Primitive::of(mesh)));
            match known.flatten().and_then(|primitive| primitive.fields(ui)) {
                Some(Ok(new)) => {
                    *mesh = new;
                    cx.edit(at, Edit::SetContent(content));
                }
                Some(Err(error)) => cx.request(Request::Refuse(error.into())),
                None => {}
            }
        }),
        Content::Particles => section(ui, "Particles", |ui| {
            text_row(ui, "Alive", at.node().particles().len().to_string());
        }),
        Content::Light(mut light) => section(ui, "Light", |ui| {
            if light_fields(ui, &mut light) {
                cx.edit(at, Edit::SetContent(light.into()));
            }
        }),
        Content::Camera(mut lens) => section(ui, "Camera", |ui| {
            if lens_fields(ui, &mut lens) {
                cx.edit(at, Edit::SetContent(lens.into()));
            }
            let mut aspect = at.node().aspect();
            if aspect_fields(ui, &mut aspect) {
                cx.edit(at, Edit::SetAspect(aspect));
            }
            if row(ui, "", |ui| ui.button("Look through it").clicked()) {
                cx.request(Request::LookThrough(at.id()));
            }
        }),
        _ => section(ui, "Content", |ui| text_row(ui, "Kind", at.node().kind())),
    }
    if let Some(mut control) = at.node().control().cloned() {
        let heading = match control {
            Control::Switch(_) => "Switch",
            Control::Lod(_) => "Levels of detail",
            Control::Billboard(_) => "Billboard",
            Control::OnScreen(_) => "On the screen",
        };
        section(ui, heading, |ui| {
            if control_fields(ui, &mut control, at) {
                cx.edit(at, Edit::SetControl(control));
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
    let mut changed = pick(ui, "Type", &mut light.kind, &kinds)
        | row(ui, "Tint", |ui| swatch(ui, "Tint", &mut light.color))
        | number(ui, "Intensity", &mut light.intensity, 0.0..=f32::MAX.into());
    if let LightKind::Spot { inner, outer } = &mut light.kind {
        changed |= angle(ui, "Inner", inner, [Angle::ZERO, *outer]);
        changed |= angle(ui, "Outer", outer, [*inner, deg(90.0)]);
    }
    if matches!(light.kind, LightKind::Point | LightKind::Spot { .. }) {
        let mut is_limited = light.range.is_some();
        changed |= checkbox(ui, "Inverse square", &mut light.inverse_square);
        changed |= checkbox(ui, "Limited range", &mut is_limited);
        light.range = is_limited.then(|| light.range.unwrap_or(10.0));
        if let Some(range) = &mut light.range {
            changed |= number(ui, "Range", range, 0.0..=f64::MAX);
        }
    }
    if light.kind != LightKind::Ambient {
        changed |= checkbox(ui, "Shadows", &mut light.shadows);
    }
    // What a new kind has no use for, and no field for, would be warned of.
    if changed && matches!(light.kind, LightKind::Ambient | LightKind::Directional) {
        *light =
            Light { range: None, inverse_square: false, shadows: light.casts_shadows(), ..*light };
    }
    changed
}

fn lens_fields(ui: &mut Ui, lens: &mut Lens) -> bool {
    let mut is_orthographic = matches!(lens, Lens::Orthographic { .. });
    let kinds = [(false, "Perspective"), (true, "Orthographic")];
    let mut changed = pick(ui, "Projection", &mut is_orthographic, &kinds);
    if changed {
        *lens = if is_orthographic { Lens::orthographic(10.0) } else { Lens::default() };
    }
    changed |= match lens {
        Lens::Perspective { fov, .. } => angle(ui, "Field", fov, [deg(1.0), deg(170.0)]),
        Lens::OffAxis { fov, shift, pixel_aspect, .. } => {
            angle(ui, "Field", fov, [deg(1.0), deg(170.0)])
                | number(ui, "Shift right", &mut shift.x, f64::MIN..=f64::MAX)
                | number(ui, "Shift up", &mut shift.y, f64::MIN..=f64::MAX)
                | number(ui, "Pixel aspect", pixel_aspect, 0.0..=f64::MAX)
        }
        Lens::Orthographic { height, .. } => number(ui, "Height", height, 0.0..=f64::MAX),
        _ => false,
    };
    let (mut near, mut far) = lens.range();
    changed |= number(ui, "Near", &mut near, f64::MIN..=f64::MAX);
    changed |= number(ui, "Far", &mut far, f64::MIN..=f64::INFINITY);
    *lens = lens.with_range(near, far);
    changed
}

fn aspect_fields(ui: &mut Ui, aspect: &mut Option<f64>) -> bool {
    let mut is_fixed = aspect.is_some();
    let is_toggled = checkbox(ui, "Fixed aspect", &mut is_fixed);
    *aspect = is_fixed.then(|| aspect.unwrap_or(16.0 / 9.0));
    is_toggled | aspect.as_mut().is_some_and(|aspect| number(ui, "Aspect", aspect, 0.0..=f64::MAX))
}

fn control_fields(ui: &mut Ui, control: &mut Control, at: Occurrence<'_>) -> bool {
    match control {
        Control::Switch(switch) => switch_fields(ui, switch, at),
        Control::Lod(lod) => lod.thresholds.iter_mut().take(MOST_CHILDREN).enumerate().fold(
            false,
            |changed, (level, size)| {
                changed | number(ui, &format!("Level {level} to"), size, 0.0..=1e6)
            },
        ),
        Control::OnScreen(anchor) => {
            pick(ui, "Anchor", anchor, &ScreenAnchor::ALL.map(|it| (it, capitalized(it.name()))))
        }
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
    let names = || at.children().map(|child| title(child.node()));
    let shown = match *switch {
        Switch::Child(position) => at.children().nth(position).map(|child| title(child.node())),
        Switch::Weights(_) => Some("A blend".into()),
        Switch::Off => None,
    };
    let children = (0..MOST_CHILDREN).map(Switch::Child).zip(names());
    let options = [(Switch::Off, "Nothing".into())].into_iter().chain(children);
    let shown = shown.as_deref().unwrap_or("Nothing");
    let mut changed = row(ui, "Shows", |ui| choice(ui, "Shows", switch, shown, options));
    if let Switch::Weights(weights) = switch {
        for (weight, name) in weights.iter_mut().zip(names()).take(MOST_CHILDREN) {
            changed |= slider(ui, &name, weight, 0.0..=1.0, "");
        }
    }
    changed
}
