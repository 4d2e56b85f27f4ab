//! Clips as glTF's animations. Keys are copied where glTF has the same curve, and sampled where it
//! does not.

use std::collections::BTreeMap;
use std::f64::consts::FRAC_PI_4;

use bytemuck::cast_slice;
use indexmap::IndexMap;
use pleach_graph::{JointKind, Local, NodeRef, View};
use pleach_math::glam::DVec4;
use pleach_math::{DVec3, Trs};
use pleach_motion::{Channel, Clip, Easing, Interpolation, Property, SceneClips};

use super::document::{Document, representable};
use super::nodes::{NodePair, Tree};
use super::{Binary, Role, placement};
use crate::gltf::index::{Index, Whole};
use crate::gltf::schema::{self, Animation, Keys, Node, Target};

/// A curve is cut into straight steps: so many a second, and within these counts between two keys.
const STEPS_A_SECOND: f64 = 60.0;
const CURVE_STEPS: (f64, f64) = (4.0, 32.0);
/// The most steps between two keys, however many turns they are apart.
const MAX_STEPS: f64 = 4096.0;

/// An animation's samplers, by the position of the node that each moves and the property.
type Samplers = BTreeMap<(usize, &'static str), Keys>;

/// Rigs that share a clip share its animation, so that a viewer that plays one plays them all.
pub(super) fn add_all(view: View<'_>, tree: &Tree, document: &mut Document) {
    let mut animations = IndexMap::new();
    for (_, rig) in view.rigs() {
        for (index, clip) in rig.clips().enumerate() {
            let animation = animations.entry(clip.channels().as_ptr());
            let (_, samplers) = animation.or_insert((clip, Samplers::new()));
            for (channel, &target) in rig.targets(index).into_iter().flatten().enumerate() {
                let Ok(node) = view.node(target) else { continue };
                let Some(track) = Track::new(clip, channel, node) else { continue };
                let mut sampler = None;
                for &pair in node.paths().filter_map(|path| tree.nodes.get(&path.id())) {
                    let (moved, width) = track.target(pair, document);
                    if width > 0 {
                        sampler = sampler.or_else(|| track.sampler(width, &mut document.binary));
                        let key = (moved.position(), track.path);
                        samplers.extend(sampler.clone().map(|keys| (key, keys)));
                    }
                }
            }
        }
    }
    for (clip, samplers) in animations.into_values().filter(|(_, all)| !all.is_empty()) {
        let channel = |(sampler, &(node, path)): (usize, &(usize, &str))| schema::Channel {
            sampler: Whole(sampler),
            target: Target { node: Some(node.into()), path: path.into(), ..Target::default() },
        };
        let animation = Animation {
            name: Some(clip.name().into()),
            channels: samplers.keys().enumerate().map(channel).collect(),
            samplers: samplers.into_values().collect(),
            extras: document.notes.open(clip.metadata()).take("animation").extras,
        };
        document.add(animation);
    }
}

/// A channel on one node.
struct Track<'a> {
    clip: &'a Clip,
    index: usize,
    channel: &'a Channel,
    local: Local,
    /// What glTF calls the property that it moves.
    path: &'static str,
}

impl<'a> Track<'a> {
    /// There is none if glTF cannot animate the property, or the node no longer has it.
    fn new(clip: &'a Clip, index: usize, node: NodeRef<'_>) -> Option<Self> {
        let channel = &clip.channels()[index];
        let local = node.local();
        let (joint, is_ordinary) = match &local {
            Local::Joint(joint) => (Some(joint.kind), false),
            Local::Matrix(matrix) => (None, matrix.to_trs().is_some()),
            other => (None, matches!(other, Local::Trs(_) | Local::Pivoted { .. })),
        };
        let (path, fits) = match channel.property {
            Property::Translation => {
                let is_movable = matches!(local, Local::Translation(_) | Local::Matrix(_));
                ("translation", is_ordinary || is_movable)
            }
            Property::Rotation => {
                ("rotation", is_ordinary || matches!(local, Local::Rotation { .. }))
            }
            Property::Scale => ("scale", is_ordinary || matches!(local, Local::Scale(_))),
            Property::Angle => {
                let is_hinge = joint == Some(JointKind::Hinge);
                ("rotation", is_hinge || matches!(local, Local::Rotation { .. }))
            }
            Property::Offset => ("translation", joint == Some(JointKind::Slider)),
            Property::MorphWeights => ("weights", true),
            Property::Color | Property::Opacity | Property::Switch => return None,
        };
        fits.then_some(Self { clip, index, channel, local, path })
    }

    /// The glTF node that it moves, and how many numbers make a value there.
    fn target(&self, pair: NodePair, document: &mut Document) -> (Index<Node>, usize) {
        match self.channel.property {
            Property::MorphWeights => {
                (pair.inner, document.node(pair.inner).weights.as_ref().map_or(0, Vec::len))
            }
            Property::Angle => (pair.inner, 4),
            Property::Offset => (pair.inner, 3),
            _ => (pair.outer, self.channel.width()),
        }
    }

