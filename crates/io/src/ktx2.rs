//! KTX2 images that hold Basis Universal data. Only the first level is read, as plain pixels.

use std::ops::Range;

use basisu::{DecodeFlags, Error, TargetFormat, Transcoder};
use pleach_graph::Pixels;

use crate::error::malformed;
use crate::{Cause, limits};

const SIGNATURE: &[u8] = b"\xabKTX 20\xbb\r\n\x1a\n";

/// The places of the header's numbers. The last is the first level's size once it is inflated.
const WIDTH: Range<usize> = 20..24;
const HEIGHT: Range<usize> = 24..28;
const LEVEL_BYTES: Range<usize> = 96..104;

pub(crate) fn is_ktx2(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

pub(crate) fn count_pixels(bytes: &[u8]) -> Result<u64, Cause> {
    limits::check_image(size(bytes)?)
}

pub(crate) fn read_pixels(bytes: &[u8]) -> Result<Pixels, Cause> {
    let [width, height] = size(bytes)?;
    // The transcoder would allocate whatever is claimed. A block of 4x4 pixels takes 16 bytes.
    let blocks = u64::from(width.div_ceil(4)) * u64::from(height.div_ceil(4));
    if number(bytes, LEVEL_BYTES)? / 16 > blocks {
        return Err(damaged("it holds more than one flat picture"));
    }
    let transcoder = Transcoder::new(bytes).map_err(explain)?;
    let rgba = transcoder.transcode(0, TargetFormat::Rgba32, DecodeFlags::NONE).map_err(explain)?;
    Pixels::new(width, height, rgba).map_err(|error| damaged(&error.to_string()))
}

fn size(bytes: &[u8]) -> Result<[u32; 2], Cause> {
    Ok([number(bytes, WIDTH)? as u32, number(bytes, HEIGHT)? as u32])
}

fn number(bytes: &[u8], place: Range<usize>) -> Result<u64, Cause> {
    let bytes = bytes.get(place).ok_or_else(|| damaged("it ends in its header"))?;
    Ok(bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte)))
}

fn explain(error: Error) -> Cause {
    match error {
        Error::Unsupported { .. } | Error::VideoRequiresState => {
            Cause::Unsupported("a KTX2 image that is not a still of 8-bit colours".into())
        }
        _ => damaged("its data is not Basis Universal"),
    }
}

fn damaged(how: &str) -> Cause {
    malformed!("the KTX2 image is damaged: {how}")
}
