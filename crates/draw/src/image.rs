//! Pixels in memory, and the shared images that hold them.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, PoisonError, RwLock, Weak};

use pleach_math::{Color, UVec2, Vec2};

use crate::next_revision;

/// Why some bytes are not an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message is its documentation")]
pub enum ImageError {
    #[error("an image has 1 to {} pixels, so cannot be {width}x{height}", Pixels::MAX_COUNT)]
    Size { width: u32, height: u32 },
    #[error("a {width}x{height} image needs four bytes a pixel, not {bytes} bytes")]
    PixelCount { width: u32, height: u32, bytes: usize },
}

/// A rectangle of RGBA bytes, top row first, with alpha not premultiplied.
#[derive(Clone)]
pub struct Pixels {
    size: UVec2,
    rgba: Vec<u8>,
    translucent: bool,
    is_atlas: bool,
    encoded: Option<Arc<[u8]>>,
}

impl Pixels {
    /// The most pixels in an image: 16,384 by 16,384, or any other shape.
    pub const MAX_COUNT: u64 = 1 << 28;

    /// Takes four bytes for each pixel. Colours are sRGB.
    pub fn new(width: u32, height: u32, rgba: impl Into<Vec<u8>>) -> Result<Self, ImageError> {
        let rgba = rgba.into();
        if rgba.len() != byte_count(width, height)? {
            return Err(ImageError::PixelCount { width, height, bytes: rgba.len() });
        }
        let translucent = rgba.chunks_exact(4).fold(u8::MAX, |all, pixel| all & pixel[3]) < u8::MAX;
        let size = UVec2::new(width, height);
        Ok(Self { size, rgba, translucent, is_atlas: false, encoded: None })
    }

    /// Asks `paint` for the colour at each pixel's centre, from (0, 0) at the top left to (1, 1).
    pub fn from_fn(
        width: u32,
        height: u32,
        mut paint: impl FnMut(Vec2) -> Color,
    ) -> Result<Self, ImageError> {
        let mut rgba = Vec::with_capacity(byte_count(width, height)?);
        let size = UVec2::new(width, height).as_vec2();
        let pixels = (0..height).flat_map(|y| (0..width).map(move |x| UVec2::new(x, y)));
        pixels.for_each(|pixel| rgba.extend(paint((pixel.as_vec2() + 0.5) / size).to_srgb8()));
        Self::new(width, height, rgba)
    }

    /// The width and height.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Four bytes for each pixel.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// Whether any pixel is less than opaque.
    pub fn is_translucent(&self) -> bool {
        self.translucent
    }

    /// Keeps the image file that decodes to these pixels, which a save then writes as it is.
    #[must_use]
    pub fn with_encoded(self, file: impl Into<Arc<[u8]>>) -> Self {
        Self { encoded: Some(file.into()), ..self }
    }

    /// The image file that the pixels came from, if it was [kept](Self::with_encoded).
    pub fn encoded(&self) -> Option<&[u8]> {
        self.encoded.as_deref()
    }
}

/// Where they came from does not count.
impl PartialEq for Pixels {
    fn eq(&self, other: &Self) -> bool {
        (self.size, &self.rgba) == (other.size, &other.rgba)
    }
}

impl Eq for Pixels {}

fn byte_count(width: u32, height: u32) -> Result<usize, ImageError> {
    match u64::from(width) * u64::from(height) {
        count @ 1..=Pixels::MAX_COUNT => Ok(4 * count as usize),
        _ => Err(ImageError::Size { width, height }),
    }
}

impl fmt::Debug for Pixels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pixels({}x{})", self.size.x, self.size.y)
    }
}

/// Shared [`Pixels`], which `Scene::replace_image` can swap while
/// the program runs. Clones are the same image, and only they are equal.
#[derive(Clone, Debug)]
pub struct Image(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    id: u64,
    current: RwLock<(Arc<Pixels>, u64)>,
}

/// Tells a cache when an [`Image`] has lost its last owner.
#[derive(Clone, Debug)]
pub struct WeakImage(Weak<Shared>);

impl Image {
    /// A new image.
    pub fn new(pixels: Pixels) -> Self {
        let id = next_revision();
        Self(Arc::new(Shared { id, current: RwLock::new((Arc::new(pixels), id)) }))
    }

    /// A number that no other image has.
    pub fn id(&self) -> u64 {
        self.0.id
    }

    /// The current pixels, and a revision that changes when they are replaced.
    pub fn pixels(&self) -> (Arc<Pixels>, u64) {
        self.0.current.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// A handle that does not keep the image alive.
    pub fn downgrade(&self) -> WeakImage {
        WeakImage(Arc::downgrade(&self.0))
    }

    /// For `Scene::replace_image`, which also notes that its scene has changed.
    #[doc(hidden)]
    pub fn replace(&self, pixels: Arc<Pixels>) {
        let mut current = self.0.current.write().unwrap_or_else(PoisonError::into_inner);
        *current = (pixels, next_revision());
    }

    /// For an atlas, to fill a part that nothing shows yet. What does not fit is left out.
    #[doc(hidden)]
    pub fn paste(&self, corner: UVec2, patch: &Pixels) {
        let mut current = self.0.current.write().unwrap_or_else(PoisonError::into_inner);
        current.1 = next_revision();
        let pixels = Arc::make_mut(&mut current.0);
        pixels.encoded = None;
        pixels.is_atlas = true;
        pixels.translucent |= patch.translucent;
        let rows = pixels.rgba.chunks_mut(4 * pixels.size.x as usize).skip(corner.y as usize);
        for (row, new) in rows.zip(patch.rgba.chunks(4 * patch.size.x as usize)) {
            row.iter_mut().skip(4 * corner.x as usize).zip(new).for_each(|(old, new)| *old = *new);
        }
    }

    /// Whether parts were [pasted](Self::paste) in, so that it may hold what other scenes show.
    #[doc(hidden)]
    pub fn is_atlas(&self) -> bool {
        self.pixels().0.is_atlas
    }
}

impl WeakImage {
    /// Whether the image still has an owner.
    pub fn is_alive(&self) -> bool {
        self.0.strong_count() > 0
    }

    /// The image, if it has.
    pub fn upgrade(&self) -> Option<Image> {
        self.0.upgrade().map(Image)
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl Eq for Image {}

impl Hash for Image {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id().hash(state);
    }
}
