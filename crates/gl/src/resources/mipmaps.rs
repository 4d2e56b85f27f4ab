//! Mipmaps made on the CPU with a box filter, for the drivers that `CpuMipmaps` describes.

use std::sync::LazyLock;

use pleach_math::{Color, UVec2};

/// The light of a byte is a number up to this, so that the sum of four still indexes a small table.
const WHITE: usize = 4095;

/// From a byte to its light, and from the sum of four lights to a byte.
struct Curve([u16; 256], Box<[u8]>);

static SRGB: LazyLock<Curve> = LazyLock::new(|| {
    let light = |byte| (Color::srgb_hex(byte as u32).b * WHITE as f32).round() as u16;
    let byte = |sum| (Color::WHITE * (sum as f32 / (4 * WHITE) as f32)).to_srgb8()[0];
    Curve(std::array::from_fn(light), (0..=4 * WHITE).map(byte).collect())
});

/// The level after an RGBA image, with its size, unless the image is one pixel.
pub(super) fn halve(size: UVec2, rgba: &[u8], is_srgb: bool) -> Option<(UVec2, Vec<u8>)> {
    let half = Some((size / 2).max(UVec2::ONE)).filter(|&half| half != size)?;
    // An odd side has a pixel too many, which is skipped in the middle so that nothing shifts.
    let pair = |index: u32, side: u32| {
        let first = 2 * index + (side & 1) * u32::from(index > side / 4);
        [first, (first + 1).min(side - 1)].map(|at| at as usize)
    };
    let (pixels, _) = rgba.as_chunks::<4>();
    let width = size.x as usize;
    let Curve(lights, bytes) = &*SRGB;
    let mut level = Vec::with_capacity(half.element_product() as usize);
    for y in 0..half.y {
        let [upper, lower] = pair(y, size.y).map(|row| &pixels[row * width..][..width]);
        level.extend((0..half.x).map(|x| {
            let [left, right] = pair(x, size.x);
            let four = [upper[left], upper[right], lower[left], lower[right]];
            std::array::from_fn::<u8, 4, _>(|channel| {
                let values = four.iter().map(|pixel| usize::from(pixel[channel]));
                match is_srgb && channel < 3 {
                    true => bytes[values.map(|byte| usize::from(lights[byte])).sum::<usize>()],
                    false => ((values.sum::<usize>() + 2) / 4) as u8,
                }
            })
        }));
    }
    Some((half, level.into_flattened()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn light_is_averaged_and_an_even_colour_is_kept() {
        let pair = [0, 0, 0, 0, 255, 255, 255, 255];
        assert_eq!(halve(UVec2::new(1, 2), &pair, true).unwrap().1, [188, 188, 188, 128]);
        assert_eq!(halve(UVec2::new(2, 1), &pair, false).unwrap().1, [128; 4]);
        assert_eq!(halve(UVec2::ONE, &pair[..4], true), None);
        for byte in 0..=255 {
            let level = halve(UVec2::new(3, 7), &[byte; 84], true);
            assert_eq!(level, Some((UVec2::new(1, 3), vec![byte; 12])));
        }
    }
}
