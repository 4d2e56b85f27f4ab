//! Materials, from the effects of the common profile.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use foldhash::HashMap;
use pleach_graph::{Material, Shading};
use pleach_math::{Color, Vec3};
use pleach_mesh::Mesh;

use super::library::{Address, Library, address};
use super::textures;
use crate::job::Job;
use crate::xml::{self, Element};
use crate::{Cause, Warning, highlight};

const SHADINGS: [&str; 4] = ["phong", "blinn", "lambert", "constant"];
/// How bright each channel looks, as the specification weighs them.
const LUMINANCE: Vec3 = Vec3::new(0.212671, 0.715160, 0.072169);

/// Each `material` that has been read.
#[derive(Default)]
pub(super) struct Materials(HashMap<Address, Option<Arc<Material>>>);

impl Materials {
    /// The material to draw a mesh with, unless it should inherit one.
    pub(super) fn get(
        &mut self,
        element: Option<&Element>,
        mesh: &Mesh,
        library: &Library,
        job: &mut Job,
    ) -> Result<Option<Arc<Material>>, Cause> {
        let own = match element.map(|element| (element, self.0.entry(address(element)))) {
            Some((_, Entry::Occupied(known))) => known.get().clone(),
            Some((element, Entry::Vacant(new))) => {
                new.insert(read(element, library, job)?.map(Arc::new)).clone()
            }
            None => None,
        };
        // Vertex colours multiply the material's, so alone they need a white one.
        let white = || Arc::new(Material::blinn_phong(Color::WHITE));
        Ok(own.or_else(|| (!mesh.colors().is_empty()).then(white)))
    }
}

fn read(element: &Element, library: &Library, job: &mut Job) -> Result<Option<Material>, Cause> {
    let effect =
        element.child("instance_effect").and_then(|it| library.find("effect", it.get("url")?));
    let profile = effect.and_then(|effect| effect.child("profile_COMMON"));
    let technique = profile.and_then(|profile| profile.child("technique"));
    let shader = technique.and_then(|it| SHADINGS.iter().find_map(|name| it.child(name)));
    let (Some(effect), Some(profile), Some(technique), Some(shader)) =
        (effect, profile, technique, shader)
    else {
        job.ignore("a material that has no common effect");
        return Ok(None);
    };
    let effect = Effect { scopes: [technique, profile, effect], shader, library };

    let is_unlit = shader.is("constant");
    let base = if is_unlit { "emission" } else { "diffuse" };
    let map = shader.child(base).and_then(|it| it.child("texture"));
    let texture = map.map(|map| textures::read(map, &effect, job)).transpose()?.flatten();
    let usual = if texture.is_some() { Color::WHITE } else { Color::LIGHT_GREY };
    let color =
        effect.color(base)?.map_or(usual, |it| library.color(it)).with_alpha(effect.opacity(job)?);
    let name = element.get("name").or(element.get("id")).map(Into::into);
    let mut material = Material { name, texture, ..Material::blinn_phong(color) };
    if is_unlit {
        return Ok(Some(material.shading(Shading::Unlit)));
    }
    material.emissive = effect.color("emission")?.map_or(Color::BLACK, |it| library.color(it));
    if shader.is("lambert") {
        return Ok(Some(material.shading(Shading::Lambert)));
    }
    material.specular = effect.color("specular")?.map(|it| library.color(it));
    if let Some(exponent) = effect.float("shininess")? {
        highlight::set_shininess(&mut material, exponent.max(0.0));
    }
    Ok(Some(material))
}

/// A shader, and the parameters that it can name.
pub(super) struct Effect<'a, 'b> {
    /// Innermost first.
    scopes: [&'a Element<'a>; 3],
    shader: &'a Element<'a>,
    pub library: &'b Library<'a>,
}

impl<'a> Effect<'a, '_> {
    pub(super) fn parameter(&self, name: &str) -> Option<&'a Element<'a>> {
        self.scopes.iter().find_map(|scope| self.library.find_in(scope, "newparam", name))
    }

    /// The element that holds one of the shader's values, there or in a parameter.
    fn value(&self, property: &str, kinds: &[&str]) -> Option<&'a Element<'a>> {
        let property = self.shader.child(property)?;
        let named = property.child("param").and_then(|it| self.parameter(it.get("ref")?));
        let holder = named.unwrap_or(property);
        kinds.iter().find_map(|kind| holder.child(kind)).filter(|value| !value.text.is_empty())
    }

    fn color(&self, property: &str) -> Result<Option<[f32; 4]>, Cause> {
        let Some(value) = self.value(property, &["color", "float4", "float3"]) else {
            return Ok(None);
        };
        let rgba = xml::rgba(&value.text).map_err(|cause| value.error(cause))?;
        Ok(Some(rgba.map(|channel| channel.clamp(0.0, 1.0) as f32)))
    }

    fn float(&self, property: &str) -> Result<Option<f32>, Cause> {
        let Some(value) = self.value(property, &["float"]) else { return Ok(None) };
        Ok(Some(
            xml::number(value.text.trim().as_bytes()).map_err(|cause| value.error(cause))? as f32
        ))
    }

    fn opacity(&self, job: &mut Job) -> Result<f32, Cause> {
        let Some([r, g, b, a]) = self.color("transparent")? else { return Ok(1.0) };
        let factor = self.float("transparency")?.unwrap_or(1.0);
        let luminance = LUMINANCE.dot(Vec3::new(r, g, b));
        let mode = self.shader.child("transparent").and_then(|it| it.get("opaque"));
        let opacity = match &*mode.unwrap_or_default().to_ascii_uppercase() {
            "RGB_ZERO" => 1.0 - luminance * factor,
            "RGB_ONE" => luminance * factor,
            "A_ZERO" => 1.0 - a * factor,
            _ => a * factor,
        };
        // Exporters differ on which end is opaque, and none means a surface that cannot be seen.
        if opacity < 1e-3 {
            job.warn(Warning::Repaired("made invisible materials opaque".into()));
            return Ok(1.0);
        }
        Ok(opacity.min(1.0))
    }
}
