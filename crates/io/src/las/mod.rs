//! LAS 1.0 to 1.4 and its compressed form LAZ: the points of a laser survey.

mod compressed;
mod fields;
mod header;
mod units;

use std::borrow::Cow;

use header::Header;
use pleach_graph::Scene;

use crate::error::malformed;
use crate::job::Job;
use crate::origin::Origin;
use crate::records::{self, Vertices};
use crate::{Cause, Model};

pub(crate) fn read(scene: &mut Scene, bytes: &[u8], job: &mut Job) -> Result<Model, Cause> {
    let header = Header::parse(bytes)?;
    let points = match header.is_compressed {
        true => Cow::from(compressed::decompress(&header, bytes, job)?),
        false => plain_points(&header, bytes)?.into(),
    };
    job.advance(0.0..0.5, 1.0);
    let columns = fields::columns(&header, &points, units::in_metres(&header, job))?;
    let nodes = records::cloud(&Vertices::new(header.points, columns)?, job)?;
    job.model(scene, Origin::default(), nodes)
}

fn plain_points<'a>(header: &Header, bytes: &'a [u8]) -> Result<&'a [u8], Cause> {
    let Header { points, point_size, .. } = *header;
    let rest = &bytes[header.first_point..];
    match rest.len() / point_size {
        count if count < points => {
            Err(malformed!("the file is cut short: it has {count} of its {points} points"))
        }
        _ => Ok(&rest[..points * point_size]),
    }
}
