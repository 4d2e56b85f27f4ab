//! LZF, in which each run is either literal or a copy of what has been written.

/// The bytes, unless they are damaged or not of this `size`.
pub(super) fn decompress(mut packed: &[u8], size: usize) -> Option<Vec<u8>> {
    /// A run of three bytes gives up to 264.
    const BEST_RATIO: usize = 88;
    let mut bytes = Vec::with_capacity(size.min(packed.len().saturating_mul(BEST_RATIO)));
    let next = |packed: &mut &[u8]| packed.split_off_first().map(|&byte| usize::from(byte));
    while let Some(control) = next(&mut packed).filter(|_| bytes.len() <= size) {
        let mut length = match control >> 5 {
            0 => {
                bytes.extend_from_slice(packed.split_off(..=control)?);
                continue;
            }
            7 => 9 + next(&mut packed)?,
            short => 2 + short,
        };
        let distance = 1 + ((control & 31) << 8 | next(&mut packed)?);
        let start = bytes.len().checked_sub(distance)?;
        // A copy may overlap its own output.
        while length > 0 {
            let step = length.min(bytes.len() - start);
            bytes.extend_from_within(start..start + step);
            length -= step;
        }
    }
    (bytes.len() == size).then_some(bytes)
}
