//! Turns particles into instances of one square, so that a renderer needs to know nothing of them.

use std::sync::{Arc, LazyLock};

use pleach_math::{Color, Mat3, Transform, Vec2, Vec4};
use pleach_mesh::{IntoMesh, Mesh, Plane};

use super::state::Settings;
use crate::content::Particles;
use crate::{Instance, Material, Particle, Pixels, Texture, Wrap};

/// What particles are drawn with, unless they inherit a material or a texture.
pub(super) struct Sprite {
    pub(super) square: Arc<Mesh>,
    pub(super) material: Arc<Material>,
    pub(super) dot: Texture,
}

pub(super) static SPRITE: LazyLock<Sprite> = LazyLock::new(|| {
    let soft = |uv: Vec2| {
        let falloff = (1.0 - (uv * 2.0 - 1.0).length_squared()).max(0.0);
        Color::WHITE.with_alpha(falloff * falloff)
    };
    Sprite {
        square: Arc::new(Plane::new(1.0, 1.0).into_mesh().expect("a unit square is valid")),
        material: Arc::new(Material::unlit(Color::WHITE)),
        dot: Texture::from(Pixels::from_fn(64, 64, soft).expect("64x64 is a size"))
            .wrap(Wrap::Clamp),
    }
});

/// Working space for sorting: depth in the high half of each key and index in the low.
#[derive(Default)]
pub(super) struct ParticleOrder(Vec<u64>);

impl ParticleOrder {
    /// Appends an instance for each particle: from back to front, if the order matters.
    pub(super) fn append(
        &mut self,
        particles: &[Particle],
        world: Transform,
        opacity: f32,
        sorted: bool,
        settings: &Settings,
        instances: &mut Vec<Instance>,
    ) {
        let camera = &settings.camera;
        let origin = (world.translation - camera.position).as_vec3();
        let scale = Particles::scale(&world);
        let screen = (Mat3::from_quat(camera.rotation.as_quat()) * scale).transpose();
        let instance = |particle: &Particle| {
            let center = origin + world.linear * particle.position;
            let row =
                |axis: usize| -> Vec4 { (screen.col(axis) * particle.size).extend(center[axis]) };
            let color = particle.color.with_alpha(particle.color.a * opacity);
            Instance { rows: [row(0), row(1), row(2)], color }
        };
        if !sorted {
            return instances.extend(particles.iter().map(instance));
        }
        let forward = world.linear.transpose() * camera.forward().as_vec3();
        self.0.clear();
        self.0.extend(particles.iter().zip(0..).map(|(particle, index): (_, u64)| {
            u64::from(super::batcher::furthest_first(particle.position.dot(forward))) << 32 | index
        }));
        self.0.sort_unstable();
        instances.extend(self.0.iter().map(|&key| instance(&particles[key as u32 as usize])));
    }
}
