//! The header, and the variable-length records that describe the points.

use pleach_math::DVec3;

use crate::Cause;
use crate::error::malformed;
use crate::limits::{self, MAX_POINT_BYTES};
use crate::records::Number::{self, F64, U8, U16, U32, U64};

/// The sizes of the first version's header, and of 1.4's.
const SHORTEST: usize = 227;
const EXTENDED: usize = 375;

pub(super) struct Header<'a> {
    /// The layout of a point, from 0 to 10.
    pub format: usize,
    pub is_compressed: bool,
    pub points: usize,
    /// Never zero.
    pub point_size: usize,
    /// Within the file.
    pub first_point: usize,
    pub scale: DVec3,
    pub offset: DVec3,
    records: Vec<Record<'a>>,
}

struct Record<'a> {
    owner: &'a [u8],
    id: usize,
    data: &'a [u8],
}

/// A whole number at a place in `bytes`, or zero past their end.
pub(super) fn whole(bytes: &[u8], at: usize, number: Number) -> usize {
    real(bytes, at, number) as usize
}

/// A number at a place in `bytes`, or NaN past their end.
pub(super) fn real(bytes: &[u8], at: usize, number: Number) -> f64 {
    number.read(bytes.get(at..).unwrap_or_default(), false)
}

/// Text that is padded with NUL.
pub(super) fn padded(bytes: &[u8]) -> &[u8] {
    bytes.split(|&byte| byte == 0).next().unwrap_or_default()
}

impl<'a> Header<'a> {
    pub(super) fn parse(bytes: &'a [u8]) -> Result<Self, Cause> {
        if !bytes.starts_with(b"LASF") {
            return Err(malformed!("it does not start with \"LASF\""));
        }
        let size = whole(bytes, 94, U16);
        let first_point = whole(bytes, 96, U32);
        if bytes.len() < first_point.max(size).max(SHORTEST) {
            return Err(malformed!("its header is cut short"));
        }
        let point_size = whole(bytes, 105, U16);
        limits::at_most("bytes in one point", point_size as u64, MAX_POINT_BYTES)?;
        if point_size == 0 || first_point < SHORTEST {
            return Err(malformed!("its header is damaged"));
        }
        let mut points = whole(bytes, 107, U32);
        let mut records = list(bytes, size, whole(bytes, 100, U32), U16);
        if whole(bytes, 25, U8) >= 4 && size >= EXTENDED {
            points = points.max(whole(bytes, 247, U64));
            records.extend(list(bytes, whole(bytes, 235, U64), whole(bytes, 243, U32), U64));
        }
        let vector = |at: usize| DVec3::from([0, 8, 16].map(|step| real(bytes, at + step, F64)));
        let format = whole(bytes, 104, U8);
        Ok(Self {
            format: format & 63,
            is_compressed: format > 63,
            points,
            point_size,
            first_point,
            scale: vector(131),
            offset: vector(155),
            records,
        })
    }

    /// The data of a variable-length record.
    pub(super) fn record(&self, owner: &str, id: usize) -> Option<&'a [u8]> {
        let is_it = |record: &&Record| record.owner == owner.as_bytes() && record.id == id;
        self.records.iter().find(is_it).map(|record| record.data)
    }
}

/// Those of `count` records that are whole. The type of their `length` tells the two kinds apart.
fn list(bytes: &[u8], start: usize, count: usize, length: Number) -> Vec<Record<'_>> {
    let mut rest = bytes.get(start..).unwrap_or_default();
    let next = || {
        let head = rest.split_off(..52 + length.size())?;
        let data = rest.split_off(..whole(head, 20, length))?;
        Some(Record { owner: padded(&head[2..18]), id: whole(head, 18, U16), data })
    };
    std::iter::from_fn(next).take(count).collect()
}
