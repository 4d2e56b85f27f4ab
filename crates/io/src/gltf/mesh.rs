//! Meshes: each primitive becomes a part, and primitives with the same geometry share it.

use std::sync::Arc;

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use pleach_graph::{Content, Part};
use rayon::prelude::*;

use super::data::Data;
use super::geometry::Geometry;
use super::index::Index;
use super::material::Materials;
use super::schema;
use crate::Cause;
use crate::error::{Locate, malformed};
use crate::job::Job;

/// About what a morph target costs, besides its vertices.
const TARGET_BYTES: usize = 128;

/// What a glTF mesh gives the nodes that use it.
pub(super) struct Mesh {
    pub content: Content,
    /// The weight of each morph target, unless the node has its own.
    pub weights: Vec<f32>,
    /// How many joints its skin must have.
    pub joints: usize,
}

pub(super) fn read_all(
    data: &Data,
    materials: &Materials,
    job: &mut Job,
) -> Result<Vec<Mesh>, Cause> {
    // Each different geometry, with the first mesh that has it.
    let mut geometries = IndexMap::<_, _, RandomState>::default();
    let mut plans = Vec::new();
    for (index, mesh) in Index::<schema::Mesh>::all(data.document) {
        let mut plan = Vec::new();
        for primitive in &mesh.primitives {
            report_omissions(primitive, job);
            if primitive.attributes.contains_key("POSITION") {
                let look = materials.get(primitive.material).at(index)?;
                let entry = geometries.entry(Geometry::new(primitive, look.uv_sets));
                plan.push((entry.index(), &look.material));
                entry.or_insert((index, mesh.name.as_deref().filter(|name| !name.is_empty())));
            }
        }
        plans.push((index, mesh, plan));
    }

    let geometries = Vec::from_iter(geometries);
    let mut built = Vec::new();
    for batch in geometries.chunks(geometries.len().div_ceil(20).max(64)) {
        let build = |&(ref geometry, (index, name)): &(Geometry, (Index<schema::Mesh>, _))| {
            let mesh = geometry.build(data, name).at(index)?;
            let joints =
                mesh.joints().as_flattened().iter().max().map_or(0, |&last| usize::from(last) + 1);
            Ok((mesh, joints))
        };
        // Gathered in order, so that the same file always gives the same error.
        for result in batch.par_iter().map(build).collect::<Vec<Result<_, Cause>>>() {
            built.push(result?);
        }
        job.advance(0.5..0.9, built.len() as f32 / geometries.len() as f32);
    }

    let assemble = |(index, mesh, plan): (Index<_>, &schema::Mesh, Vec<(usize, &_)>)| {
        let targets =
            mesh.primitives.iter().map(|primitive| primitive.targets.len()).max().unwrap_or(0);
        let weights =
            mesh.weights.clone().filter(|_| targets > 0).unwrap_or_else(|| vec![0.0; targets]);
        if weights.len() != targets {
            return Err(malformed!("{index} has {} weights for {targets} targets", weights.len()));
        }
        plan.iter().try_for_each(|&(at, _)| spend_idle_targets(data, &built[at].0, targets))?;
        let joints = plan.iter().map(|&(geometry, _)| built[geometry].1).max().unwrap_or(0);
        let part = |&(geometry, material): &(usize, _)| Part {
            mesh: built[geometry].0.clone(),
            material: Some(Arc::clone(material)),
        };
        let content = if plan.is_empty() {
            Content::Empty
        } else {
            Content::Mesh(plan.iter().map(part).collect())
        };
        Ok(Mesh { content, weights, joints })
    };
    plans.into_iter().map(assemble).collect()
}

/// A morph target that moves nothing costs a file three bytes, but is drawn and saved in full.
pub(super) fn spend_idle_targets(
    data: &Data,
    mesh: &pleach_mesh::Mesh,
    targets: usize,
) -> Result<(), Cause> {
    let given = mesh.morph_targets().iter().filter(|it| !it.positions.is_empty()).count();
    data.spend(targets - given, TARGET_BYTES + size_of_val(mesh.positions()))
}

fn report_omissions(primitive: &schema::Primitive, job: &mut Job) {
    if !primitive.attributes.contains_key("POSITION") {
        job.ignore("a primitive with no positions");
    }
    if primitive.attributes.contains_key("JOINTS_1") {
        job.ignore("the pull of all but a vertex's four strongest joints");
    }
    for name in primitive.targets.iter().flat_map(|target| target.keys()) {
        if !["POSITION", "NORMAL", "TANGENT"].contains(&name.as_str()) {
            job.ignore(format!("the morphing of {name}"));
        }
    }
}
