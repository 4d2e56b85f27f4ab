//! A local transform as the one or two translation-rotation-scale nodes that glTF needs for it.

use pleach_graph::{Joint, JointKind, Local};
use pleach_math::{DMat3, DQuat, DVec3, Transform, Trs};

/// The outer node's transform, and the inner one's if one cannot do. An animated node keeps what
/// its keys move apart from what they do not.
pub(super) fn split(local: &Local, is_animated: bool) -> (Trs, Option<Trs>) {
    match *local {
        Local::Trs(trs) => (trs, None),
        Local::Translation(translation) => (shift(translation), None),
        Local::Rotation { angle, axis } => (turn(axis, angle.radians()), None),
        Local::Scale(scale) => (Trs { scale, ..Trs::IDENTITY }, None),
        Local::Pivoted { trs, pivot } if is_animated => {
            (Trs { translation: trs.translation + pivot, ..trs }, Some(shift(-pivot)))
        }
        Local::Pivoted { trs, .. } => {
            (Trs { translation: local.to_transform().translation, ..trs }, None)
        }
        Local::Joint(ref joint) => match local.to_transform().to_trs() {
            Some(trs) if !is_animated => (trs, None),
            _ => (joint.rest, Some(travel(joint, joint.value))),
        },
        Local::Matrix(matrix) => matrix.to_trs().map_or_else(|| factor(matrix), |trs| (trs, None)),
    }
}

/// What a joint adds to its rest transform when it is asked for a value.
pub(super) fn travel(joint: &Joint, value: f64) -> Trs {
    let value = joint.limits.as_ref().map_or(value, |it| value.clamp(*it.start(), *it.end()));
    match joint.kind {
        JointKind::Hinge => turn(joint.axis, value),
        JointKind::Slider => shift(joint.axis * value),
    }
}

pub(super) fn turn(axis: DVec3, radians: f64) -> Trs {
    Trs { rotation: DQuat::from_axis_angle(axis, radians).as_quat(), ..Trs::IDENTITY }
}

fn shift(translation: DVec3) -> Trs {
    Trs { translation, ..Trs::IDENTITY }
}

/// Shear is a turn, a scale and another turn: the singular value decomposition. Jacobi's method
/// finds the inner turn, by turning pairs of columns until all are at right angles.
fn factor(matrix: Transform) -> (Trs, Option<Trs>) {
    const SWEEPS: usize = 12;
    let mut upright = matrix.linear.as_dmat3();
    let mut spin = DQuat::IDENTITY;
    for axis in (0..3).cycle().take(3 * SWEEPS) {
        let a = upright.col((axis + 1) % 3);
        let b = upright.col((axis + 2) % 3);
        let angle = 0.5 * (2.0 * a.dot(b) / (a.length_squared() - b.length_squared())).atan();
        if angle.is_finite() {
            let step = DQuat::from_axis_angle(DVec3::AXES[axis], angle);
            (upright, spin) = (upright * DMat3::from_quat(step), spin * step);
        }
    }
    // What rounding leaves of a flattened axis points anywhere, and must not set the frame.
    let columns = [0, 1, 2].map(|axis| upright.col(axis));
    let noise = 1e-9 * columns.map(DVec3::length).into_iter().fold(0.0, f64::max);
    let [x, y, z] = columns.map(|column| column * f64::from(column.length() > noise));
    let outer = Transform { linear: DMat3::from_cols(x, y, z).as_mat3(), ..matrix };
    (outer.decompose(), Some(Trs { rotation: spin.inverse().as_quat(), ..Trs::IDENTITY }))
}
