//! Turns a node's instances into a draw list's, so that a renderer needs to know nothing of them.

use pleach_math::glam::Mat3A;
use pleach_math::{Color, Mat4, Vec4};

use crate::{ColorMap, Instance, Instances};

/// Where instances take their colours from, before their node's.
pub(super) struct OwnColors<'a> {
    /// Whether they may show their list of colours.
    pub(super) listed: bool,
    pub(super) map: Option<&'a ColorMap>,
}

/// Appends those that are not skipped. `node` is an instance of their node itself.
pub(super) fn append(
    instances: &Instances,
    node: Instance,
    own: OwnColors,
    list: &mut Vec<Instance>,
) {
    let mapped = own.map.and_then(|map| Some((map, instances.scalar_values(&map.scalar)?)));
    let colors = if own.listed { &instances.colors[..] } else { &[] };
    let alpha = node.color.a;
    match mapped {
        Some((map, values)) => {
            let lookup = map.lookup();
            append_colored(instances, node, list, |index| lookup(values[index]).with_alpha(alpha));
        }
        None => append_colored(instances, node, list, |index| {
            colors.get(index).map_or(node.color, |own| own.with_alpha(own.a * alpha))
        }),
    }
}

#[inline(always)]
fn append_colored(
    instances: &Instances,
    node: Instance,
    list: &mut Vec<Instance>,
    color: impl Fn(usize) -> Color,
) {
    list.reserve(instances.positions.len());
    for index in 0..instances.positions.len() {
        let Some((position, Mat3A { x_axis, y_axis, z_axis })) = instances.placement(index) else {
            continue;
        };
        let [x, y, z, w] = [x_axis, y_axis, z_axis, position].map(|column| column.extend(0.0));
        let own = Mat4::from_cols(x, y, z, w).transpose();
        let rows = node.rows.map(|row| {
            own.x_axis * row.x + own.y_axis * row.y + own.z_axis * row.z + row * Vec4::W
        });
        list.push(Instance { rows, color: color(index) });
    }
}
