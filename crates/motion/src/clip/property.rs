//! What a channel can animate: reading, mixing and writing each property as plain numbers.

use std::fmt;

use pleach_graph::{Control, Field, Local, NodeMut, NodeRef, Switch};
use pleach_math::glam::DVec4;
use pleach_math::{Color, DQuat, DVec3, rad};
use smallvec::SmallVec;

/// The numbers of one property's value.
pub(crate) type Value = SmallVec<[f64; 4]>;

/// What a channel animates, and the numbers that make one value of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Property {
    /// X, Y and Z.
    Translation,
    /// A quaternion's X, Y, Z and W.
    Rotation,
    /// Factors along X, Y and Z.
    Scale,
    /// Of a hinge or a rotation node, in radians.
    Angle,
    /// Of a slider.
    Offset,
    /// Linear red, green and blue, and alpha.
    Color,
    /// From 0 to 1.
    Opacity,
    /// The position of the child that a switch shows, or -1 for none. It always steps.
    Switch,
    /// One weight for each morph target.
    MorphWeights,
}

impl Property {
    #[inline]
    pub(super) fn width(self) -> Option<usize> {
        match self {
            Self::Angle | Self::Offset | Self::Opacity | Self::Switch => Some(1),
            Self::Translation | Self::Scale => Some(3),
            Self::Rotation | Self::Color => Some(4),
            Self::MorphWeights => None,
        }
    }

    /// The part of a node that it poses.
    #[inline]
    pub(crate) fn field(self) -> Field {
        match self {
            Self::Translation => Field::Translation,
            Self::Rotation => Field::Rotation,
            Self::Scale => Field::Scale,
            Self::Angle | Self::Offset => Field::JointValue,
            Self::Color => Field::Color,
            Self::Opacity => Field::Opacity,
            Self::Switch => Field::Control,
            Self::MorphWeights => Field::MorphWeights,
        }
    }

    /// The value that a node rests at, of its own or by default, unless its kind has none.
    pub(crate) fn read_rest(self, node: NodeRef<'_>) -> Option<Value> {
        let numbers = |numbers: &[f64]| Some(Value::from_slice(numbers));
        let local = node.rest_local();
        let trs = match local {
            Local::Trs(trs) | Local::Pivoted { trs, .. } => Some(trs),
            Local::Matrix(matrix) => matrix.to_trs(),
            _ => None,
        };
        match (self, local) {
            (Self::Translation, Local::Translation(offset)) => numbers(offset.as_ref()),
            (Self::Translation, Local::Matrix(matrix)) => numbers(matrix.translation.as_ref()),
            (Self::Translation, _) => numbers(trs?.translation.as_ref()),
            (Self::Rotation, Local::Rotation { angle, axis }) => {
                numbers(angle.about(axis)?.as_ref())
            }
            (Self::Rotation, _) => numbers(trs?.rotation.as_dquat().as_ref()),
            (Self::Scale, Local::Scale(scale)) => numbers(scale.as_dvec3().as_ref()),
            (Self::Scale, _) => numbers(trs?.scale.as_dvec3().as_ref()),
            (Self::Angle, local) => numbers(&[local.angle()?.radians()]),
            (Self::Offset, local) => numbers(&[local.offset()?]),
            (Self::Color, _) => {
                let Color { r, g, b, a } = own_color(node).unwrap_or(Color::LIGHT_GREY);
                numbers(&[r, g, b, a].map(f64::from))
            }
            (Self::Opacity, _) => numbers(&[node.rest_opacity().map_or(1.0, f64::from)]),
            (Self::Switch, _) => {
                let Some(Control::Switch(switch)) = node.rest_control() else { return None };
                numbers(&[match switch {
                    Switch::Off => -1.0,
                    Switch::Child(child) => *child as f64,
                    Switch::Weights(weights) => (weights.iter().enumerate())
                        .max_by(|a, b| a.1.total_cmp(b.1))
                        .map_or(-1.0, |(heaviest, _)| heaviest as f64),
                }])
            }
            (Self::MorphWeights, _) => {
                Some(node.rest_morph_weights().iter().map(|&it| f64::from(it)).collect())
            }
        }
    }

    /// Whether, at rest, the node takes the value from above.
    pub(crate) fn is_inherited(self, node: NodeRef<'_>) -> bool {
        if self == Self::Color { own_color(node).is_none() } else { self.is_unset(node) }
    }

    /// Whether, at rest, the node leaves the value to its material or to what is above.
    pub(crate) fn is_unset(self, node: NodeRef<'_>) -> bool {
        match self {
            Self::Color => node.rest_color().is_none(),
            Self::Opacity => node.rest_opacity().is_none(),
            _ => false,
        }
    }

    /// Makes the value [unset](Self::is_unset) again.
    pub(crate) fn inherit(self, node: &mut NodeMut<'_>) {
        _ = if self == Self::Color { node.clear_color() } else { node.clear_opacity() };
    }

    /// Sets the value, unless the node has become a kind that has none: targets are weak.
    pub(crate) fn write(self, node: &mut NodeMut<'_>, value: &[f64]) {
        _ = match self {
            Self::Translation => node.set_translation(DVec3::from_slice(value)),
            Self::Rotation => node.set_quaternion(unit_rotation(value).as_quat()),
            Self::Scale => node.set_scale(DVec3::from_slice(value).as_vec3()),
            Self::Angle => node.set_angle(rad(value[0])),
            Self::Offset => node.set_offset(value[0]),
            Self::Color => {
                let color = Color::from(DVec4::from_slice(value).max(DVec4::ZERO).as_vec4());
                node.set_color(color.with_alpha(color.a.min(1.0)))
            }
            Self::Opacity => node.set_opacity(value[0].clamp(0.0, 1.0) as f32),
            Self::Switch if value[0] < 0.0 => node.set_switch(Switch::Off),
            Self::Switch => node.set_switch(Switch::Child(value[0] as usize)),
            Self::MorphWeights => {
                let weights: SmallVec<[f32; 256]> = value.iter().map(|&it| it as f32).collect();
                node.set_morph_weights(&weights)
            }
        };
    }

    /// Takes `value` a share of the way to `other`. It is not for rotations.
    pub(crate) fn mix(self, value: &mut [f64], other: &[f64], share: f64) {
        match self {
            Self::Switch if share < 0.5 => {}
            Self::Switch => value.copy_from_slice(other),
            _ => {
                value.iter_mut().zip(other).for_each(|(own, other)| *own += (other - *own) * share)
            }
        }
    }
}

fn own_color(node: NodeRef<'_>) -> Option<Color> {
    node.rest_color().or(node.appearance().material.as_ref().map(|material| material.diffuse))
}

/// A spline can pass through the zero quaternion.
#[inline]
pub(crate) fn unit_rotation(value: &[f64]) -> DQuat {
    DQuat::from_vec4(DVec4::from_slice(value).normalize_or(DVec4::W))
}

impl fmt::Display for Property {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Translation => "translation",
            Self::Rotation => "rotation",
            Self::Scale => "scale",
            Self::Angle => "angle",
            Self::Offset => "offset",
            Self::Color => "colour",
            Self::Opacity => "opacity",
            Self::Switch => "switch choice",
            Self::MorphWeights => "morph weights",
        })
    }
}
