//! A node's list of transforms, as one.

use pleach_graph::Local;
use pleach_math::{DMat4, DVec3, Transform};

use crate::Cause;
use crate::job::Job;
use crate::xml::{self, Element};

/// The last that is listed applies first.
pub(super) fn local(node: &Element, job: &mut Job) -> Result<Local, Cause> {
    let mut product = DMat4::IDENTITY;
    for step in &node.children {
        product *= match &*step.kind() {
            "matrix" => matrix(step)?,
            "translate" => DMat4::from_translation(numbers(step)?.into()),
            "scale" => DMat4::from_scale(numbers(step)?.into()),
            "rotate" => {
                let [x, y, z, degrees] = numbers(step)?;
                let turn = |axis| DMat4::from_axis_angle(axis, degrees.to_radians());
                DVec3::new(x, y, z).try_normalize().map_or(DMat4::IDENTITY, turn)
            }
            "lookat" => look_at(numbers(step)?),
            "skew" => {
                job.ignore("a node's <skew>");
                continue;
            }
            _ => continue,
        };
    }
    let transform = Transform::from_matrix(product);
    Ok(transform.to_trs().map_or(Local::Matrix(transform), Local::Trs))
}

/// It is written a row at a time.
pub(super) fn matrix(element: &Element) -> Result<DMat4, Cause> {
    Ok(DMat4::from_cols_array(&numbers(element)?).transpose())
}

fn look_at(numbers: [f64; 9]) -> DMat4 {
    let [eye, target, up] = [0, 3, 6].map(|start| DVec3::from_slice(&numbers[start..]));
    let back = (eye - target).normalize_or(DVec3::Z);
    let right = up.cross(back).normalize_or(back.any_orthonormal_vector());
    DMat4::from_cols(
        right.extend(0.0),
        back.cross(right).extend(0.0),
        back.extend(0.0),
        eye.extend(1.0),
    )
}

fn numbers<const N: usize>(element: &Element) -> Result<[f64; N], Cause> {
    xml::numbers(&element.text).map_err(|cause| element.error(cause))
}
