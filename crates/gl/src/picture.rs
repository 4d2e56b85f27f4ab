//! Pictures read back from GL, and saving them.

use std::path::Path;
use std::{fmt, io};

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder, ImageError};
use pleach_file::Destination;
use pleach_math::UVec2;

use crate::GlError;
use crate::device::Device;
use crate::host::read_pixels;

/// The most pixels in a picture: 8192 by 8192, or any other shape whose sides GL can draw.
pub const MAX_PICTURE_PIXELS: u64 = 1 << 26;

/// A rendered picture: sRGB bytes, top row first, with alpha not premultiplied.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    size: UVec2,
    pixels: Vec<[u8; 4]>,
}

impl Picture {
    /// The width and height.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Four bytes for each pixel.
    pub fn rgba(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    /// Each pixel in turn.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }

    /// The pixel `x` from the left and `y` from the top. Outside the picture, all is transparent.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        let inside = x < self.size.x && y < self.size.y;
        if inside { self.pixels[(y * self.size.x + x) as usize] } else { [0; 4] }
    }

    /// Writes a PNG file. It appears whole or not at all: a failure leaves an old file as it was.
    /// An old file's permissions are kept, and a symbolic link is written through.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<(), GlError> {
        let path = path.as_ref();
        self.write_png(path).map_err(|cause| GlError::Save { path: path.to_owned(), cause })
    }

    fn write_png(&self, path: &Path) -> io::Result<()> {
        Destination::new(path)?.replace(|file| {
            // Trying every filter on each row takes several times as long, and saves about a sixth.
            PngEncoder::new_with_quality(file, CompressionType::Fast, FilterType::Up)
                .write_image(self.rgba(), self.size.x, self.size.y, ExtendedColorType::Rgba8)
                .map_err(|error| match error {
                    ImageError::IoError(cause) => cause,
                    other => io::Error::other(other),
                })
        })
    }

    /// Reads premultiplied pixels from a framebuffer, and leaves the context as it was.
    pub(crate) fn read(
        device: &Device,
        framebuffer: Option<glow::Framebuffer>,
        origin: [i32; 2],
        size: UVec2,
    ) -> Result<Self, GlError> {
        let mut pixels = read_pixels::<u8>(device, framebuffer, origin, size)?;
        for [color @ .., alpha] in
            pixels.iter_mut().filter(|pixel| (1..u8::MAX).contains(&pixel[3]))
        {
            *color = color.map(|part| (f32::from(part) * 255.0 / f32::from(*alpha)).round() as u8);
        }
        Ok(Self { size, pixels })
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Picture({}x{})", self.size.x, self.size.y)
    }
}
