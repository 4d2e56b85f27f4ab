//! The fields of a hinge or a slider.

use std::f64::consts::PI;

use egui::Ui;
use pleach_graph::{Joint, JointKind};
use pleach_math::DVec3;

use super::transform::trs_fields;
use crate::widgets::form::{checkbox, number, row, slider, vector};

/// A file may give a limit on one side only, and the other is then as large as a number can be.
const ENDLESS: f64 = 1e9;

/// How a kind of joint's number is shown.
struct Units {
    label: &'static str,
    suffix: &'static str,
    factor: f64,
    /// How far a slider goes each way with no limit, and where new limits start.
    reach: f64,
    first_limit: f64,
}

fn units(kind: JointKind) -> Units {
    match kind {
        JointKind::Hinge => Units {
            label: "Angle",
            suffix: "°",
            factor: 180.0 / PI,
            reach: PI,
            first_limit: PI / 2.0,
        },
        JointKind::Slider => {
            Units { label: "Offset", suffix: "", factor: 1.0, reach: 10.0, first_limit: 1.0 }
        }
    }
}

pub(crate) fn value_slider(ui: &mut Ui, label: &str, joint: &mut Joint) -> bool {
    let Units { suffix, factor, reach, .. } = units(joint.kind);
    let limits = joint.limits.clone().unwrap_or(-reach..=reach);
    let (mut low, mut high) = limits.into_inner();
    if low < -ENDLESS {
        low = high.min(0.0) - reach;
    }
    if high > ENDLESS {
        high = low.max(0.0) + reach;
    }
    let mut shown = joint.value * factor;
    let changed = slider(ui, label, &mut shown, low * factor..=high * factor, suffix);
    if changed {
        joint.value = shown / factor;
    }
    changed
}

pub(super) fn fields(ui: &mut Ui, joint: &mut Joint) -> bool {
    value_slider(ui, units(joint.kind).label, joint)
        | limit_fields(ui, joint)
        | axis_fields(ui, joint)
        | trs_fields(ui, &mut joint.rest)
}

/// The axis is kept as a unit vector, which cannot be typed one number at a time without passing
/// through others, so the usual ones have buttons.
fn axis_fields(ui: &mut Ui, joint: &mut Joint) -> bool {
    let before = joint.axis;
    row(ui, "Along", |ui| {
        for (axis, name) in DVec3::AXES.into_iter().zip(["X", "Y", "Z"]) {
            ui.selectable_value(&mut joint.axis, axis, name);
        }
    });
    vector(ui, "Axis", &mut joint.axis, 0.01, "");
    joint.axis != before
}

fn limit_fields(ui: &mut Ui, joint: &mut Joint) -> bool {
    let Units { factor, first_limit, .. } = units(joint.kind);
    let mut is_limited = joint.limits.is_some();
    let mut changed = checkbox(ui, "Limited", &mut is_limited);
    if changed {
        joint.limits =
            is_limited.then_some(joint.value.min(-first_limit)..=joint.value.max(first_limit));
    }
    if let Some(limits) = &mut joint.limits {
        let [mut low, mut high] = [limits.start(), limits.end()].map(|end| end * factor);
        if number(ui, "Lower limit", &mut low, f64::MIN..=high) {
            *limits = (low / factor).min(*limits.end())..=*limits.end();
            changed = true;
        }
        if number(ui, "Upper limit", &mut high, low..=f64::MAX) {
            *limits = *limits.start()..=(high / factor).max(*limits.start());
            changed = true;
        }
    }
    changed
}
