//! An emitter's rules.

use std::ops::Range;

use pleach_graph::{Attachment, Field, NodeId, Scene};
use pleach_math::{Angle, Color, Vec3, deg};

use crate::BadNumber;
use crate::attached::restore_on_undo;
use crate::error::{finite, not_negative, positive, require};

/// The attachment that gives off particles, which are drawn in one call. Each particle's flight is
/// a formula of its number and its age, so any time costs the same to show.
///
/// ```
/// use pleach_graph::{Node, Scene};
/// use pleach_math::{Color, deg};
/// use pleach_motion::{Emitter, Motion, NodeMotion};
///
/// let spray = Emitter::new(500.0, 2.0)
///     .velocity([0.0, 6.0, 0.0])
///     .spread(deg(10.0))
///     .gravity([0.0, -9.8, 0.0])
///     .colors([Color::WHITE, Color::CYAN.with_alpha(0.0)]);
/// let mut scene = Scene::new();
/// let fountain = scene.add(scene.root(), Node::emitter(spray))?;
///
/// Motion::new().advance_to(&mut scene, 3600.001)?;
/// assert_eq!(scene.node(fountain)?.particles().len(), 1000);
/// # Ok::<(), pleach_motion::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Emitter {
    /// Particles a second.
    pub rate: f64,
    /// The most seconds that a particle lives.
    pub lifetime: f64,
    /// The velocity at birth, in the node's space.
    pub velocity: Vec3,
    /// The most that a particle's direction differs from the velocity's. Half a turn is every way.
    pub spread: Angle,
    /// The share, from 0 to 1, by which a particle's speed and lifetime may each fall short.
    pub variation: f32,
    /// The radius of the ball that particles are born in.
    pub radius: f32,
    /// The acceleration: in the world's space for a trail, and otherwise in the node's.
    pub gravity: Vec3,
    /// Colours at even intervals from birth to death.
    pub colors: Vec<Color>,
    /// Sizes at even intervals from birth to death.
    pub sizes: Vec<f32>,
    /// The time of the first birth. If it is negative, there are particles already at time zero.
    pub start: f64,
    /// The time when births stop, if they do.
    pub stop: Option<f64>,
    /// Whether particles stay behind in the world when the node moves, instead of moving with it.
    pub trails: bool,
    /// What the random numbers come from.
    pub seed: u64,
}

impl Attachment for Emitter {
    /// Undoing the step that added it puts back what the node showed.
    fn on_replaced(scene: &mut Scene, node: NodeId, _old: Option<&Self>) {
        restore_on_undo(scene, node, Field::Content);
    }
}

impl Emitter {
    /// The most particles that one emitter has at a time.
    pub const MAX_PARTICLES: usize = 1 << 24;

    /// Gives off `rate` white particles a second, which rise and fade over `lifetime` seconds.
    pub fn new(rate: f64, lifetime: f64) -> Self {
        Self {
            rate,
            lifetime,
            velocity: Vec3::Y,
            spread: deg(15.0),
            variation: 0.0,
            radius: 0.0,
            gravity: Vec3::ZERO,
            colors: vec![Color::WHITE, Color::WHITE.with_alpha(0.0)],
            sizes: vec![0.1],
            start: 0.0,
            stop: None,
            trails: false,
            seed: 0,
        }
    }

    /// Sets the velocity at birth.
    #[must_use]
    pub fn velocity(self, velocity: impl Into<Vec3>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }

    /// Sets the most that a particle's direction differs from the velocity's.
    #[must_use]
    pub fn spread(self, spread: Angle) -> Self {
        Self { spread, ..self }
    }

    /// Sets the share by which a particle's speed and lifetime may each fall short.
    #[must_use]
    pub fn variation(self, variation: f32) -> Self {
        Self { variation, ..self }
    }

