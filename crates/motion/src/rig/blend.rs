//! The weighted mean of the values that clips give one property of one node.

use pleach_graph::Scene;
use pleach_math::Quat;

use super::library::Slot;
use super::rest::RestReader;
use crate::clip::{Slerp, Span, Value, unit_rotation};
use crate::{Channel, Property};

#[derive(Default)]
pub(super) struct Blend {
    weight: f64,
    /// The mean so far of a rotation. Most channels are rotations, and a node keeps them in `f32`,
    /// where they mix several times as fast.
    rotation: Quat,
    /// The mean so far of anything else.
    value: Value,
}

impl Blend {
    /// Mixes in a channel's value. `sample` and `slerp` are working space.
    #[inline]
    pub(super) fn add(
        &mut self,
        channel: &Channel,
        span: Span,
        weight: f64,
        sample: &mut Value,
        slerp: &mut Slerp,
    ) {
        let is_first = self.weight == 0.0;
        self.weight += weight;
        let share = weight / self.weight;
        if channel.property == Property::Rotation {
            let rotation = channel.sample_arc(span, slerp).unwrap_or_else(|| {
                channel.sample(span, sample);
                unit_rotation(sample).as_quat()
            });
            self.rotation =
                if is_first { rotation } else { self.rotation.slerp(rotation, share as f32) };
        } else if is_first {
            channel.sample(span, &mut self.value);
        } else {
            channel.sample(span, sample);
            channel.property.mix(&mut self.value, sample, share);
        }
    }

    /// Makes up any weight that is missing from the rest pose, writes the result, and starts again.
    #[inline]
    pub(super) fn show(&mut self, scene: &mut Scene, slot: Slot, reader: &mut RestReader) {
        if self.weight == 0.0 {
            return;
        }
        let missing = 1.0 - std::mem::take(&mut self.weight);
        // The weights of a cross-fade add up to 1 only to rounding.
        let rest = if missing > 1e-12 { reader.read(scene, slot) } else { None };
        let Ok(mut node) = scene.animate(slot.node, slot.property.field()) else { return };
        if slot.property == Property::Rotation {
            if let Some(rest) = rest {
                self.rotation = self.rotation.slerp(unit_rotation(&rest).as_quat(), missing as f32);
            }
            _ = node.set_quaternion(self.rotation.normalize());
        } else {
            if let Some(rest) = rest {
                slot.property.mix(&mut self.value, &rest, missing);
            }
            slot.property.write(&mut node, &self.value);
        }
    }
}
