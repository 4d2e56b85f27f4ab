//! Channels: the keys of one property of one node.

use std::sync::Arc;

use pleach_math::glam::DVec4;
use pleach_math::{Angle, Color, DQuat, IntoVector, Quat};

use super::{Property, Route};
use crate::KeyFault;

/// The keys of one property of one node, laid out as in glTF. Before the first key and after the
/// last, that key's value holds. The constructors take `(seconds, value)` pairs.
#[derive(Clone, Debug, PartialEq)]
pub struct Channel {
    /// The node.
    pub route: Route,
    /// What is animated, and so what the values mean.
    pub property: Property,
    /// Each key's time in seconds, in order. Two keys at one time make a jump.
    pub times: Arc<[f64]>,
    /// The numbers of each key's value, one key after another.
    pub values: Vec<f64>,
    /// How the value gets from one key to the next.
    pub interpolation: Interpolation,
    /// How time passes from one key to the next.
    pub easing: Easing,
}

/// How a value gets from one key to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Interpolation {
    /// It holds, and jumps at the next key.
    Step,
    /// At a steady rate. A rotation takes the shortest arc.
    #[default]
    Linear,
    /// Along glTF's Hermite spline. Each key has three values: the tangent that arrives, the value
    /// itself and the tangent that leaves. Tangents are in units a second.
    Cubic,
    /// Along a spline whose tangents are worked out from the neighbouring keys. It never overshoots
    /// a key.
    Smooth,
}

/// How time passes from one key to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Easing {
    /// Evenly.
    #[default]
    None,
    /// Starting from rest.
    In,
    /// Coming to rest.
    Out,
    /// From rest to rest.
    InOut,
}

impl Easing {
    /// The share of the way that is covered in a share of the time, both from 0 to 1.
    #[inline]
    pub fn apply(self, t: f64) -> f64 {
        match self {
            Self::None => t,
            Self::In => t * t,
            Self::Out => t * (2.0 - t),
            Self::InOut => t * t * (3.0 - 2.0 * t),
        }
    }
}

impl Channel {
    /// A channel from raw times and numbers.
    pub fn new(
        route: impl Into<Route>,
        property: Property,
        interpolation: Interpolation,
        times: impl Into<Arc<[f64]>>,
        values: Vec<f64>,
    ) -> Self {
        let route = route.into();
        let times = times.into();
        Self { route, property, times, values, interpolation, easing: Easing::None }
    }

    /// Keys on a translation.
    pub fn translation<V: IntoVector<Via>, Via>(
        route: impl Into<Route>,
        keys: impl IntoIterator<Item = (f64, V)>,
    ) -> Self {
        Self::keyed(route, Property::Translation, keys, |offset| offset.into_vector().to_array())
    }

    /// Keys on a rotation, as quaternions.
    pub fn quaternion(
        route: impl Into<Route>,
        keys: impl IntoIterator<Item = (f64, Quat)>,
    ) -> Self {
        Self::keyed(route, Property::Rotation, keys, |rotation| rotation.as_dquat().to_array())
    }

    /// Keys on a rotation, as angles about one axis. From key to key it turns the shorter way.
    pub fn rotation<Via>(
        route: impl Into<Route>,
        axis: impl IntoVector<Via>,
        keys: impl IntoIterator<Item = (f64, Angle)>,
    ) -> Self {
        let axis = axis.into_vector();
        let numbers = |angle: Angle| angle.about(axis).map_or([0.0; 4], |turn| turn.to_array());
        Self::keyed(route, Property::Rotation, keys, numbers)
    }

    /// Keys on a scale: one factor, or three.
    pub fn scale<V: pleach_graph::IntoScale>(
        route: impl Into<Route>,
        keys: impl IntoIterator<Item = (f64, V)>,
    ) -> Self {
        Self::keyed(route, Property::Scale, keys, |scale| scale.into_scale().as_dvec3().to_array())
    }

    /// Keys on the angle of a hinge or a rotation node, which may pass a full turn.
    pub fn angle(route: impl Into<Route>, keys: impl IntoIterator<Item = (f64, Angle)>) -> Self {
        Self::keyed(route, Property::Angle, keys, |angle| [angle.radians()])
    }

    /// Keys on the offset of a slider.
    pub fn offset(route: impl Into<Route>, keys: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self::keyed(route, Property::Offset, keys, |offset| [offset])
    }

    /// Keys on a colour, which mix in linear light.
    pub fn color(route: impl Into<Route>, keys: impl IntoIterator<Item = (f64, Color)>) -> Self {
        Self::keyed(route, Property::Color, keys, |Color { r, g, b, a }| {
            [r, g, b, a].map(f64::from)
        })
    }

    /// Keys on an opacity.
    pub fn opacity(route: impl Into<Route>, keys: impl IntoIterator<Item = (f64, f32)>) -> Self {
        Self::keyed(route, Property::Opacity, keys, |opacity| [opacity.into()])
    }

