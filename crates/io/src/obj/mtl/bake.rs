//! Making the images that a material needs out of the ones that MTL has.

use std::sync::Arc;

use foldhash::HashMap;
use pleach_graph::{Image, Pixels, Wrap};
use pleach_math::glam::IVec2;
use pleach_math::{UVec2, Vec2, Vec3, Vec4};
use rayon::prelude::*;

use crate::job::Job;
use crate::{Cause, limits};

/// What a map of one number takes from each texel.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Channel {
    Red,
    Green,
    Blue,
    Alpha,
    Grey,
}

/// One number for each texel of an image.
pub(super) type Source = (Image, Channel);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Recipe {
    /// A texture, or else white, whose alpha is the mask.
    Masked { base: Option<Image>, mask: Source },
    /// The normal map of a height map.
    Normals { heights: Source, wrap: Wrap },
    /// Roughness in green and metalness in blue.
    MetallicRoughness { roughness: Option<Source>, metallic: Option<Source> },
}

/// Works on each image once, however many materials use it.
#[derive(Default)]
pub(super) struct Baker {
    baked: HashMap<Recipe, Image>,
    cutouts: HashMap<Image, bool>,
    normal_maps: HashMap<Image, bool>,
}

impl Channel {
    /// The channel of a letter after `-imfchan`.
    pub(super) fn named(letter: &[u8]) -> Option<Self> {
        Some(match letter {
            b"r" => Self::Red,
            b"g" => Self::Green,
            b"b" => Self::Blue,
            b"m" => Self::Alpha,
            b"l" => Self::Grey,
            _ => return None,
        })
    }

    fn of(self, [r, g, b, a]: [u8; 4]) -> u8 {
        match self {
            Self::Red => r,
            Self::Green => g,
            Self::Blue => b,
            Self::Alpha => a,
            Self::Grey => ((u16::from(r) + 2 * u16::from(g) + u16::from(b)) / 4) as u8,
        }
    }
}

impl Baker {
    pub(super) fn bake(&mut self, recipe: Recipe, job: &mut Job) -> Result<Image, Cause> {
        if let Some(image) = self.baked.get(&recipe) {
            return Ok(image.clone());
        }
        let image = Image::new(recipe.pixels(job)?);
        self.baked.insert(recipe, image.clone());
        Ok(image)
    }

    /// Whether an image has holes, and is otherwise opaque but for their soft edges.
    pub(super) fn is_cutout(&mut self, image: &Image) -> bool {
        *self.cutouts.entry(image.clone()).or_insert_with(|| {
            let grid = Grid::new(image);
            let is_partial = |at| (8..248).contains(&grid.wrapped(at, Wrap::Clamp)[3]);
            // An edge is not three texels thick both ways.
            let steps = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
            let is_soft = |&at: &IVec2| steps.iter().all(|step| is_partial(at + 3 * step));
            grid.0.is_translucent()
                && 1000 * grid.samples().filter(is_soft).count() <= grid.samples().count()
        })
    }

    /// Whether a bump map holds normals, as many do, and not heights: on average they point straight
    /// out, which is a light blue.
    pub(super) fn is_normal_map(&mut self, image: &Image) -> bool {
        *self.normal_maps.entry(image.clone()).or_insert_with(|| {
            let grid = Grid::new(image);
            let texels = grid.samples().map(|at| grid.wrapped(at, Wrap::Clamp));
            // The gaps of an atlas are black or white.
            let used = texels.filter(|&[r, g, b, _]| [r, g, b] != [0; 3] && [r, g, b] != [255; 3]);
            let colors = used.map(|[r, g, b, _]| Vec3::from([r, g, b].map(f32::from)).extend(1.0));
            let sum: Vec4 = colors.sum();
            let mean = sum.truncate() / sum.w;
            mean.z > 192.0 && mean.truncate().abs_diff_eq(Vec2::splat(128.0), 40.0)
        })
    }
}

