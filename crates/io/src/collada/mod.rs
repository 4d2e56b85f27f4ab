//! COLLADA 1.4 and 1.5, as robots and CAD programs use it: nodes, meshes and common materials.

mod effects;
mod library;
mod meshes;
mod nodes;
mod primitives;
mod sources;
mod textures;
mod transforms;

use library::Library;
use pleach_graph::Scene;
use pleach_math::Axis;

use crate::error::malformed;
use crate::job::Job;
use crate::xml::{self, Element};
use crate::{Cause, Model};

pub(crate) fn read(scene: &mut Scene, bytes: &[u8], job: &mut Job) -> Result<Model, Cause> {
    let text = xml::decode(bytes);
    let document = Element::parse(&text)?;
    if !document.is("COLLADA") {
        return Err(document.error("a COLLADA file must be one <COLLADA>"));
    }
    let library = Library::new(&document);
    job.advance(0.0..0.1, 1.0);
    let geometries = meshes::read(&library, job)?;
    job.advance(0.0..0.9, 1.0);

    let nodes = nodes::build(scene, visual_scene(&library)?, &library, geometries, job)?;
    // A robot poses its meshes itself.
    if library.all("animation").next().is_some() && !job.is_nested() {
        job.ignore("its animation");
    }
    let asset = document.child("asset");
    job.stated_model(scene, unit(asset)?, up(asset)?, nodes)
}

/// The one that the file shows, or else its first.
fn visual_scene<'a>(library: &Library<'a>) -> Result<&'a Element<'a>, Cause> {
    let shown = library.document.child("scene").and_then(|it| it.child("instance_visual_scene"));
    let shown = shown.and_then(|instance| library.find("visual_scene", instance.get("url")?));
    let found = shown.or_else(|| library.all("visual_scene").next());
    found.ok_or_else(|| malformed!("it has no <visual_scene>"))
}

/// In metres.
fn unit(asset: Option<&Element>) -> Result<f64, Cause> {
    let Some(unit) = asset.and_then(|asset| asset.child("unit")) else { return Ok(1.0) };
    let metres = Some(unit.number("meter")?.unwrap_or(1.0)).filter(|&metres| metres > 0.0);
    metres.ok_or_else(|| unit.error("its length must be above 0"))
}

fn up(asset: Option<&Element>) -> Result<Axis, Cause> {
    let Some(axis) = asset.and_then(|asset| asset.child("up_axis")) else { return Ok(Axis::Y) };
    match &*axis.text.trim().to_ascii_uppercase() {
        "X_UP" => Ok(Axis::X),
        "Y_UP" | "" => Ok(Axis::Y),
        "Z_UP" => Ok(Axis::Z),
        _ => Err(axis.error("it must be X_UP, Y_UP or Z_UP")),
    }
}
