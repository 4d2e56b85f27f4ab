//! A picture of all that surrounds a scene, which lights it.

mod blur;
mod sphere;

use std::fmt;
use std::sync::{Arc, Weak};

use pleach_math::{Angle, Color, UVec2, Vec2, Vec3};
use sphere::Sphere;

use crate::{Pixels, next_revision};

/// The sharpest level is a power of two wide, within these.
const WIDTHS: (u32, u32) = (512, 4096);

/// Brighter light, and infinity, are taken to be this. Sums of it cannot overflow.
const BRIGHTEST: f32 = 1e12;

/// The light from every direction, as an equirectangular picture. It takes the place of the studio,
/// the headlight and ambient light. Clones share the picture.
///
/// The top row is up. With +Y up, the middle of the picture is along +X, and +Z is to the right of it.
///
/// ```
/// use pleach_draw::Panorama;
/// use pleach_math::{Color, deg};
///
/// let overcast = Panorama::from_fn(64, |at| if at.y < 0.5 { Color::WHITE * 2.0 } else { Color::GREY });
/// let overcast = overcast.rotation(deg(90.0)).as_background();
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Panorama {
    /// How far it is turned about the scene's up axis, counter-clockwise from above.
    pub rotation: Angle,
    /// A factor on its light.
    pub intensity: f32,
    /// Whether it is seen behind the scene, in place of the background colour.
    pub is_background: bool,
    levels: Arc<Levels>,
}

/// A panorama as a surface of one roughness reflects it.
pub struct PanoramaLevel {
    /// Twice as wide as it is high.
    pub size: UVec2,
    /// The top row first, in OpenGL's `RGB9_E5`.
    pub texels: Vec<u32>,
}

/// Tells a cache when a [`Panorama`]'s picture has lost its last owner.
#[derive(Clone, Debug)]
pub struct WeakPanorama(Weak<Levels>);

struct Levels {
    id: u64,
    all: Vec<PanoramaLevel>,
}

impl Panorama {
    /// The width of the last level, which is for a roughness of 1. That is also the diffuse light.
    pub const ROUGHEST_WIDTH: u32 = 32;

    /// Each level is for this share of the roughness of the next.
    pub const ROUGHNESS_RATIO: f32 = 0.6;

    /// Asks `light` for the linear light at each pixel's centre, from (0, 0) at the top left to (1, 1),
    /// in a picture that is `height` high and twice as wide. Light may exceed 1. What is negative or
    /// not a number is black.
    ///
    /// It blurs the picture for each roughness, so make it once.
    pub fn from_fn(height: u32, light: impl Fn(Vec2) -> Color) -> Self {
        let height = height.clamp(1, 4 * WIDTHS.1);
        let width = (2 * height).next_power_of_two().clamp(WIDTHS.0, WIDTHS.1);
        let size = UVec2::new(2 * height, height).as_vec2();
        let sound = |value: f32| if value > 0.0 { value.min(BRIGHTEST) } else { 0.0 };
        let pixel = |at: UVec2| light((at.as_vec2() + 0.5) / size).rgb().map(sound);
        let sharpest = Sphere::from_radiance(2 * height, width, pixel);
        let halve = |finer: &Sphere| {
            (finer.width > Self::ROUGHEST_WIDTH).then(|| finer.resized(finer.width / 2))
        };
        let pyramid = Vec::from_iter(std::iter::successors(Some(sharpest), halve));

        let level = |(index, sphere): (usize, &Sphere)| {
            let roughness = Self::ROUGHNESS_RATIO.powi((pyramid.len() - 1 - index) as i32);
            // In a wide level the lobe is no wider than a texel.
            match index == 0 || sphere.width > WIDTHS.0 {
                true => PanoramaLevel::new(sphere),
                false => PanoramaLevel::new(&blur::ggx(&pyramid[index..], roughness)),
            }
        };
        let all = pyramid.iter().enumerate().map(level).collect();
        let levels = Arc::new(Levels { id: next_revision(), all });
        Self { rotation: Angle::ZERO, intensity: 1.0, is_background: false, levels }
    }

    /// Turns it about the scene's up axis.
    #[must_use]
    pub fn rotation(self, rotation: Angle) -> Self {
        Self { rotation, ..self }
    }

    /// Sets the factor on its light.
    #[must_use]
    pub fn intensity(self, intensity: f32) -> Self {
        Self { intensity, ..self }
    }

    /// Shows it behind the scene.
    #[must_use]
    pub fn as_background(self) -> Self {
        Self { is_background: true, ..self }
    }

    /// Says what is wrong, if a setting is out of its range.
    pub fn check(&self) -> Result<(), &'static str> {
        if !self.rotation.radians().is_finite() {
            Err("a panorama's rotation must be finite")
        } else if !(0.0..=f32::MAX).contains(&self.intensity) {
            Err("a panorama's intensity must be finite, and not below zero")
        } else {
            Ok(())
        }
    }

    /// Its mipmaps, from the sharpest to the [roughest](Self::ROUGHEST_WIDTH).
    pub fn levels(&self) -> &[PanoramaLevel] {
        &self.levels.all
    }

    /// A number that only its clones share.
    pub fn id(&self) -> u64 {
        self.levels.id
    }

    /// A handle that does not keep the picture alive.
    pub fn downgrade(&self) -> WeakPanorama {
        WeakPanorama(Arc::downgrade(&self.levels))
    }
}

/// An ordinary picture, whose white is a light of 1. Any shape is stretched to fit.
impl From<Pixels> for Panorama {
    fn from(pixels: Pixels) -> Self {
        let size = pixels.size();
        let (rgba, _) = pixels.rgba().as_chunks::<4>();
        let lights: [f32; 256] = std::array::from_fn(|byte| Color::srgb_hex(byte as u32).b);
        Self::from_fn(size.y, |uv| {
            let at = (uv * size.as_vec2()).as_uvec2().min(size - 1);
            let pixel = rgba[at.y as usize * size.x as usize + at.x as usize];
            let [r, g, b, _] = pixel.map(|byte| lights[usize::from(byte)]);
            Color::linear(r, g, b)
        })
    }
}

impl PanoramaLevel {
    fn new(sphere: &Sphere) -> Self {
        let size = UVec2::new(sphere.width, sphere.width / 2);
        Self { size, texels: sphere.radiances().map(share_exponent).collect() }
    }
}

/// Nine bits for each channel, under five for their one exponent.
fn share_exponent(light: Vec3) -> u32 {
    const MOST: f32 = 511.0 * 128.0;
    let light = light.min(Vec3::splat(MOST));
    let exponent = (light.max_element().to_bits() >> 23).saturating_sub(127 - 16);
    let scale = f32::from_bits((127 + 24 - exponent) << 23);
    let [r, g, b] = (light * scale + 0.5).min(Vec3::splat(511.0)).as_uvec3().to_array();
    r | g << 9 | b << 18 | exponent << 27
}

impl WeakPanorama {
    /// Whether the picture still has an owner.
    pub fn is_alive(&self) -> bool {
        self.0.strong_count() > 0
    }
}

impl PartialEq for Levels {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl fmt::Debug for Levels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.all.fmt(f)
    }
}

impl fmt::Debug for PanoramaLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.size.x, self.size.y)
    }
}
