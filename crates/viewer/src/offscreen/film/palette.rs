//! Choosing the colours of one frame of a GIF.

use std::cmp::Reverse;

use color_quant::NeuQuant;
use foldhash::HashMap;

/// The index of a pixel that leaves what is under it.
pub(super) const CLEAR: u8 = u8::MAX;
const COLORS: usize = CLEAR as usize;

/// So many of the picture's commonest colours are kept exactly. A background that came out a little
/// differently in each frame would show the tracks of whatever had crossed it.
const PINNED: usize = 8;

/// About how many pixels the other colours are learnt from.
const SAMPLES: usize = 40_000;

/// Three bytes for each of 256 colours, and an index for each pixel.
pub(super) fn quantize(pixels: &[[u8; 4]], is_drawn: impl Fn(usize) -> bool) -> (Vec<u8>, Vec<u8>) {
    let opaque = |&[r, g, b, _]: &[u8; 4]| [r, g, b, u8::MAX];
    let drawn = || (0..pixels.len()).filter(|&at| is_drawn(at)).map(|at| opaque(&pixels[at]));
    let mut exact = by_frequency(drawn());
    let mut learnt = None;
    if exact.len() > COLORS {
        exact = by_frequency(pixels.iter().map(opaque));
        exact.truncate(PINNED);
        let others = Vec::from_iter(drawn().filter(|color| !exact.contains(color)));
        let samples = others.repeat(SAMPLES.div_ceil(others.len()));
        let stride = (samples.len() / SAMPLES).clamp(1, 30) as i32;
        learnt = Some(NeuQuant::new(stride, COLORS - PINNED, samples.as_flattened()));
    }

    let mut palette = Vec::from_iter(exact.iter().flat_map(|&[r, g, b, _]| [r, g, b]));
    palette.extend(learnt.iter().flat_map(NeuQuant::color_map_rgb));
    palette.resize(3 * (COLORS + 1), 0);
    let mut known = HashMap::from_iter(exact.into_iter().zip(0..CLEAR));
    let nearest =
        |color: &[u8; 4]| learnt.as_ref().map_or(0, |it| PINNED + it.index_of(color)) as u8;
    let index = |(at, pixel)| match is_drawn(at) {
        true => *known.entry(opaque(pixel)).or_insert_with_key(nearest),
        false => CLEAR,
    };
    (palette, pixels.iter().enumerate().map(index).collect())
}

/// The different colours, commonest first.
fn by_frequency(colors: impl Iterator<Item = [u8; 4]>) -> Vec<[u8; 4]> {
    let mut counts = HashMap::<_, u32>::default();
    colors.for_each(|color| *counts.entry(color).or_default() += 1);
    let mut counted = Vec::from_iter(counts);
    counted.sort_unstable_by_key(|&(color, count)| (Reverse(count), color));
    counted.into_iter().map(|(color, _)| color).collect()
}
