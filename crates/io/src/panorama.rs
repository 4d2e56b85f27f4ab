//! Panoramas, from image files.

use std::path::Path;

use image::DynamicImage;
use pleach_graph::Panorama;
use pleach_math::{Color, UVec2};

use crate::error::malformed;
use crate::images::{self, explain};
use crate::limits::{self, MAX_PANORAMA_PIXELS, PIXELS};
use crate::{Cause, FromImageFile, Result};

/// The extensions of the files that hold light brighter than white, in lower case and with no dot. A
/// panorama can be any of the [other images](crate::IMAGE_EXTENSIONS) too.
pub const PANORAMA_EXTENSIONS: &[&str] = &["hdr", "exr"];

/// The image must be equirectangular, and so twice as wide as it is high.
impl FromImageFile for Panorama {
    fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let panorama = pleach_file::read(path).map_err(Cause::from).and_then(|bytes| read(&bytes));
        panorama.map_err(|cause| cause.in_file(Some(path)))
    }

    fn decode(bytes: &[u8]) -> Result<Self> {
        read(bytes).map_err(|cause| cause.in_file(None))
    }
}

fn read(bytes: &[u8]) -> Result<Panorama, Cause> {
    let count = images::count_pixels(bytes).map_err(|cause| match cause {
        Cause::Unsupported(_) if !images::is_high_range(bytes) => Cause::Unsupported(
            "a panorama that is not Radiance, OpenEXR or an ordinary image".into(),
        ),
        other => other,
    })?;
    limits::at_most("pixels in a panorama", count, MAX_PANORAMA_PIXELS)?;
    if !images::is_high_range(bytes) {
        let pixels = images::upright(bytes)?;
        return check_shape(pixels.size()).map(|()| pixels.into());
    }
    PIXELS.check(count, bytes.len() as u64)?;
    let image = DynamicImage::from_decoder(images::read_header(bytes)?.0).map_err(explain)?;
    let image = image.into_rgb32f();
    let size = UVec2::from(image.dimensions());
    check_shape(size)?;
    Ok(Panorama::from_fn(size.y, |uv| {
        let at = (uv * size.as_vec2()).as_uvec2().min(size - 1);
        let [r, g, b] = image.get_pixel(at.x, at.y).0;
        Color { r, g, b, a: 1.0 }
    }))
}

/// A photograph or an unfolded cube would light the scene wrongly, with nothing to show for it.
fn check_shape(UVec2 { x: width, y: height }: UVec2) -> Result<(), Cause> {
    if height == 0 || width.abs_diff(2 * height) > height / 32 {
        return Err(malformed!("a panorama is twice as wide as it is high, not {width}x{height}"));
    }
    Ok(())
}
