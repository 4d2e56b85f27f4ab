//! Meshes: each primitive becomes a part, and primitives with the same geometry share it.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use pleach_graph::{Content, Part};
use pleach_mesh::Repairs;
use rayon::prelude::*;

use super::data::Data;
use super::geometry::{Built, Geometry};
use super::index::Index;
use super::material::{Binding, Materials};
use super::metadata::{Metadata, Notes};
use super::schema::{self, Document};
use crate::error::{Locate, malformed};
use crate::job::Job;
use crate::variants::PartVariants;
use crate::{Cause, Variants, Warning};

/// About what a morph target costs, besides its vertices.
const TARGET_BYTES: usize = 128;

/// What a glTF mesh gives the nodes that use it.
pub(super) struct Mesh {
    pub content: Content,
    pub variants: Option<Variants>,
    /// The weight of each morph target, unless the node has its own.
    pub weights: Vec<f32>,
    /// How many joints its skin must have.
    pub joints: usize,
}

/// The number of a primitive's geometry, and its materials.
type PartPlan = (usize, PartVariants);

/// Each different geometry, with the first mesh that has it.
type Geometries<'a> = IndexMap<Geometry<'a>, Index<schema::Mesh>, RandomState>;

pub(super) fn read_all(
    data: &Data,
    materials: &Materials,
    job: &mut Job,
) -> Result<Vec<Mesh>, Cause> {
    let mut geometries = Geometries::default();
    let mut plans = Vec::new();
    for (index, mesh) in Index::<schema::Mesh>::all(data.document) {
        let mut plan = Vec::new();
        for primitive in &mesh.primitives {
            let binding = materials.get(primitive.material).at(index)?;
            report_omissions(primitive, binding, job);
            if primitive.attributes.contains_key("POSITION") {
                let metadata = data.carry(&metadata(data.document, mesh, primitive))?;
                let entry = geometries.entry(Geometry::new(primitive, binding.uv_sets, metadata));
                plan.push((
                    entry.index(),
                    part_variants(data, primitive, materials, job).at(index)?,
                ));
                entry.or_insert(index);
            }
        }
        plans.push((index, plan));
    }
    let built = build_all(data, geometries, job)?;
    let name = |(index, variant): (Index<_>, &schema::Variant)| match &*variant.name {
        "" => index.to_string().into(),
        name => name.into(),
    };
    let names = Index::<schema::Variant>::all(data.document).map(name).collect();
    plans.into_iter().map(|(index, plan)| assemble(data, index, plan, &built, &names)).collect()
}

fn part_variants(
    data: &Data,
    primitive: &schema::Primitive,
    all: &Materials,
    job: &mut Job,
) -> Result<PartVariants, Cause> {
    let own = all.get(primitive.material)?;
    let mut materials = BTreeMap::new();
    for mapping in &primitive.extensions.variants.mappings {
        let binding = all.get(Some(mapping.material))?;
        if binding.uv_sets != own.uv_sets {
            job.ignore("a variant that reads other sets of UVs than its primitive's own material");
            continue;
        }
        for variant in &mapping.variants {
            variant.get(data.document)?;
            materials.entry(variant.position()).or_insert_with(|| binding.material.clone());
        }
    }
    Ok(PartVariants { default: Some(own.material.clone()), materials })
}

/// The copyright goes with every mesh, so that it follows a part that is taken from its model.
fn metadata(document: &Document, mesh: &schema::Mesh, primitive: &schema::Primitive) -> Metadata {
    let mut metadata = Metadata::default();
    let copyright = document.asset.copyright.clone();
    metadata.insert("asset", Notes { copyright, ..Notes::default() });
    metadata.keep("mesh", None, &mesh.extras);
    metadata.keep("primitive", None, &primitive.extras);
    metadata
}

