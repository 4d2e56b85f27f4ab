//! Binary STL: a header, a count, and a record for each facet.

use pleach_math::Vec3;

use super::Facet;
use crate::Cause;
use crate::error::malformed;
use crate::job::Job;

const HEADER: usize = 80;
/// Where the records start, after the header and the count.
const START: usize = HEADER + 4;
/// A normal, three corners and a 16-bit attribute.
const RECORD: usize = 50;

pub(super) struct File<'a> {
    pub header: &'a [u8],
    records: &'a [[u8; RECORD]],
}

/// Whether the file is exactly as long as a binary one with its count would be.
pub(super) fn has_stated_size(bytes: &[u8]) -> bool {
    let size = |count| START as u64 + RECORD as u64 * u64::from(count);
    stated_count(bytes).map(size) == Some(bytes.len() as u64)
}

fn stated_count(bytes: &[u8]) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(HEADER..)?.first_chunk()?))
}

impl<'a> File<'a> {
    pub(super) fn new(bytes: &'a [u8], job: &mut Job) -> Result<Self, Cause> {
        let short = "it neither starts with \"solid\" nor is as long as a binary header";
        let count = stated_count(bytes).ok_or_else(|| malformed!("{short}"))? as usize;
        let (all, spare) = bytes[START..].as_chunks();
        // Programs that stream their triangles leave the count at zero.
        let count = if count == 0 && spare.is_empty() { all.len() } else { count };
        let records = all.get(..count).ok_or_else(|| {
            malformed!("the header counts {count} triangles, but the file holds {}", all.len())
        })?;
        if all.len() > count {
            job.ignore(format!("what follows the {count} triangles that the header counts"));
        }
        Ok(Self { header: &bytes[..HEADER], records })
    }

    pub(super) fn facets(&self) -> impl ExactSizeIterator<Item = Facet> + Clone {
        self.records.iter().map(|record| {
            let number = |at: usize| f32::from_le_bytes(record.as_chunks().0[at]);
            let vector = |at: usize| Vec3::new(number(at), number(at + 1), number(at + 2));
            Facet { normal: vector(0), corners: [vector(3), vector(6), vector(9)] }
        })
    }

    pub(super) fn attributes(&self) -> impl Iterator<Item = u16> + Clone {
        self.records.iter().map(|&[.., low, high]| u16::from_le_bytes([low, high]))
    }

    /// The first corner that is not finite, as a fault in the file's own terms.
    pub(super) fn bad_corner(&self) -> Option<Cause> {
        self.facets().enumerate().find_map(|(index, facet)| {
            let at = facet.corners.into_iter().find(|corner| !corner.is_finite())?;
            Some(malformed!("triangle {index} has a corner at {at}"))
        })
    }
}