impl Recipe {
    fn pixels(&self, job: &mut Job) -> Result<Pixels, Cause> {
        let open = |(image, channel): &Source| (Grid::new(image), *channel);
        match self {
            Self::Masked { base, mask } => {
                let base = base.as_ref().map(Grid::new);
                let (mask, channel) = open(mask);
                let size = base.iter().map(Grid::size).fold(mask.size(), UVec2::max);
                paint(size, job, |at| {
                    let [r, g, b, a] = base.as_ref().map_or([255; 4], |it| it.stretched(at, size));
                    [r, g, b, a.min(channel.of(mask.stretched(at, size)))]
                })
            }
            Self::Normals { heights, wrap } => {
                let (heights, channel) = open(heights);
                let height = |at| f32::from(channel.of(heights.wrapped(at, *wrap))) / 255.0;
                // MTL gives heights no scale. This relief, in texels, looks alike at any resolution.
                let relief = (heights.size().max_element() as f32 / 256.0).max(2.0);
                paint(heights.size(), job, |at| {
                    let at = at.as_ivec2();
                    let rise = |step: IVec2| (height(at + step) - height(at - step)) * relief / 2.0;
                    // Rows run down the image, and a normal's green runs up it.
                    let normal = Vec3::new(-rise(IVec2::X), rise(IVec2::Y), 1.0).normalize();
                    let [r, g, b] = (normal * 127.5 + 128.0).to_array().map(|value| value as u8);
                    [r, g, b, 255]
                })
            }
            Self::MetallicRoughness { roughness, metallic } => {
                let sources = [roughness, metallic].map(|source| source.as_ref().map(open));
                let sizes = sources.iter().flatten().map(|(grid, _)| grid.size());
                let size = sizes.fold(UVec2::ONE, UVec2::max);
                let value =
                    |(grid, channel): &(Grid, Channel), at| channel.of(grid.stretched(at, size));
                paint(size, job, |at| {
                    let [g, b] =
                        sources.each_ref().map(|it| it.as_ref().map_or(255, |it| value(it, at)));
                    [255, g, b, 255]
                })
            }
        }
    }
}

fn paint(
    size: UVec2,
    job: &mut Job,
    texel: impl Fn(UVec2) -> [u8; 4] + Sync,
) -> Result<Pixels, Cause> {
    let count = limits::check_image(size.into())?;
    job.spend_pixels(count)?;
    let mut texels = vec![[0; 4]; count as usize];
    texels.par_chunks_mut(size.x as usize).enumerate().for_each(|(y, row)| {
        (0..).zip(row).for_each(|(x, own)| *own = texel(UVec2::new(x, y as u32)));
    });
    Ok(Pixels::new(size.x, size.y, texels.into_flattened()).map_err(pleach_graph::Error::from)?)
}

/// An image's texels, by their column and row.
struct Grid(Arc<Pixels>);

impl Grid {
    fn new(image: &Image) -> Self {
        Self(image.pixels().0)
    }

    fn size(&self) -> UVec2 {
        self.0.size()
    }

    #[inline]
    fn at(&self, at: UVec2) -> [u8; 4] {
        self.0.rgba().as_chunks().0[(at.y * self.size().x + at.x) as usize]
    }

    /// A texel that may be outside the image.
    #[inline]
    fn wrapped(&self, at: IVec2, wrap: Wrap) -> [u8; 4] {
        let size = self.size().as_ivec2();
        let inside = at.clamp(IVec2::ZERO, size - 1);
        let at = if at == inside || wrap == Wrap::Clamp { inside } else { at.rem_euclid(size) };
        self.at(at.as_uvec2())
    }

    /// A texel of the image when it is enlarged to `size`, by bilinear interpolation.
    #[inline]
    fn stretched(&self, at: UVec2, size: UVec2) -> [u8; 4] {
        if size == self.size() {
            return self.at(at);
        }
        let exact = (at.as_vec2() + 0.5) * self.size().as_vec2() / size.as_vec2() - 0.5;
        let corner = exact.floor();
        let weight = exact - corner;
        let [a, b, c, d] = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|step| {
            Vec4::from(self.wrapped(corner.as_ivec2() + step, Wrap::Clamp).map(f32::from))
        });
        let blend = a.lerp(b, weight.x).lerp(c.lerp(d, weight.x), weight.y);
        (blend + 0.5).to_array().map(|value| value as u8)
    }

    /// Places that are spread evenly over the image, at most 256 each way.
    fn samples(&self) -> impl Iterator<Item = IVec2> {
        let size = self.size().as_ivec2();
        let along = |length: i32| (0..length).step_by((length as usize).div_ceil(256));
        along(size.y).flat_map(move |y| along(size.x).map(move |x| IVec2::new(x, y)))
    }
}