    /// Keys on which child a switch shows, or `None`.
    pub fn switch<V: Into<Option<usize>>>(
        route: impl Into<Route>,
        keys: impl IntoIterator<Item = (f64, V)>,
    ) -> Self {
        let numbers = |choice: V| [choice.into().map_or(-1.0, |child| child as f64)];
        Self::keyed(route, Property::Switch, keys, numbers).step()
    }

    /// Keys on the weights of a mesh's `N` morph targets.
    pub fn morph_weights<const N: usize>(
        route: impl Into<Route>,
        keys: impl IntoIterator<Item = (f64, [f32; N])>,
    ) -> Self {
        Self::keyed(route, Property::MorphWeights, keys, |weights| weights.map(f64::from))
    }

    /// Makes the value [jump](Interpolation::Step) from key to key.
    #[must_use]
    pub fn step(self) -> Self {
        Self { interpolation: Interpolation::Step, ..self }
    }

    /// Makes the value follow a [smooth curve](Interpolation::Smooth) through the keys.
    #[must_use]
    pub fn smooth(self) -> Self {
        Self { interpolation: Interpolation::Smooth, ..self }
    }

    /// Sets the easing between each key and the next.
    #[must_use]
    pub fn ease(self, easing: Easing) -> Self {
        Self { easing, ..self }
    }

    /// How many numbers make one value.
    #[inline]
    pub fn width(&self) -> usize {
        let counted = || self.values.len() / (self.times.len() * self.values_per_key()).max(1);
        self.property.width().unwrap_or_else(counted)
    }

    #[inline]
    pub(super) fn values_per_key(&self) -> usize {
        if self.interpolation == Interpolation::Cubic { 3 } else { 1 }
    }

    fn keyed<V, const N: usize>(
        route: impl Into<Route>,
        property: Property,
        keys: impl IntoIterator<Item = (f64, V)>,
        numbers: impl Fn(V) -> [f64; N],
    ) -> Self {
        let (times, values): (Vec<f64>, Vec<V>) = keys.into_iter().unzip();
        let values = values.into_iter().flat_map(numbers).collect();
        Self::new(route, property, Interpolation::Linear, times, values)
    }
}

/// Getting a channel ready to be sampled.
impl Channel {
    pub(super) fn prepare(&mut self) -> Result<(), KeyFault> {
        self.check()?;
        if self.property == Property::Rotation && self.interpolation != Interpolation::Cubic {
            self.align_rotations()?;
        }
        if self.interpolation == Interpolation::Smooth {
            self.add_tangents();
        }
        Ok(())
    }

    fn check(&self) -> Result<(), KeyFault> {
        let keys = self.times.len();
        let numbers = self.values.len();
        let stride = self.width() * self.values_per_key();
        if keys == 0 {
            return Err(KeyFault::Empty);
        }
        if numbers == 0 || numbers != keys * stride {
            return Err(KeyFault::Count { keys, numbers });
        }
        let mut before = 0.0;
        for (key, (&time, numbers)) in self.times.iter().zip(self.values.chunks(stride)).enumerate()
        {
            if !(time.is_finite() && time >= 0.0) {
                return Err(KeyFault::Time(key));
            }
            if time < std::mem::replace(&mut before, time) {
                return Err(KeyFault::Order(key));
            }
            if !numbers.iter().all(|number| number.is_finite()) {
                return Err(KeyFault::NotFinite(key));
            }
        }
        Ok(())
    }

    /// Makes each quaternion a unit one, on the same side of the sphere as the one before.
    fn align_rotations(&mut self) -> Result<(), KeyFault> {
        let mut before = DVec4::from(DQuat::IDENTITY);
        for (key, numbers) in self.values.chunks_mut(4).enumerate() {
            let unit =
                DVec4::from_slice(numbers).try_normalize().ok_or(KeyFault::NoRotation(key))?;
            before = if key > 0 && unit.dot(before) < 0.0 { -unit } else { unit };
            before.write_to_slice(numbers);
        }
        Ok(())
    }

    /// Each tangent is the harmonic mean of the slopes on its two sides, or flat at a peak, which
    /// keeps the curve between its keys. At the ends it is flat, so that a loop has no kink.
    fn add_tangents(&mut self) {
        let width = self.width();
        let keys = self.times.len();
        let slope = |key: usize, lane: usize| {
            let rise = self.values[(key + 1) * width + lane] - self.values[key * width + lane];
            Some(rise / (self.times[key + 1] - self.times[key])).filter(|slope| slope.is_finite())
        };
        let tangent = |key: usize, lane: usize| {
            let sides =
                (key > 0 && key + 1 < keys).then(|| slope(key - 1, lane).zip(slope(key, lane)));
            match sides.flatten() {
                Some((before, after)) if before * after > 0.0 => 2.0 / (1.0 / before + 1.0 / after),
                _ => 0.0,
            }
        };
        let with_tangents = self.values.chunks(width).enumerate().flat_map(|(key, value)| {
            let tangents = (0..width).map(move |lane| tangent(key, lane));
            tangents.clone().chain(value.iter().copied()).chain(tangents)
        });
        self.values = with_tangents.collect();
        self.interpolation = Interpolation::Cubic;
    }
}
