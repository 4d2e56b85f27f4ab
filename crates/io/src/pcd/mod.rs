//! The Point Cloud Library's PCD: text, binary and compressed.

mod header;
mod lzf;

use header::{Encoding, Field, Header};
use pleach_graph::Scene;

use crate::error::{Locate, malformed};
use crate::job::Job;
use crate::limits::DECODED_BYTES;
use crate::origin::Origin;
use crate::records::{self, Column, Number, Vertices, read_text_number};
use crate::words::Words;
use crate::{Cause, Model, text};

pub(crate) fn read(scene: &mut Scene, bytes: &[u8], job: &mut Job) -> Result<Model, Cause> {
    let bytes = text::ascii_compatible(bytes);
    let mut words = Words::new(&bytes);
    let header = header::parse(&mut words, job)?;
    let unpacked;
    let columns = match header.encoding {
        Encoding::Text => parse_text(&header, words, job)?,
        Encoding::Binary => in_place(&header, words.after_line())?,
        Encoding::Compressed => {
            unpacked = decompress(&header, words.after_line(), job)?;
            in_place(&header, &unpacked)?
        }
    };
    let columns = columns.into_iter().filter(|column| column.name != Field::PADDING);
    let vertices = Vertices::new(header.points, columns.flat_map(unpack_color).collect())?;
    let nodes = records::cloud(&vertices, job)?;
    job.model(scene, Origin::default(), nodes)
}

fn parse_text(
    header: &Header,
    mut words: Words,
    job: &mut Job,
) -> Result<Vec<Column<'static>>, Cause> {
    let fields = Vec::from_iter(header.fields.iter().filter(|it| it.name != Field::PADDING));
    let padding = header.fields.len() - fields.len();
    let mut values = vec![Vec::new(); fields.len()];
    // Some programs write the padding as text, and some leave it out.
    let mut ahead = words;
    ahead.skip_to_word();
    let is_padded = padding > 0 && std::iter::from_fn(|| ahead.word()).count() > fields.len();
    for point in 0..header.points {
        job.advance(0.0..0.5, words.fraction());
        let mut columns = values.iter_mut();
        for field in header.fields.iter().filter(|it| is_padded || it.name != Field::PADDING) {
            let place = format_args!("point {point} of {}", header.points);
            let value = read_text_number(&mut words).at(place)?;
            if field.name != Field::PADDING {
                columns.next().into_iter().for_each(|column| column.push(value));
            }
        }
        words.end_record()?;
    }
    words.check_commas()?;
    if words.any_word().is_some() {
        job.ignore("what follows the last point");
    }
    let column = |(field, values): (&Field, _)| {
        let column = Column::parsed(&field.name, field.number, values);
        match field.is_color() && field.number == Number::F32 {
            true => column.map(|value| (value as f32).to_bits().into()),
            false => column,
        }
    };
    Ok(fields.into_iter().zip(values).map(column).collect())
}

/// Binary data has each point in turn. Compressed data has each field in turn.
fn in_place<'a>(header: &Header, bytes: &'a [u8]) -> Result<Vec<Column<'a>>, Cause> {
    let Header { points, point_size, .. } = *header;
    if bytes.len() / point_size < points {
        let count = bytes.len() / point_size;
        return Err(malformed!("the file is cut short: it has {count} of its {points} points"));
    }
    let column = |field: &Field| {
        let (start, stride) = match header.encoding {
            Encoding::Compressed => (field.start * points, field.size),
            _ => (field.start, point_size),
        };
        let bytes = bytes.get(start + field.offset..).unwrap_or_default();
        // A colour's bits may spell a NaN, which a conversion would change.
        let number = if field.is_color() { Number::U32 } else { field.number };
        Column::packed(&field.name, number, bytes, stride, false)
    };
    Ok(header.fields.iter().map(column).collect())
}

fn decompress(header: &Header, bytes: &[u8], job: &Job) -> Result<Vec<u8>, Cause> {
    let cut_short = || malformed!("the file is cut short");
    let (sizes, rest) = bytes.split_at_checked(8).ok_or_else(cut_short)?;
    let packed = rest.get(..Number::U32.read(sizes, false) as usize).ok_or_else(cut_short)?;
    let size = Number::U32.read(&sizes[4..], false) as usize;
    DECODED_BYTES.check(size as u64, job.bytes_read())?;
    let unpacked =
        lzf::decompress(packed, size).filter(|_| size / header.point_size == header.points);
    unpacked.ok_or_else(|| malformed!("its compressed points are damaged"))
}

/// Makes three columns of one that has a colour's bytes. Its alpha is seldom set, and never drawn.
fn unpack_color(column: Column<'_>) -> Vec<Column<'_>> {
    if !column.is_named(&Field::COLORS) {
        return vec![column];
    }
    let packed = std::sync::Arc::new(column);
    let channel = |(name, shift): (&str, u32)| {
        let packed = packed.clone();
        Column::new(name, Number::U8, move |row| f64::from((packed.get(row) as i64 >> shift) as u8))
    };
    [("red", 16), ("green", 8), ("blue", 0)].map(channel).into()
}
