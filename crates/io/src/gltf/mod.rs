//! glTF 2.0. The file's JSON becomes a [`Document`], its binary data becomes meshes and images, and
//! each of its scenes becomes a subgraph with its own skins and clips.

#[macro_use]
mod objects;

mod accessor;
mod animation;
mod container;
mod content;
mod data;
mod draco;
mod geometry;
mod graph;
mod index;
mod legacy;
mod material;
mod mesh;
mod metadata;
mod nodes;
mod omissions;
mod pointer;
mod schema;
mod skin;
mod sources;
mod units;
mod vertices;
mod write;

use std::borrow::Cow;

use data::Data;
use nodes::Forest;
use pleach_graph::Scene;
use schema::{Document, Header};
use sources::Sources;
pub(crate) use write::Export;

use crate::error::malformed;
use crate::job::Job;
use crate::{Cause, Model, Warning, text};

/// The extensions that a file may require.
const EXTENSIONS: &[&str] = &[
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_dispersion",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    graph::NAME,
];

pub(crate) fn read(scene: &mut Scene, bytes: &[u8], job: &mut Job) -> Result<Model, Cause> {
    let (json, binary) = container::split(bytes)?;
    let mut json = text::decode(json);
    let mut document = parse(&mut json, job)?;
    document.materials.iter_mut().for_each(legacy::translate);
    let forest = Forest::new(&document)?;
    job.advance(0.0..0.2, 1.0);
    let sources = Sources::fetch(&document, binary, job)?;
    let data = Data::new(&document, &sources, job)?;
    if let Some(extension) = document.extensions.graph.as_ref().filter(|_| !job.is_plain)
        && let Some(model) =
            graph::read(scene, extension, &json, sources.buffer(0.into()), &data, job)?
    {
        return Ok(model);
    }
    omissions::report_extras(&json, job);
    drop(json);
    let materials = material::read_all(&data, &sources, job)?;
    job.advance(0.0..0.5, 1.0);
    let meshes = mesh::read_all(&data, &materials, job)?;

    let conversion = job.conversion(None, scene.up());
    let (mut scenes, mut nodes) = (Vec::new(), vec![None; document.nodes.len()]);
    for (index, roots) in forest.scenes.iter().enumerate() {
        let is_default = index == forest.default;
        let name = roots.source.and_then(|source| source.name.as_deref());
        let name = name.filter(|_| !is_default).unwrap_or(job.name);
        let placed = nodes::place(scene, &data, &meshes, name, conversion, roots)?;
        skin::bind_all(scene, &data, &meshes, &placed)?;
        animation::add_all(scene, &data, &meshes, &placed, job)?;
        units::convert(scene, placed.top.id(), conversion)?;
        for (node, &id) in &placed.nodes {
            let known = &mut nodes[node.position()];
            *known = known.filter(|_| !is_default).or(Some(id));
        }
        scenes.push(placed.top);
    }
    omissions::report_unused(&document, &nodes, job);
    let model = Model::new(scenes[forest.default].clone());
    let has_unread_graph = job.is_plain && document.extensions.graph.is_some();
    Ok(Model { scenes, nodes, has_unread_graph, ..model })
}

/// Parses `json`, and rewrites it if an object has a member twice.
fn parse(json: &mut Cow<'_, str>, job: &mut Job) -> Result<Document, Cause> {
    let mut parsed = serde_json::from_str::<Document>(json);
    if let Err(error) = &parsed
        && error.to_string().starts_with("duplicate field")
        && let Ok(value) = serde_json::from_str::<serde_json::Value>(json)
    {
        job.warn(Warning::Repaired(format!("its JSON has a {error}, so the later value is used")));
        *json = value.to_string().into();
        parsed = serde_json::from_str(json);
    }
    let document = parsed.or_else(|error| {
        // Another version, or an extension that is not known, explains more than the syntax does.
        if let Ok(Header { asset, extensions_required }) = serde_json::from_str(json) {
            check_support(&asset, &extensions_required)?;
        }
        Err(malformed!("its JSON is not glTF: {}", explain(&error)))
    })?;
    check_support(&document.asset, &document.extensions_required)?;
    for name in unknown(&document.extensions_used) {
        job.warn(Warning::UnknownExtension(name.clone()));
    }
    Ok(document)
}

/// The parser's message, without Rust's names for numbers.
fn explain(error: &serde_json::Error) -> String {
    error
        .to_string()
        .replace("expected f64", "expected a number")
        .replace("expected f32", "expected a number")
}

fn check_support(asset: &schema::Asset, required: &[String]) -> Result<(), Cause> {
    let other_major = Some(&asset.version).filter(|version| version.split('.').next() != Some("2"));
    if let Some(version) = other_major.or(asset.min_version.as_ref().filter(|&min| min != "2.0")) {
        return Err(Cause::Unsupported(format!("glTF {version}")));
    }
    match unknown(required).next() {
        Some(name) => Err(Cause::Unsupported(format!("the required extension {name}"))),
        None => Ok(()),
    }
}

fn unknown(names: &[String]) -> impl Iterator<Item = &String> {
    names.iter().filter(|name| !EXTENSIONS.contains(&name.as_str()))
}
