//! The particles that are alive: how each was born, and so where each is.

use std::collections::VecDeque;
use std::f32::consts::{PI, TAU};
use std::ops::{Add, Mul, Sub};

use fastrand::Rng;
use pleach_graph::Particle;
use pleach_math::glam::{Mat3A, Vec3A};
use pleach_math::{DVec3, Mat3, Quat, Transform, Vec3, Vec4};

use super::Emitter;
use super::trail::Trail;

/// The births of a run of particles. It is only a cache: each follows from the particle's number.
#[derive(Default)]
pub(super) struct LiveParticles {
    births: VecDeque<Birth>,
    /// The number of the first.
    first: u64,
    /// Births from this number on were placed by where the emitter was in a frame, not in a step.
    unsettled: u64,
}

/// In the world's space for a trail, and otherwise in the node's.
#[derive(Clone, Copy)]
struct Birth {
    origin: DVec3,
    velocity: Vec3,
    /// One over the lifetime.
    ageing: f32,
}

impl LiveParticles {
    pub(super) fn clear(&mut self) {
        self.births.clear();
    }

    /// Forgets those that have died and adds those that have been born.
    pub(super) fn update(
        &mut self,
        emitter: &Emitter,
        now: f64,
        trail: Option<&Trail>,
        here: &Transform,
    ) {
        let mut alive = emitter.alive(now);
        let mut unsettled = u64::MAX;
        if let Some(trail) = trail {
            let Some((earliest, latest)) = trail.times() else { return self.clear() };
            alive.start = alive.start.max(emitter.born_before(earliest)).min(alive.end);
            unsettled = emitter.born_before(latest).saturating_sub(1);
        }
        let kept_end = alive.end.min(std::mem::replace(&mut self.unsettled, unsettled));
        self.births.truncate(kept_end.saturating_sub(self.first) as usize);
        let dead = alive.start.checked_sub(self.first).unwrap_or(u64::MAX);
        self.births.drain(..dead.min(self.births.len() as u64) as usize);
        self.first = alive.start;

        let aim = Mat3::from_quat(Quat::from_rotation_arc(
            Vec3::Z,
            emitter.velocity.normalize_or(Vec3::Z),
        ));
        let unborn = alive.start + self.births.len() as u64..alive.end;
        self.births.extend(unborn.map(|number| {
            let birth = Birth::new(emitter, aim, number);
            trail.map_or(birth, |trail| {
                birth.transformed(&trail.at(emitter.birth_time(number), now, here))
            })
        }));
    }

    /// Lists the particles, in the space of a node whose world transform is `here`.
    pub(super) fn write(
        &self,
        emitter: &Emitter,
        now: f64,
        here: &Transform,
        particles: &mut Vec<Particle>,
    ) {
        particles.clear();
        let Some(inverse) = here.inverse() else { return };
        let to_node = Mat3A::from(inverse.linear);
        let oldest = now - emitter.birth_time(self.first);
        let interval = emitter.rate.recip();
        let half_gravity = Vec3A::from(emitter.gravity) / 2.0;
        particles.reserve(self.births.len());
        self.births.iter().zip(0u32..).for_each(|(birth, younger)| {
            let age = (oldest - f64::from(younger) * interval).max(0.0) as f32;
            let life = age * birth.ageing;
            if life <= 1.0 {
                let flight = (Vec3A::from(birth.velocity) + half_gravity * age) * age;
                particles.push(Particle {
                    position: (to_node * ((birth.origin - here.translation).as_vec3a() + flight))
                        .into(),
                    size: over_life::<_, f32>(&emitter.sizes, life),
                    color: over_life::<_, Vec4>(&emitter.colors, life).into(),
                });
            }
        });
    }
}

impl Birth {
    /// `aim` turns +Z to the emitter's velocity.
    fn new(emitter: &Emitter, aim: Mat3, number: u64) -> Self {
        // Hashed, so that neighbouring seeds and numbers have nothing in common.
        let stream = Rng::with_seed(emitter.seed).u64(..);
        let mut rng = Rng::with_seed(Rng::with_seed(stream ^ number).u64(..));
        let [speed, life] = [(); 2].map(|()| 1.0 - emitter.variation * rng.f32());
        let direction = aim * within_cone(&mut rng, emitter.spread.radians() as f32);
        let origin = match emitter.radius {
            0.0 => Vec3::ZERO,
            radius => within_cone(&mut rng, PI) * radius * rng.f32().cbrt(),
        };
        Self {
            origin: origin.into(),
            velocity: direction * emitter.velocity.length() * speed,
            ageing: (emitter.lifetime as f32 * life).recip(),
        }
    }

    fn transformed(self, place: &Transform) -> Self {
        Self { origin: place.point(self.origin), velocity: place.linear * self.velocity, ..self }
    }
}

/// A direction within an angle of +Z, all being equally likely.
fn within_cone(rng: &mut Rng, angle: f32) -> Vec3 {
    let drop = 2.0 * (angle.abs().min(PI) / 2.0).sin().powi(2) * rng.f32();
    let (sin, cos) = (TAU * rng.f32()).sin_cos();
    let out = (drop * (2.0 - drop)).sqrt();
    Vec3::new(out * cos, out * sin, 1.0 - drop)
}

/// The mix of evenly spaced stops at a share of a life.
#[inline(always)]
fn over_life<Stop: Copy + Into<T>, T>(stops: &[Stop], life: f32) -> T
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>,
{
    let last = stops.len() - 1;
    let place = life * last as u32 as f32;
    let index = place as u32;
    let [from, to]: [T; 2] = [index, index + 1].map(|index| stops[last.min(index as usize)].into());
    from + (to - from) * (place - index as f32)
}
