//! Particle buffers. The rules that move particles are not the graph's business.

use pleach_math::{Aabb, Color, Vec3};

use crate::Invalid;

/// A square that faces the camera. It shows its node's inherited texture, or else a soft dot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Particle {
    /// Its centre, in the node's space.
    pub position: Vec3,
    /// Its side, in the node's units.
    pub size: f32,
    /// Its colour and alpha.
    pub color: Color,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Particles {
    pub(crate) list: Vec<Particle>,
    pub(crate) bounds: Aabb,
}

impl Particles {
    /// Replaces the particles, unless a new one is not finite.
    pub(crate) fn set(&mut self, particles: &[Particle]) -> Result<(), Invalid> {
        let (mut min, mut max, mut finite) = (Vec3::INFINITY, Vec3::NEG_INFINITY, true);
        for Particle { position, size, color } in particles {
            let reach = size.abs() * std::f32::consts::FRAC_1_SQRT_2;
            (min, max) = (min.min(position - reach), max.max(position + reach));
            finite &= position.extend(*size).is_finite() & color.is_finite();
        }
        Invalid::unless_finite("particle", finite)?;
        particles.clone_into(&mut self.list);
        self.bounds = Aabb { min: min.into(), max: max.into() };
        Ok(())
    }
}
