//! The GLB container: a header, a chunk of JSON and a chunk of binary data.

use std::io::Write;

use crate::error::malformed;
use crate::{Cause, limits};

/// A file's JSON and its binary chunk. What is not GLB is all JSON, whatever its extension.
pub(super) fn split(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), Cause> {
    let Some(header) = bytes.strip_prefix(b"glTF") else { return Ok((bytes, None)) };
    let (version, header) = number(header)?;
    if version != 2 {
        return Err(Cause::Unsupported(format!("GLB version {version}")));
    }
    let length = number(header)?.0;
    let size = bytes.len();
    let chunks = bytes.get(12..length);
    let chunks =
        chunks.ok_or_else(|| malformed!("it has {size} bytes, but its header says {length}"))?;
    let Chunk { kind: b"JSON", content: json, rest } = chunk(chunks)? else {
        return Err(malformed!("its first chunk is not JSON"));
    };
    let second = (!rest.is_empty()).then(|| chunk(rest)).transpose()?;
    let binary = second.filter(|chunk| chunk.kind == b"BIN\0").map(|chunk| chunk.content);
    // The padding should be spaces, but some writers use zeros.
    let end = json.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    Ok((&json[..end], binary))
}

/// Writes a GLB file. `binary` is a multiple of four bytes.
pub(super) fn join(json: &[u8], binary: &[u8], file: &mut dyn Write) -> Result<(), Cause> {
    let padded = json.len().next_multiple_of(4);
    let length = 20 + padded + if binary.is_empty() { 0 } else { 8 + binary.len() };
    limits::at_most("bytes in one .glb file", length as u64, u32::MAX.into())?;
    let word = |number: usize| (number as u32).to_le_bytes();
    file.write_all([*b"glTF", word(2), word(length), word(padded), *b"JSON"].as_flattened())?;
    file.write_all(json)?;
    file.write_all(&b"   "[..padded - json.len()])?;
    if !binary.is_empty() {
        file.write_all([word(binary.len()), *b"BIN\0"].as_flattened())?;
        file.write_all(binary)?;
    }
    Ok(())
}

struct Chunk<'a> {
    kind: &'a [u8; 4],
    content: &'a [u8],
    /// What follows it.
    rest: &'a [u8],
}

fn chunk(bytes: &[u8]) -> Result<Chunk<'_>, Cause> {
    let (length, rest) = number(bytes)?;
    let (kind, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
    let (content, rest) = rest.split_at_checked(length).ok_or_else(cut_short)?;
    Ok(Chunk { kind, content, rest })
}

fn number(bytes: &[u8]) -> Result<(usize, &[u8]), Cause> {
    let (number, rest) = bytes.split_first_chunk().ok_or_else(cut_short)?;
    Ok((u32::from_le_bytes(*number) as usize, rest))
}

fn cut_short() -> Cause {
    malformed!("it ends in the middle of a chunk")
}

#[cfg(all(test, target_os = "linux", target_pointer_width = "64"))]
mod tests {
    use super::*;

    /// The zeros are never touched, so they take no memory.
    #[test]
    fn a_glb_holds_up_to_four_gibibytes() {
        let zeros = vec![0; 1 << 32];
        let write = |length: usize| join(b"{}", &zeros[..length - 32], &mut std::io::sink());
        assert!(write((1 << 32) - 4).is_ok());
        assert!(matches!(write(1 << 32), Err(Cause::TooLarge { .. })));
    }
}
