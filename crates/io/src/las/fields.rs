//! Where each format of point keeps its numbers.

use pleach_math::DVec3;

use super::header::{Header, padded, real, whole};
use crate::error::malformed;
use crate::records::Column;
use crate::records::Number::{self, *};
use crate::{Cause, text};

/// A format's size, and where it has the time, the colour and the infrared.
type Layout = (usize, Option<usize>, Option<usize>, Option<usize>);

const FORMATS: [Layout; 11] = [
    (20, None, None, None),
    (28, Some(20), None, None),
    (26, None, Some(20), None),
    (34, Some(20), Some(28), None),
    (57, Some(20), None, None),
    (63, Some(20), Some(28), None),
    (30, Some(22), None, None),
    (36, Some(22), Some(30), None),
    (38, Some(22), Some(30), Some(36)),
    (59, Some(22), None, None),
    (67, Some(22), Some(30), Some(36)),
];
const FIRST_WIDE_FORMAT: usize = 6;

/// The types of extra bytes, by their number less one.
const EXTRA_NUMBERS: [Number; 10] = [U8, I8, U16, I16, U32, I32, U64, I64, F32, F64];

struct Points<'a> {
    bytes: &'a [u8],
    size: usize,
}

/// The positions in metres, and every other field that is not zero throughout.
pub(super) fn columns<'a>(
    header: &Header,
    bytes: &'a [u8],
    unit: DVec3,
) -> Result<Vec<Column<'a>>, Cause> {
    let Header { format, point_size, .. } = *header;
    let unknown = || Cause::Unsupported(format!("point format {format}"));
    let &(size, time, color, infrared) = FORMATS.get(format).ok_or_else(unknown)?;
    if point_size < size {
        return Err(malformed!("a point of format {format} cannot fit in {point_size} bytes"));
    }
    let points = Points { bytes, size: point_size };
    let rows = 0..header.points;
    let is_used = |column: &Column| rows.clone().any(|row| column.get(row) != 0.0);

    let mut scalars = points.basics(format >= FIRST_WIDE_FORMAT);
    scalars.extend(time.map(|at| {
        // An `f32` of the whole time would be half a minute out.
        let time = points.column("gps_time", F64, at);
        let earliest = rows.clone().map(|row| time.get(row)).fold(f64::INFINITY, f64::min);
        time.map(move |time| time - earliest)
    }));
    scalars.extend(infrared.map(|at| points.column("infrared", U16, at)));
    scalars.retain(is_used);

    let position = ["x", "y", "z"].into_iter().enumerate().map(|(axis, name)| {
        let [scale, offset] = [header.scale, header.offset].map(|it| it[axis] * unit[axis]);
        points.column(name, I32, 4 * axis).map(move |steps| steps * scale + offset)
    });
    let channels = |at: usize| {
        [("red", 0), ("green", 2), ("blue", 4)]
            .map(|(name, step)| points.column(name, U16, at + step))
    };
    let color = color.map(channels).filter(|channels| channels.iter().any(is_used));
    let extras = points.extras(header.record("LASF_Spec", 4).unwrap_or_default(), size);
    Ok(position.chain(color.into_iter().flatten()).chain(scalars).chain(extras).collect())
}

impl<'a> Points<'a> {
    fn column(&self, name: &str, number: Number, at: usize) -> Column<'a> {
        Column::packed(name, number, self.bytes.get(at..).unwrap_or_default(), self.size, false)
    }

    fn bits(&self, name: &str, at: usize, lowest: u8, count: u8) -> Column<'a> {
        self.column(name, U8, at)
            .map(move |byte| (byte as u8 >> lowest & ((1 << count) - 1)).into())
    }

    /// What every point has.
    fn basics(&self, is_wide: bool) -> Vec<Column<'a>> {
        let width = if is_wide { 4 } else { 3 };
        let mut columns = vec![
            self.column("intensity", U16, 12),
            self.bits("return_number", 14, 0, width),
            self.bits("number_of_returns", 14, width, width),
            self.column("user_data", U8, 17),
        ];
        columns.extend(match is_wide {
            true => [
                self.column("classification", U8, 16),
                self.bits("classification_flags", 15, 0, 4),
                self.column("scan_angle", I16, 18).map(|steps| steps * 0.006),
                self.column("point_source_id", U16, 20),
            ],
            false => [
                self.bits("classification", 15, 0, 5),
                self.bits("classification_flags", 15, 5, 3),
                self.column("scan_angle", I8, 16),
                self.column("point_source_id", U16, 18),
            ],
        });
        columns
    }

    /// The fields that a file describes for itself, from `at` on.
    fn extras(&self, descriptions: &[u8], mut at: usize) -> Vec<Column<'a>> {
        const HAS_SCALE: usize = 8;
        const HAS_OFFSET: usize = 16;
        let mut columns = Vec::new();
        for description in descriptions.as_chunks::<192>().0 {
            let options = whole(description, 3, U8);
            let Some(kind) = whole(description, 2, U8).checked_sub(1) else {
                at += options;
                continue;
            };
            let number = EXTRA_NUMBERS[kind % 10];
            let count = (kind / 10 + 1).min(3);
            let name = text::name(padded(&description[4..36]));
            for index in 0..count {
                let given = |flag, at| {
                    (options & flag != 0).then(|| real(description, at + 8 * index, F64))
                };
                let scale = given(HAS_SCALE, 112).unwrap_or(1.0);
                let offset = given(HAS_OFFSET, 136).unwrap_or(0.0);
                let name = if count > 1 { format!("{name}_{index}") } else { name.clone() };
                if at + number.size() <= self.size {
                    columns.push(self.column(&name, number, at).map(move |it| it * scale + offset));
                }
                at += number.size();
            }
        }
        columns
    }
}