    /// Sets the radius of the ball that particles are born in.
    #[must_use]
    pub fn radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// Sets the acceleration.
    #[must_use]
    pub fn gravity(self, gravity: impl Into<Vec3>) -> Self {
        Self { gravity: gravity.into(), ..self }
    }

    /// Sets the colours from birth to death.
    #[must_use]
    pub fn colors(self, colors: impl Into<Vec<Color>>) -> Self {
        Self { colors: colors.into(), ..self }
    }

    /// Sets the sizes from birth to death.
    #[must_use]
    pub fn sizes(self, sizes: impl Into<Vec<f32>>) -> Self {
        Self { sizes: sizes.into(), ..self }
    }

    /// Sets the time of the first birth.
    #[must_use]
    pub fn start(self, seconds: f64) -> Self {
        Self { start: seconds, ..self }
    }

    /// Sets the time when births stop. Soon after the start, it makes a burst.
    #[must_use]
    pub fn stop(self, seconds: f64) -> Self {
        Self { stop: Some(seconds), ..self }
    }

    /// Leaves particles behind in the world, as a comet leaves its tail. The node's first path
    /// draws the trail, from time zero or from when the node is added.
    #[must_use]
    pub fn trail(self) -> Self {
        Self { trails: true, ..self }
    }

    /// Sets what the random numbers come from.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Finds the first setting that is out of range.
    pub fn check(&self) -> Result<(), BadNumber> {
        let variation = f64::from(self.variation);
        not_negative("emitter's rate", self.rate)?;
        positive("particles' lifetime", self.lifetime)?;
        finite("particles' speed", self.velocity.length().into())?;
        finite("emitter's spread", self.spread.radians())?;
        require("emitter's variation", variation, "from 0 to 1", (0.0..=1.0).contains(&variation))?;
        not_negative("emitter's radius", self.radius.into())?;
        finite("emitter's gravity", self.gravity.length().into())?;
        positive("number of the emitter's colours", self.colors.len() as f64)?;
        positive("number of the emitter's sizes", self.sizes.len() as f64)?;
        for component in self.colors.iter().flat_map(|&Color { r, g, b, a }| [r, g, b, a]) {
            finite("particles' colour", component.into())?;
        }
        for &size in &self.sizes {
            not_negative("particles' size", size.into())?;
        }
        finite("emitter's start", self.start)?;
        finite("emitter's stop", self.stop.unwrap_or(0.0))?;
        let most = self.most_particles();
        require("number of particles", most, "at most 2^24", most <= Self::MAX_PARTICLES as f64)
            .map(drop)
    }

    /// About how many particles it has when it has the most.
    pub fn most_particles(&self) -> f64 {
        self.rate * self.lifetime.min(self.end() - self.start).max(0.0)
    }

    pub(super) fn birth_time(&self, number: u64) -> f64 {
        self.start + number as f64 / self.rate
    }

    /// How many particles are born by a time, if births never stop.
    pub(super) fn born_by(&self, seconds: f64) -> u64 {
        if self.rate == 0.0 { 0 } else { ((seconds - self.start) * self.rate + 1.0) as u64 }
    }

    /// How many are born before a time.
    pub(super) fn born_before(&self, seconds: f64) -> u64 {
        ((seconds - self.start) * self.rate).ceil() as u64
    }

    /// The numbers of the particles that may be alive at a time.
    pub(super) fn alive(&self, now: f64) -> Range<u64> {
        let end = self.born_by(now).min(self.born_before(self.end()));
        // At absurd times, rounding could make the range far longer than the rules allow.
        let first =
            self.born_by(now - self.lifetime).max(end.saturating_sub(Self::MAX_PARTICLES as u64));
        first.min(end)..end
    }

    /// Whether there is no particle at a time, and will be none after it.
    pub(super) fn is_spent(&self, now: f64) -> bool {
        self.rate == 0.0 || now >= self.end() + self.lifetime
    }

    fn end(&self) -> f64 {
        self.stop.unwrap_or(f64::INFINITY)
    }
}
