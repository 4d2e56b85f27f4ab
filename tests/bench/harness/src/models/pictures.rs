//! Judges a subject's picture by the exact one.

use anyhow::{Result, ensure};
use image::{Rgba, RgbaImage};
use pleach_math::Color;

/// What equal pictures score, as JSON has no infinity.
const MOST_PSNR: f64 = 99.0;

/// A picture is wrong unless it is this much nearer to the exact one than an empty picture is. No
/// fixed PSNR would do, as so much of some pictures is background.
const LEAST_GAIN: f64 = 8.0;

/// Only ties in depth may differ in a picture that claims to be exact.
const LEAST_EXACT_PSNR: f64 = 45.0;

/// The peak signal-to-noise ratio of red, green and blue, in decibels.
pub(super) fn psnr(picture: &RgbaImage, exact: &RgbaImage) -> f64 {
    let channels = picture.pixels().zip(exact.pixels()).flat_map(|(a, b)| a.0[..3].iter().zip(b.0));
    let squares: f64 = channels.map(|(&a, b)| f64::from(a.abs_diff(b)).powi(2)).sum();
    let mean = squares / f64::from(3 * exact.width() * exact.height());
    (10.0 * (255.0 * 255.0 / mean).log10()).min(MOST_PSNR)
}

/// Returns the picture's PSNR, unless it does not show the same thing.
pub(super) fn check(picture: &RgbaImage, exact: &RgbaImage, claims_exact: bool) -> Result<f64> {
    let empty = RgbaImage::new(exact.width(), exact.height());
    let least = if claims_exact { LEAST_EXACT_PSNR } else { psnr(&empty, exact) + LEAST_GAIN };
    let found = psnr(picture, exact);
    ensure!(found >= least, "the picture is {found:.1} dB from the exact one, under {least:.1}");
    Ok(found)
}

/// All that can be asked of a picture when there is no exact one.
pub(super) fn check_is_drawn(picture: &RgbaImage) -> Result<()> {
    let drawn = picture.pixels().filter(|pixel| pixel.0[..3] != [0; 3]).count();
    ensure!(drawn > picture.pixels().len() / 50, "the picture is all but empty");
    Ok(())
}

/// The peers write linear light, where Pleach writes sRGB.
pub(super) fn encode_as_srgb(picture: &mut RgbaImage) {
    for pixel in picture.pixels_mut() {
        let [r, g, b, _] = pixel.0.map(|value| f32::from(value) / 255.0);
        *pixel = Rgba(Color::linear(r, g, b).to_srgb8());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A small grey bar on black.
    fn bar(left: u32, grey: u8) -> RgbaImage {
        RgbaImage::from_fn(100, 100, |x, _| Rgba([grey * u8::from(x / 4 == left / 4); 4]))
    }

    #[test]
    fn a_picture_must_show_the_same_thing_however_little_there_is() {
        let exact = bar(40, 100);
        assert_eq!(check(&exact, &exact, true).unwrap(), MOST_PSNR);
        // A twenty-fifth of the pixels are off by a fifth of the range: an RMS error of 1/25.
        assert!((psnr(&bar(40, 151), &exact) - 27.96).abs() < 0.01);

        assert!(check(&bar(40, 110), &exact, false).is_ok());
        assert!(check(&bar(40, 110), &exact, true).is_err());
        assert!(check(&bar(44, 100), &exact, false).is_err());
        assert!(check(&bar(40, 0), &exact, false).is_err());
        assert!(check_is_drawn(&exact).is_ok() && check_is_drawn(&bar(40, 0)).is_err());
    }
}