    fn sampler(&self, width: usize, binary: &mut Binary) -> Option<Keys> {
        let Channel { interpolation, times, values, .. } = self.channel;
        let mut numbers = Vec::new();
        let (times, interpolation) = if self.is_gltf_spline() {
            for (value, part) in values.chunks(self.channel.width()).zip((0..3).cycle()) {
                let value = if part == 1 { self.convert(value) } else { value.to_vec() };
                append(&mut numbers, value, width);
            }
            (times.to_vec(), schema::Interpolation::CubicSpline)
        } else {
            let times = self.sample_times();
            for &time in &times {
                let value = self.clip.sample(self.index, time).unwrap_or_default();
                append(&mut numbers, self.convert(&value), width);
            }
            match interpolation {
                Interpolation::Step => (times, schema::Interpolation::Step),
                _ => (times, schema::Interpolation::Linear),
            }
        };
        let output = match self.path {
            "weights" => binary.floats(Role::Other, &numbers),
            "rotation" => binary.floats(Role::Other, cast_slice::<_, [f32; 4]>(&numbers)),
            _ => binary.floats(Role::Other, cast_slice::<_, [f32; 3]>(&numbers)),
        };
        let input = binary.floats(Role::Times, &rising(&times));
        Some(Keys { input: input?, output: output?, interpolation })
    }

    fn is_gltf_spline(&self) -> bool {
        let Channel { property, interpolation, easing, times, values, .. } = self.channel;
        let is_unit = |key: &[f64]| DVec4::from_slice(&key[4..]).is_normalized();
        (*interpolation, *easing) == (Interpolation::Cubic, Easing::None)
            && times.len() > 1
            && match property {
                Property::Angle | Property::Offset => false,
                Property::Rotation => values.chunks(12).all(is_unit),
                _ => true,
            }
    }

    /// From the channel's value to the glTF node's.
    fn convert(&self, value: &[f64]) -> Vec<f64> {
        let rotation = |trs: Trs| trs.rotation.as_dquat().to_array().into();
        match (self.channel.property, &self.local) {
            (Property::Translation, Local::Pivoted { pivot, .. }) => {
                (DVec3::from_slice(value) + pivot).to_array().into()
            }
            (Property::Rotation, _) => {
                DVec4::from_slice(value).normalize_or(DVec4::W).to_array().into()
            }
            (Property::Angle, Local::Rotation { axis, .. }) => {
                rotation(placement::turn(*axis, value[0]))
            }
            (Property::Angle, Local::Joint(joint)) => rotation(placement::travel(joint, value[0])),
            (Property::Offset, Local::Joint(joint)) => {
                placement::travel(joint, value[0]).translation.to_array().into()
            }
            _ => value.into(),
        }
    }

    /// The keys' times, and between them as many more as straight steps need.
    fn sample_times(&self) -> Vec<f64> {
        let keys = &self.channel.times;
        let mut times = Vec::new();
        for (key, &[from, to]) in keys.array_windows().enumerate() {
            if from == to {
                // A jump, whose first value is reached just before it.
                times.push(from.next_down());
                continue;
            }
            let steps = self.steps(key, to - from);
            times.extend((0..steps).map(|step| from + (to - from) * step as f64 / steps as f64));
        }
        times.extend(keys.last());
        times
    }

    fn steps(&self, key: usize, seconds: f64) -> usize {
        let Channel { property, interpolation, easing, values, .. } = self.channel;
        let ends = match interpolation {
            Interpolation::Step => return 1,
            Interpolation::Cubic => [values[3 * key + 1], values[3 * key + 4]],
            _ => [values[key], values[key + 1]],
        };
        let meets_limit = match (property, &self.local) {
            (Property::Angle | Property::Offset, Local::Joint(joint)) => {
                joint.limits.as_ref().is_some_and(|it| !ends.iter().all(|end| it.contains(end)))
            }
            _ => false,
        };
        let mut steps = 1.0;
        if meets_limit || (*interpolation, *easing) != (Interpolation::Linear, Easing::None) {
            steps = (seconds * STEPS_A_SECOND).clamp(CURVE_STEPS.0, CURVE_STEPS.1);
        }
        if *property == Property::Angle {
            // glTF turns the shorter way, and knows nothing of whole turns.
            steps = steps.max((ends[1] - ends[0]).abs() / FRAC_PI_4);
        }
        steps.ceil().min(MAX_STEPS) as usize
    }
}

/// Morph weights are cut or padded to the mesh's number of targets.
fn append(numbers: &mut Vec<f32>, mut value: Vec<f64>, width: usize) {
    value.resize(width, 0.0);
    numbers.extend(value.into_iter().map(|number| representable(number as f32)));
}

/// glTF's times are `f32`, and no two may be the same.
fn rising(times: &[f64]) -> Vec<f32> {
    let after = |least: &mut f32, &time: &f64| {
        let time = (time as f32).min(1e30).max(*least);
        *least = time.next_up();
        Some(time)
    };
    times.iter().scan(0.0, after).collect()
}
