//! The fields of a node's transform, which differ with its kind.

use egui::Ui;
use pleach_graph::{Local, Occurrence};
use pleach_math::glam::EulerRot;
use pleach_math::{DQuat, DVec3, Quat, Transform, Trs, Vec3, deg};

use super::joint;
use crate::context::PanelContext;
use crate::editor::edit::Edit;
use crate::widgets::form::{fixed_vector, slider, speed_for, text_row, vector};

/// About X first, then Y, then Z, all of the parent's space.
const ORDER: EulerRot = EulerRot::XYZEx;

pub(super) fn show_local(ui: &mut Ui, cx: &mut PanelContext<'_>, at: Occurrence<'_>) {
    let mut local = at.node().local();
    let changed = match &mut local {
        Local::Trs(trs) => trs_fields(ui, trs),
        Local::Pivoted { trs, pivot } => trs_fields(ui, trs) | length(ui, "Pivot", pivot),
        Local::Translation(offset) => length(ui, "Position", offset),
        Local::Scale(factors) => scale(ui, factors),
        Local::Rotation { angle, axis } => {
            let mut degrees = angle.degrees();
            let changed = slider(ui, "Angle", &mut degrees, -360.0..=360.0, "°");
            *angle = if changed { deg(degrees) } else { *angle };
            vector(ui, "Axis", axis, 0.01, "") | changed
        }
        Local::Joint(joint) => joint::fields(ui, joint),
        Local::Matrix(matrix) => matrix_fields(ui, matrix),
    };
    if changed && local != at.node().local() {
        cx.edit(at, Edit::SetTransform(local));
    }
}

pub(super) fn show_world(ui: &mut Ui, at: Occurrence<'_>) {
    let world = at.world();
    let Trs { translation, rotation, scale } = world.decompose();
    fixed_vector(ui, "Position", translation, "");
    fixed_vector(ui, "Rotation", degrees(rotation), "°");
    fixed_vector(ui, "Scale", scale.as_dvec3(), "");
    if world.to_trs().is_none() {
        text_row(ui, "", "It is sheared or flattened too");
    }
}

pub(super) fn trs_fields(ui: &mut Ui, trs: &mut Trs) -> bool {
    length(ui, "Position", &mut trs.translation)
        | euler_angles(ui, &mut trs.rotation)
        | scale(ui, &mut trs.scale)
}

fn length(ui: &mut Ui, label: &str, offset: &mut DVec3) -> bool {
    vector(ui, label, offset, speed_for(offset.length().max(1.0)), "")
}

fn scale(ui: &mut Ui, factors: &mut Vec3) -> bool {
    let mut wide = factors.as_dvec3();
    let changed = vector(ui, "Scale", &mut wide, speed_for(factors.abs().max_element().into()), "");
    *factors = wide.as_vec3();
    changed
}

fn degrees(rotation: Quat) -> DVec3 {
    let radians = DVec3::from(rotation.as_dquat().normalize().to_euler(ORDER));
    radians.map(|angle| (angle.to_degrees() * 1e3).round() / 1e3)
}

/// Many sets of angles make one rotation, so the user's own are kept for as long as they are right.
fn euler_angles(ui: &mut Ui, rotation: &mut Quat) -> bool {
    let id = ui.scope_id().with("angles");
    let kept = ui.data(|data| data.get_temp::<(Quat, DVec3)>(id));
    let kept = kept.filter(|(made, _)| made.abs_diff_eq(*rotation, 1e-6));
    let mut angles = kept.map_or_else(|| degrees(*rotation), |(_, angles)| angles);
    let changed = vector(ui, "Rotation", &mut angles, 0.5, "°");
    if changed {
        let [x, y, z] = angles.map(f64::to_radians).into();
        *rotation = DQuat::from_euler(ORDER, x, y, z).as_quat();
        ui.data_mut(|data| data.insert_temp(id, (*rotation, angles)));
    }
    changed
}

fn matrix_fields(ui: &mut Ui, matrix: &mut Transform) -> bool {
    let mut changed = length(ui, "Position", &mut matrix.translation);
    for (index, label) in ["X axis", "Y axis", "Z axis"].into_iter().enumerate() {
        let mut column = matrix.linear.col(index).as_dvec3();
        changed |= length(ui, label, &mut column);
        *matrix.linear.col_mut(index) = column.as_vec3();
    }
    changed
}