/// Each geometry's mesh, and how many joints it names.
fn build_all(
    data: &Data,
    geometries: Geometries,
    job: &mut Job,
) -> Result<Vec<(pleach_mesh::Mesh, usize)>, Cause> {
    let geometries = Vec::from_iter(geometries);
    let build = |&(ref geometry, index): &(Geometry, Index<schema::Mesh>)| {
        let name = index.get(data.document)?.name.as_deref().filter(|name| !name.is_empty());
        let built = geometry.build(data, name).at(index)?;
        let last_joint = built.mesh.joints().as_flattened().iter().max();
        let joints = last_joint.map_or(0, |&last| usize::from(last) + 1);
        Ok((index, built, joints))
    };
    let mut meshes = Vec::new();
    let mut all_repairs = Vec::new();
    for batch in geometries.chunks(geometries.len().div_ceil(20).max(64)) {
        // Gathered in order, so that the same file always gives the same error.
        for result in batch.par_iter().map(build).collect::<Vec<Result<_, Cause>>>() {
            let (index, Built { mesh, repairs, damaged }, joints) = result?;
            all_repairs.push(repairs);
            for (attribute, fault) in damaged {
                job.miss(format!("{attribute} of {index}"), fault);
            }
            meshes.push((mesh, joints));
        }
        job.advance(0.5..0.9, meshes.len() as f32 / geometries.len() as f32);
    }
    report_repairs(&all_repairs, job);
    Ok(meshes)
}

fn report_repairs(all: &[Repairs], job: &mut Job) {
    let total = |count: fn(&Repairs) -> usize| all.iter().map(count).sum();
    job.repaired(total(|it| it.normals), "bad normal", "replaced {}");
    job.repaired(total(|it| it.uvs), "bad UV", "replaced {} with (0, 0)");
    job.repaired(total(|it| it.colors), "bad vertex colour", "replaced {} with white");
    job.repaired(total(|it| it.tangents), "bad tangent", "left out the tangents of meshes with {}");
}

fn assemble(
    data: &Data,
    index: Index<schema::Mesh>,
    plan: Vec<PartPlan>,
    built: &[(pleach_mesh::Mesh, usize)],
    variant_names: &Arc<[Arc<str>]>,
) -> Result<Mesh, Cause> {
    let mesh = index.get(data.document)?;
    let targets = mesh.primitives.iter().map(|it| it.targets.len()).max().unwrap_or(0);
    let weights = mesh.weights.clone().filter(|_| targets > 0);
    let weights = weights.unwrap_or_else(|| vec![0.0; targets]);
    if weights.len() != targets {
        return Err(malformed!("{index} has {} weights for {targets} targets", weights.len()));
    }
    plan.iter().try_for_each(|&(at, _)| spend_idle_targets(data, &built[at].0, targets))?;
    let joints = plan.iter().map(|&(geometry, _)| built[geometry].1).max().unwrap_or(0);
    let part = |(geometry, materials): &PartPlan| Part {
        mesh: built[*geometry].0.clone(),
        material: materials.default.clone(),
    };
    let content = match plan[..] {
        [] => Content::Empty,
        _ => Content::Mesh(plan.iter().map(part).collect()),
    };
    let varies = plan.iter().any(|(_, part)| !part.materials.is_empty());
    let variants = varies.then(|| Variants {
        names: variant_names.clone(),
        chosen: None,
        parts: plan.into_iter().map(|(_, part)| part).collect(),
    });
    Ok(Mesh { content, variants, weights, joints })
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

fn report_omissions(primitive: &schema::Primitive, binding: &Binding, job: &mut Job) {
    if !primitive.attributes.contains_key("POSITION") {
        job.ignore("a primitive with no positions");
    }
    let has_uvs = |set| primitive.attributes.contains_key(&format!("TEXCOORD_{set}"));
    if !binding.uv_sets_read.iter().all(has_uvs) {
        let how = "a primitive lacks the UVs that its material reads, so they are (0, 0)";
        job.warn(Warning::Repaired(how.into()));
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
