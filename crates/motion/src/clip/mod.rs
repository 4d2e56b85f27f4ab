//! Clips: named sets of keyframed channels, checked once and then shared.

mod channel;
mod property;
mod route;
mod sample;
mod slerp;

use std::sync::Arc;

pub use channel::{Channel, Easing, Interpolation};
use foldhash::HashMap;
pub use property::Property;
pub(crate) use property::{Value, unit_rotation};
pub use route::Route;
pub(crate) use sample::Span;
pub(crate) use slerp::Slerp;

use crate::{Error, Result};

/// An animation: channels of time-stamped keys. It names its targets by [routes](Route), so one
/// clip can drive any number of [rigs](crate::Rig). Clones share their keys.
///
/// ```
/// use pleach_math::deg;
/// use pleach_motion::{Channel, Clip, Route};
///
/// let wave = Clip::new("wave", [
///     Channel::angle("arm/elbow", [(0.0, deg(0.0)), (0.4, deg(70.0)), (0.8, deg(0.0))]).smooth(),
///     Channel::translation(Route::ROOT, [(0.0, [0.0, 0.0, 0.0]), (2.0, [0.0, 1.0, 0.0])]),
/// ])?;
/// assert_eq!(wave.duration(), 2.0);
/// # Ok::<(), pleach_motion::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Clip(Arc<Checked>);

#[derive(Clone, Debug, PartialEq)]
struct Checked {
    name: Arc<str>,
    duration: f64,
    channels: Vec<Channel>,
    metadata: Option<Arc<str>>,
}

impl Clip {
    /// Checks the channels and makes a clip of them. Rotation keys are normalised, and
    /// [smooth](Interpolation::Smooth) channels become [cubic](Interpolation::Cubic).
    pub fn new(
        name: impl Into<Arc<str>>,
        channels: impl IntoIterator<Item = Channel>,
    ) -> Result<Self> {
        let name = name.into();
        let mut channels = Vec::from_iter(channels);
        // Channels that share their times share the search for a key too.
        let mut timelines = HashMap::<Vec<u64>, Arc<[f64]>>::default();
        for (index, channel) in channels.iter_mut().enumerate() {
            channel.prepare().map_err(|fault| Error::Keys {
                clip: name.clone(),
                channel: index,
                property: channel.property,
                route: channel.route.clone(),
                fault,
            })?;
            let bits = channel.times.iter().map(|time| time.to_bits()).collect();
            channel.times = timelines.entry(bits).or_insert_with(|| channel.times.clone()).clone();
        }
        let ends = channels.iter().filter_map(|channel| channel.times.last().copied());
        let duration = ends.fold(0.0, f64::max);
        Ok(Self(Arc::new(Checked { name, duration, channels, metadata: None })))
    }

    /// Keeps JSON that a file held about the clip. Pleach does not use it, and a save writes it back.
    #[must_use]
    pub fn with_metadata(mut self, json: impl Into<Arc<str>>) -> Self {
        Arc::make_mut(&mut self.0).metadata = Some(json.into());
        self
    }

    /// The JSON that was [kept](Self::with_metadata) with it.
    pub fn metadata(&self) -> Option<&str> {
        self.0.metadata.as_deref()
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The time of its last key, in seconds.
    pub fn duration(&self) -> f64 {
        self.0.duration
    }

    /// Its channels.
    pub fn channels(&self) -> &[Channel] {
        &self.0.channels
    }

    /// The numbers of one channel's value at a time, if there is such a channel. A cubic rotation
    /// is not normalised.
    pub fn sample(&self, channel: usize, seconds: f64) -> Option<Vec<f64>> {
        let channel = self.channels().get(channel)?;
        let mut value = Value::new();
        channel.sample(Span::find(&channel.times, seconds), &mut value);
        Some(value.into_vec())
    }

    /// The same clip, with some of its channels again after the others.
    pub(crate) fn with_copies_of(&self, channels: &[usize]) -> Self {
        let mut longer = Checked::clone(&self.0);
        longer.channels.extend(channels.iter().map(|&index| self.channels()[index].clone()));
        Self(Arc::new(longer))
    }

    /// Each channel, with where a time falls among its keys.
    #[inline]
    pub(crate) fn spans(&self, seconds: f64) -> impl Iterator<Item = (&Channel, Span)> {
        let mut times = &[][..];
        let mut span = Span::default();
        self.channels().iter().map(move |channel| {
            if !std::ptr::eq(times, &*channel.times) {
                times = &channel.times;
                span = Span::find(&channel.times, seconds);
            }
            (channel, span)
        })
    }
}

impl From<&Clip> for Clip {
    fn from(clip: &Clip) -> Self {
        clip.clone()
    }
}
