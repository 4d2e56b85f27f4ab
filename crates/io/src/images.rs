//! Image files: decoding them, and making one to save.

use std::borrow::Cow;
use std::io::Cursor;
use std::path::Path;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::metadata::Orientation;
use image::{
    DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageError, ImageFormat,
    ImageReader,
};
use pleach_graph::{Pixels, Texture};

use crate::error::malformed;
use crate::limits::{self, MAX_IMAGE_PIXELS, MODEL_PIXELS, PIXELS};
use crate::{Cause, Result, ktx2};

/// The extensions of the image files that can be read, in lower case and with no dot.
pub const IMAGE_EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "webp", "tga", "bmp", "gif", "ktx2"];

/// Makes a [`Texture`] or [`Pixels`] from a PNG, JPEG, WebP, TGA, BMP, GIF or Basis Universal KTX2
/// file, told apart by content. A [`Panorama`](pleach_graph::Panorama) is made from a Radiance or
/// OpenEXR file too.
///
/// A photograph is turned upright as its camera recorded. An image past the
/// [limits](crate::limits) is refused before it is decoded.
pub trait FromImageFile: From<Pixels> {
    /// Reads the image at `path`.
    fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let pixels = pleach_file::read(path).map_err(Cause::from).and_then(|bytes| upright(&bytes));
        pixels.map(Self::from).map_err(|cause| cause.in_file(Some(path)))
    }

    /// Reads an image file that is in memory.
    fn decode(bytes: &[u8]) -> Result<Self> {
        upright(bytes).map(Self::from).map_err(|cause| cause.in_file(None))
    }
}

impl FromImageFile for Pixels {}
impl FromImageFile for Texture {}

pub(crate) fn upright(bytes: &[u8]) -> Result<Pixels, Cause> {
    PIXELS.check(count_pixels(bytes)?, bytes.len() as u64)?;
    if ktx2::is_ktx2(bytes) {
        return ktx2::read_pixels(bytes);
    }
    let orientation = read_header(bytes)?.0.orientation().map_err(explain)?;
    read_pixels(bytes, orientation)
}

/// Reads only as far as the image's size.
pub(crate) fn count_pixels(bytes: &[u8]) -> Result<u64, Cause> {
    if ktx2::is_ktx2(bytes) { ktx2::count_pixels(bytes) } else { Ok(read_header(bytes)?.1) }
}

/// Whether it is a Radiance or OpenEXR file, whose numbers are light and have no upper bound.
pub(crate) fn is_high_range(bytes: &[u8]) -> bool {
    matches!(image::guess_format(bytes), Ok(ImageFormat::Hdr | ImageFormat::OpenExr))
}

/// A decoder, and the image's number of pixels.
pub(crate) fn read_header(bytes: &[u8]) -> Result<(impl ImageDecoder, u64), Cause> {
    let mut reader = ImageReader::new(Cursor::new(bytes));
    if is_tga(bytes) {
        reader.set_format(ImageFormat::Tga);
    } else {
        reader = reader.with_guessed_format()?;
    }
    let mut room = image::Limits::default();
    room.max_alloc = Some(8 * MAX_IMAGE_PIXELS);
    reader.limits(room);
    let decoder = reader.into_decoder().map_err(explain)?;
    let pixels = limits::check_image(decoder.dimensions().into())?;
    Ok((decoder, pixels))
}

/// TGA has no signature, only a flag for its palette and a type of image.
fn is_tga(bytes: &[u8]) -> bool {
    matches!(bytes, [_, 0 | 1, 1..=3 | 9..=11, ..])
}

/// The pixels remember their file, unless they are turned.
pub(crate) fn read_pixels(bytes: &[u8], turn: Orientation) -> Result<Pixels, Cause> {
    if ktx2::is_ktx2(bytes) {
        return ktx2::read_pixels(bytes);
    } else if is_high_range(bytes) {
        return Err(Cause::Unsupported(
            "a Radiance or OpenEXR image, except as a panorama,".into(),
        ));
    }
    let mut image = DynamicImage::from_decoder(read_header(bytes)?.0).map_err(explain)?;
    image.apply_orientation(turn);
    let mut image = image.into_rgba8();
    // Old programs pad each pixel of these formats to four bytes with a zero, and mean no alpha.
    if (is_tga(bytes) || bytes.starts_with(b"BM")) && image.pixels().all(|pixel| pixel[3] == 0) {
        image.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
    }
    let pixels = Pixels::new(image.width(), image.height(), image.into_raw())
        .map_err(pleach_graph::Error::from)?;
    Ok(if turn == Orientation::NoTransforms { pixels.with_encoded(bytes) } else { pixels })
}

/// Pixels as a file that glTF allows, and its media type. That is the file that they came from, if
/// it is a PNG or JPEG and not so small that a model of many like it would be refused.
pub(crate) fn encode(pixels: &Pixels) -> Result<(Cow<'_, [u8]>, &'static str), Cause> {
    let size = pixels.size();
    let count = limits::check_image(size.into())?;
    if let Some(file) = pixels.encoded()
        && let Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) = image::guess_format(file)
        && count <= MODEL_PIXELS.per_byte * file.len() as u64
    {
        return Ok((file.into(), format.to_mime_type()));
    }
    let mut file = Vec::new();
    PngEncoder::new_with_quality(&mut file, CompressionType::Fast, FilterType::Adaptive)
        .write_image(pixels.rgba(), size.x, size.y, ExtendedColorType::Rgba8)
        .map_err(std::io::Error::other)?;
    Ok((file.into(), ImageFormat::Png.to_mime_type()))
}

pub(crate) fn explain(error: ImageError) -> Cause {
    use image::error::UnsupportedErrorKind::Format;
    match error {
        ImageError::Unsupported(error) if matches!(error.kind(), Format(_)) => {
            Cause::Unsupported("an image that is not PNG, JPEG, WebP, TGA, BMP, GIF or KTX2".into())
        }
        error => malformed!("the image is damaged: {}", error.to_string().trim()),
    }
}
