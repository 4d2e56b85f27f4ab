//! LAZ, whose chunks are decompressed in parallel. The `laz` crate trusts the sizes in a file, so each
//! is checked here first.

use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};

use laz::laszip::ChunkTable;
use laz::record::{
    LayeredPointRecordDecompressor, RecordDecompressor, SequentialPointRecordDecompressor,
};
use laz::{LazItem, LazItemType, LazVlr};
use rayon::prelude::*;

use super::header::{Header, real, whole};
use crate::Cause;
use crate::error::malformed;
use crate::job::Job;
use crate::limits::DECODED_BYTES;
use crate::records::Number::{I64, U16, U32};

/// The first compressor, which has no chunks.
const POINTWISE: usize = 1;

pub(super) fn decompress(header: &Header, bytes: &[u8], job: &Job) -> Result<Vec<u8>, Cause> {
    let Header { points, point_size, .. } = *header;
    let size = points.saturating_mul(point_size);
    DECODED_BYTES.check(size as u64, job.bytes_read())?;
    let record = header.record(LazVlr::USER_ID, LazVlr::RECORD_ID.into()).unwrap_or_default();
    // `items_size` would overflow 16 bits.
    let bytes_in = |it: &LazVlr| it.items().iter().map(|it| usize::from(it.size())).sum::<usize>();
    let scheme = LazVlr::from_buffer(record).ok().filter(|it| bytes_in(it) == point_size);
    let scheme =
        scheme.ok_or_else(|| malformed!("it does not say how its points are compressed"))?;
    let chunks = match whole(record, 0, U16) {
        _ if points == 0 => Vec::new(),
        POINTWISE => vec![(&bytes[header.first_point..], points)],
        _ => chunks(header, bytes, &scheme).ok_or_else(|| {
            malformed!("the file is cut short, or its table of chunks is damaged")
        })?,
    };

    let mut decompressed = vec![0; size];
    let mut rest = &mut decompressed[..];
    let mut tasks = Vec::new();
    for (chunk, count) in chunks {
        let length = count.saturating_mul(point_size).min(rest.len());
        tasks.extend(
            rest.split_off_mut(..length).filter(|it| !it.is_empty()).map(|out| (chunk, out)),
        );
    }
    let is_whole = rest.is_empty()
        && tasks.into_par_iter().all(|(chunk, out)| {
            let decode = AssertUnwindSafe(|| decode(chunk, scheme.items(), point_size, out));
            // Its arithmetic decoder indexes tables by what it reads.
            matches!(catch_unwind(decode), Ok(Some(())))
        });
    is_whole.then_some(decompressed).ok_or_else(|| malformed!("its compressed points are damaged"))
}

/// Each chunk's bytes, and how many points it has at most.
fn chunks<'a>(header: &Header, bytes: &'a [u8], scheme: &LazVlr) -> Option<Vec<(&'a [u8], usize)>> {
    let start = header.first_point + 8;
    // A program that could not seek has put the table's place at the end.
    let places = [header.first_point, bytes.len() - 8].map(|at| real(bytes, at, I64) as usize);
    let place = places.into_iter().find(|&place| place >= start)?;
    let mut data = bytes.get(start..place)?;
    let table = &bytes[place..];
    if whole(table, 4, U32) > 1 + data.len() / header.point_size {
        return None;
    }
    let is_variable = scheme.uses_variable_size_chunks();
    let table =
        catch_unwind(|| ChunkTable::read(&mut Cursor::new(table), is_variable)).ok()?.ok()?;
    let chunk = |entry: &laz::laszip::ChunkTableEntry| {
        let count = if is_variable { entry.point_count } else { scheme.chunk_size().into() };
        Some((data.split_off(..entry.byte_count as usize)?, count as usize))
    };
    table.as_ref().iter().map(chunk).collect()
}

fn decode(chunk: &[u8], items: &Vec<LazItem>, point_size: usize, out: &mut [u8]) -> Option<()> {
    let source = Cursor::new(chunk);
    let mut decoder: Box<dyn RecordDecompressor<_>> = match items.iter().map(layers).sum() {
        0 => Box::new(SequentialPointRecordDecompressor::new(source)),
        layers => {
            // The first point and the count come before the layers' sizes.
            let sizes =
                (0..layers).map(|layer: usize| whole(chunk, point_size + 4 + 4 * layer, U32));
            (sizes.map(|size| size as u64).sum::<u64>() <= chunk.len() as u64).then_some(())?;
            Box::new(LayeredPointRecordDecompressor::new(source))
        }
    };
    decoder.set_fields_from(items).ok().filter(|()| decoder.record_size() == point_size)?;
    out.chunks_exact_mut(point_size).try_for_each(|point| decoder.decompress_next(point).ok())
}

/// How many layers an item is compressed in. Those from before LAS 1.4 have none.
fn layers(item: &LazItem) -> usize {
    match item.item_type() {
        LazItemType::Point14 => 9,
        LazItemType::RGBNIR14 => 2,
        LazItemType::RGB14 | LazItemType::WavePacket14 => 1,
        LazItemType::Byte14(count) => count.into(),
        _ => 0,
    }
}
