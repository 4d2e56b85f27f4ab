//! Particle buffers. The rules that move particles are not the graph's business.

use pleach_math::{Aabb, Color, Transform, Vec3};

use crate::Invalid;

/// A square that faces the camera. It shows its node's inherited texture, or else a soft dot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Particle {
    /// Its centre, in the node's space.
    pub position: Vec3,
    /// Its side, in the node's units: the longest of them, under a scale that is not uniform.
    pub size: f32,
    /// Its colour and alpha.
    pub color: Color,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Particles {
    pub(crate) list: Vec<Particle>,
    centers: Aabb,
    largest: f32,
}

impl Particles {
    /// Replaces the particles, unless a new one is not finite.
    pub(crate) fn set(&mut self, particles: &[Particle]) -> Result<(), Invalid> {
        let mut min = Vec3::INFINITY;
        let mut max = Vec3::NEG_INFINITY;
        let mut largest = 0.0;
        let mut finite = true;
        for Particle { position, size, color } in particles {
            min = min.min(*position);
            max = max.max(*position);
            largest = size.abs().max(largest);
            finite &= position.extend(*size).is_finite() & color.is_finite();
        }
        Invalid::unless_finite("particle", finite)?;
        particles.clone_into(&mut self.list);
        self.centers = Aabb { min: min.into(), max: max.into() };
        self.largest = largest;
        Ok(())
    }

    /// The factor on their sizes. A transform moves their centres, but cannot squash them.
    pub(crate) fn scale(world: &Transform) -> f32 {
        (0..3).map(|axis| world.linear.col(axis).length()).fold(0.0, f32::max)
    }

    /// The box around them once they are placed, from whichever side they are seen.
    pub(crate) fn bounds(&self, world: &Transform) -> Aabb {
        let side = f64::from(self.largest) * f64::from(Self::scale(world));
        self.centers.transformed(world).grown(side * std::f64::consts::FRAC_1_SQRT_2)
    }
}
