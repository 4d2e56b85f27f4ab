//! Textures: an image, and how it is laid on a surface.

use std::hash::{Hash, Hasher};

use pleach_math::Vec2;
use pleach_math::glam::Affine2;

use crate::{Image, Pixels, hash_floats};

/// What a texture shows outside the unit square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// Copies of the image.
    Repeat,
    /// Copies, every other one flipped.
    Mirror,
    /// The nearest edge pixel.
    Clamp,
}

/// How a sample between pixels, or between mipmap levels, is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Filter {
    /// The nearest one.
    Nearest,
    /// A blend of the neighbours.
    Linear,
}

/// Which of a mesh's two sets of UVs a texture is laid by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum UvSet {
    /// [`Mesh::uvs`](pleach_mesh::Mesh::uvs).
    #[default]
    First,
    /// [`Mesh::second_uvs`](pleach_mesh::Mesh::second_uvs).
    Second,
}

/// How an image is sampled. The default repeats, and is smooth at every distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sampler {
    /// Along u and along v.
    pub wrap: [Wrap; 2],
    /// For pixels that are seen enlarged.
    pub magnify: Filter,
    /// For pixels that are seen reduced.
    pub minify: Filter,
    /// Between mipmap levels. `None` samples the full image only.
    pub mipmaps: Option<Filter>,
    /// The most samples to take across a surface that is seen at a slant. 1 turns it off.
    pub anisotropy: u8,
}

impl Default for Sampler {
    fn default() -> Self {
        Self {
            wrap: [Wrap::Repeat; 2],
            magnify: Filter::Linear,
            minify: Filter::Linear,
            mipmaps: Some(Filter::Linear),
            anisotropy: 1,
        }
    }
}

/// An image and how it is laid on a surface. Clones share the image.
///
/// ```
/// use pleach_draw::{Filter, Pixels, Texture};
/// use pleach_math::Color;
///
/// let shade = |uv: pleach_math::Vec2| if (uv.x < 0.5) == (uv.y < 0.5) { Color::WHITE } else { Color::GREY };
/// let checks = Texture::from(Pixels::from_fn(2, 2, shade)?).filter(Filter::Nearest).tiled(4.0, 4.0);
/// # Ok::<(), pleach_draw::ImageError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Texture {
    /// The pixels.
    pub image: Image,
    /// How they are sampled.
    pub sampler: Sampler,
    /// From a mesh's UVs to the image, whose top left is (0, 0) and bottom right (1, 1).
    pub uv_transform: Affine2,
    /// Which of the mesh's UVs those are.
    pub uv_set: UvSet,
}

impl Texture {
    /// Sets what shows outside the unit square.
    #[must_use]
    pub fn wrap(mut self, wrap: Wrap) -> Self {
        self.sampler.wrap = [wrap; 2];
        self
    }

    /// Sets the filter for both enlarged and reduced pixels.
    #[must_use]
    pub fn filter(mut self, filter: Filter) -> Self {
        self.sampler.magnify = filter;
        self.sampler.minify = filter;
        self
    }

    /// Turns mipmaps on or off.
    #[must_use]
    pub fn mipmaps(mut self, mipmaps: bool) -> Self {
        self.sampler.mipmaps = mipmaps.then_some(Filter::Linear);
        self
    }

    /// Sets the most samples to take across a surface that is seen at a slant.
    #[must_use]
    pub fn anisotropy(mut self, samples: u8) -> Self {
        self.sampler.anisotropy = samples;
        self
    }

    /// Sets the transform from a mesh's UVs to the image.
    #[must_use]
    pub fn uv_transform(self, uv_transform: Affine2) -> Self {
        Self { uv_transform, ..self }
    }

    /// Chooses which of a mesh's UVs the image is laid by.
    #[must_use]
    pub fn uv_set(self, uv_set: UvSet) -> Self {
        Self { uv_set, ..self }
    }

    /// Repeats the image so many times along u and v.
    #[must_use]
    pub fn tiled(self, u: f32, v: f32) -> Self {
        self.uv_transform(Affine2::from_scale(Vec2::new(u, v)))
    }
}

impl From<Image> for Texture {
    fn from(image: Image) -> Self {
        Self {
            image,
            sampler: Sampler::default(),
            uv_transform: Affine2::IDENTITY,
            uv_set: UvSet::First,
        }
    }
}

impl From<Pixels> for Texture {
    fn from(pixels: Pixels) -> Self {
        Image::new(pixels).into()
    }
}

impl From<&Texture> for Texture {
    fn from(texture: &Texture) -> Self {
        texture.clone()
    }
}

impl Hash for Texture {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.image.hash(state);
        hash_floats(&self.uv_transform.to_cols_array(), state);
    }
}
