//! From a `texture`, through its sampler and surface, to an image file.

use percent_encoding::percent_decode_str;
use pleach_graph::{Quoted, Texture, Wrap};

use super::effects::Effect;
use crate::Cause;
use crate::job::{File, Job};
use crate::xml::Element;

/// Where Gazebo's models keep their images, from their meshes.
const GAZEBO_FOLDER: &[u8] = b"../materials/textures/";

/// The texture, unless its image cannot be had.
pub(super) fn read(
    map: &Element,
    effect: &Effect,
    job: &mut Job,
) -> Result<Option<Texture>, Cause> {
    let name = map.required("texture")?;
    let sampler = effect.parameter(name).and_then(|it| it.child("sampler2D"));
    // Many exporters name the image itself.
    let id = sampler.and_then(|sampler| image_id(sampler, effect)).unwrap_or(name);
    let source = effect.library.find("image", id).and_then(|image| image.child("init_from"));
    let url = source.map(|source| source.child("ref").unwrap_or(source).text.trim());
    let Some(url) = url.filter(|url| !url.is_empty()) else {
        job.miss(format!("the texture {}", Quoted(name)), "it names no image file");
        return Ok(None);
    };
    let file = fetch(url, job);
    let image = job.decode_image(format!("the texture {}", Quoted(url)), file.as_deref())?;
    Ok(image.map(|image| {
        let mut texture = Texture::from(image);
        texture.sampler.wrap =
            ["wrap_s", "wrap_t"].map(|axis| wrap(sampler.and_then(|it| it.child(axis))));
        texture
    }))
}

/// Version 1.5 names the image, and 1.4 a surface that does.
fn image_id<'a>(sampler: &'a Element, effect: &Effect<'a, '_>) -> Option<&'a str> {
    if let Some(instance) = sampler.child("instance_image") {
        return instance.get("url");
    }
    let surface = effect.parameter(&sampler.child("source")?.text)?.child("surface")?;
    Some(&surface.child("init_from")?.text)
}

fn wrap(mode: Option<&Element>) -> Wrap {
    match &*mode.map(|mode| mode.text.trim().to_ascii_uppercase()).unwrap_or_default() {
        "MIRROR" => Wrap::Mirror,
        "CLAMP" | "BORDER" => Wrap::Clamp,
        _ => Wrap::Repeat,
    }
}

/// Exporters write the paths of their own machine, so a file is also looked for by its name alone.
fn fetch(url: &str, job: &mut Job) -> Result<File, Cause> {
    let path = Vec::from_iter(percent_decode_str(url.strip_prefix("file://").unwrap_or(url)));
    let name = path.rsplit(|byte| matches!(byte, b'/' | b'\\')).next().unwrap_or_default();
    job.fetch(&path, None).or_else(|cause| {
        let guesses = [url.as_bytes(), name, &[GAZEBO_FOLDER, name].concat()];
        guesses.into_iter().find_map(|guess| job.fetch(guess, None).ok()).ok_or(cause)
    })
}
