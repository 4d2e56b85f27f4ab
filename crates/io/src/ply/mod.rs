//! PLY, text and binary: a mesh if it has faces or edges, and otherwise a point cloud.

mod elements;
mod faces;
mod header;
mod mesh;

use elements::Element;
use pleach_graph::Scene;

use crate::error::malformed;
use crate::job::Job;
use crate::origin::Origin;
use crate::records::{self, Vertices};
use crate::{Cause, Model, text};

pub(crate) fn read(scene: &mut Scene, bytes: &[u8], job: &mut Job) -> Result<Model, Cause> {
    let bytes = text::ascii_compatible(bytes);
    let header = header::parse(&bytes, job)?;
    let mut elements = elements::read(&header, job)?;
    let mut take = |name: &str| {
        let at = elements.iter().position(|element| element.name.eq_ignore_ascii_case(name));
        at.map(|at| elements.remove(at))
    };
    let vertices = take("vertex").ok_or_else(|| malformed!("it has no vertex element"))?;
    let [faces, strips, edges] =
        ["face", "tristrips", "edge"].map(|name| take(name).filter(|element| element.count > 0));
    for other in elements.iter().filter(|element| element.count > 0) {
        job.ignore(format!("the element {}", text::quote(other.name.as_bytes())));
    }
    vertices.report_lists(job);
    let Element { count, columns, .. } = vertices;
    let vertices = Vertices::new(count, columns)?;

    let mut origin = Origin::default();
    let nodes = match (&faces, &strips, &edges) {
        (None, None, None) => records::cloud(&vertices, job)?,
        _ => {
            let mesher = mesh::Mesher::new(&vertices, &mut origin);
            vec![mesher.node(faces, strips, edges, &header.textures, job)?]
        }
    };
    job.model(scene, origin, nodes)
}
