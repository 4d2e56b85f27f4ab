//! 3MF: a zip of XML models, whose objects are meshes or lists of other objects.

mod archive;
mod meshes;
mod objects;
mod parse;
mod properties;
mod triangles;

use archive::Archive;
use pleach_graph::Scene;
use pleach_math::Axis;

use crate::job::Job;
use crate::{Cause, Model};

pub(crate) fn read(scene: &mut Scene, bytes: &[u8], job: &mut Job) -> Result<Model, Cause> {
    let mut archive = Archive::new(bytes)?;
    let start = archive.start_part(job)?;
    let (nodes, metres) = objects::build(scene, archive, &start, job)?;
    job.stated_model(scene, metres, Axis::Z, nodes)
}
