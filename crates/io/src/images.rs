//! Decoding PNG, JPEG and WebP.

use std::io::Cursor;
use std::path::Path;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader};
use pleach_graph::{Pixels, Texture};

use crate::error::malformed;
use crate::limits::{self, MAX_IMAGE_PIXELS, PIXELS};
use crate::{Cause, Result};

/// Makes a [`Texture`] or [`Pixels`] from a PNG, JPEG or WebP file, told apart by content.
///
/// A photograph is turned upright as its camera recorded. An image past the
/// [limits](crate::limits) is refused before it is decoded.
pub trait FromImageFile: From<Pixels> {
    /// Reads the image at `path`.
    fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let pixels = std::fs::read(path).map_err(Cause::from).and_then(|bytes| upright(&bytes));
        pixels.map(Self::from).map_err(|cause| cause.in_file(Some(path)))
    }

    /// Reads an image file that is in memory.
    fn decode(bytes: &[u8]) -> Result<Self> {
        upright(bytes).map(Self::from).map_err(|cause| cause.in_file(None))
    }
}

impl FromImageFile for Pixels {}
impl FromImageFile for Texture {}

fn upright(bytes: &[u8]) -> Result<Pixels, Cause> {
    let mut decoder = read_header(bytes)?;
    PIXELS.check(pixel_count(&decoder), bytes.len() as u64)?;
    let orientation = decoder.orientation().map_err(explain)?;
    read_pixels(decoder, orientation)
}

/// Reads as far as the image's size.
pub(crate) fn read_header(bytes: &[u8]) -> Result<impl ImageDecoder, Cause> {
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let mut room = image::Limits::default();
    room.max_alloc = Some(8 * MAX_IMAGE_PIXELS);
    reader.limits(room);
    let decoder = reader.into_decoder().map_err(explain)?;
    limits::at_most("pixels in one image", pixel_count(&decoder), MAX_IMAGE_PIXELS)?;
    Ok(decoder)
}

pub(crate) fn pixel_count(decoder: &impl ImageDecoder) -> u64 {
    let (width, height) = decoder.dimensions();
    u64::from(width) * u64::from(height)
}

pub(crate) fn read_pixels(decoder: impl ImageDecoder, turn: Orientation) -> Result<Pixels, Cause> {
    let mut image = DynamicImage::from_decoder(decoder).map_err(explain)?;
    image.apply_orientation(turn);
    Ok(Pixels::new(image.width(), image.height(), image.into_rgba8().into_raw())?)
}

fn explain(error: ImageError) -> Cause {
    use image::error::UnsupportedErrorKind::Format;
    match error {
        ImageError::Unsupported(error) if matches!(error.kind(), Format(_)) => {
            Cause::Unsupported("an image that is not PNG, JPEG or WebP".into())
        }
        error => malformed!("the image is damaged: {}", error.to_string().trim()),
    }
}
