//! MTL: the libraries of materials that an OBJ file names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use pleach_graph::{Material, Shading, Texture, Wrap};
use pleach_math::glam::Affine2;
use pleach_math::{Color, Vec2};

use super::IndexMap;
use super::geometry::Name;
use crate::Cause;
use crate::job::Job;
use crate::text::{self, Words, quote};

/// A material that waits for its texture.
#[derive(Default)]
struct Draft {
    material: Material,
    diffuse: Option<Color>,
    opacity: Option<f32>,
    map: Option<Map>,
}

/// A `map_Kd` statement.
struct Map {
    name: String,
    library: PathBuf,
    uv_transform: Affine2,
    wrap: Wrap,
}

/// Reads the materials that are `used`. What cannot be had is reported.
pub(super) fn read(
    libraries: &[&str],
    used: IndexMap<Name, &str>,
    job: &mut Job,
) -> Result<HashMap<Name, Arc<Material>>, Cause> {
    let (mut drafts, is_complete) = read_libraries(libraries, job);
    let mut paths = IndexMap::default();
    let mut wanted = Vec::new();
    for (number, name) in used {
        let Some(draft) = drafts.remove(name) else {
            if is_complete {
                job.miss(format!("the material {name:?}"), "no library has it");
            }
            continue;
        };
        let image = draft.map.as_ref().and_then(|map| {
            let what = format!("the texture {:?}", map.name);
            let path = find(&map.name, Some(&map.library), job);
            let path = path.map_err(|cause| job.miss(what.clone(), cause)).ok()?;
            Some(paths.insert_full(path, what).0)
        });
        wanted.push((number, name, draft, image));
    }
    let contents: Vec<_> = paths.keys().map(|path| job.read(path)).collect();
    let files = paths.into_values().zip(&contents);
    let files = files.map(|(what, bytes)| (what, bytes.as_deref().map_err(Cause::to_string)));
    let images = job.decode_images(&files.collect::<Vec<_>>())?;
    let finish = |(number, name, draft, image): (Name, &str, Draft, Option<usize>)| {
        let texture = image.and_then(|image| images[image].clone()).map(Texture::from);
        (number, Arc::new(draft.finish(texture).name(name)))
    };
    Ok(wanted.into_iter().map(finish).collect())
}

/// All the materials by name, and whether every library was read.
fn read_libraries(statements: &[&str], job: &mut Job) -> (HashMap<String, Draft>, bool) {
    let (mut drafts, mut seen, mut is_complete) = (HashMap::default(), HashSet::default(), true);
    for &statement in statements {
        // The statement is one name with spaces in it, or a list of names.
        let is_list =
            statement.split_whitespace().all(|name| name.to_lowercase().ends_with(".mtl"));
        for name in
            statement.split(|c: char| is_list && c.is_whitespace()).filter(|name| !name.is_empty())
        {
            let read = find(name, None, job).and_then(|path| {
                if seen.insert(path.clone()) {
                    parse(&text::decode(&job.read(&path)?), &path, &mut drafts, job);
                }
                Ok(())
            });
            if let Err(cause) = read {
                job.miss(format!("the material library {name:?}"), cause);
                is_complete = false;
            }
        }
    }
    (drafts, is_complete)
}

/// Exporters write the paths of their own machine, so a file is also looked for by its name alone,
/// and beside the model as well as beside the library.
fn find(reference: &str, beside: Option<&Path>, job: &mut Job) -> Result<PathBuf, Cause> {
    let reference = reference.trim_matches('"');
    let name = reference.rsplit(['/', '\\']).next().unwrap_or(reference);
    let found = job.references.find(reference, beside);
    found.or_else(|cause| {
        let mut guesses = [(reference, None), (name, beside), (name, None)].into_iter();
        guesses.find_map(|(path, beside)| job.references.find(path, beside).ok()).ok_or(cause)
    })
}

/// Adds a library's materials. A statement that cannot be used is reported, and the rest are kept.
fn parse(text: &str, library: &Path, drafts: &mut HashMap<String, Draft>, job: &mut Job) {
    let (mut words, mut parsed) = (Words::new(text), Vec::new());
    while let Some(written) = words.any_word() {
        let keyword = written.to_ascii_lowercase();
        let is_map = keyword.starts_with("map_") || ["bump", "norm", "disp"].contains(&&*keyword);
        let what = || format!("the material statement {}", quote(written));
        match (keyword.as_str(), parsed.last_mut()) {
            ("newmtl", _) => parsed.push((words.name().to_owned(), Draft::default())),
            ("map_kd", Some((_, draft))) => draft.map = map(&mut words, library),
            _ if is_map => job.ignore(what()),
            (keyword, Some((_, draft))) => {
                draft.set(keyword, &mut words).unwrap_or_else(|cause| job.miss(what(), cause));
            }
            (_, None) => {}
        }
        words.skip_line();
    }
    drafts.extend(parsed);
}

impl Draft {
    /// `Ka` is passed over: exporters fill it with 0 or 1, and mean the diffuse colour.
    fn set(&mut self, keyword: &str, words: &mut Words) -> Result<(), Cause> {
        match keyword {
            "kd" => self.diffuse = Some(color(words)?),
            "ks" => self.material.specular = Some(color(words)?),
            "ke" => self.material.emissive = color(words)?,
            "ns" => self.material.shininess = words.number()?.max(1.0) as f32,
            "d" => self.opacity = Some(words.number()? as f32),
            "tr" => self.opacity = self.opacity.or(Some(1.0 - words.number()? as f32)),
            "illum" if words.number()? < 2.0 => self.material.shading = Shading::Lambert,
            _ => {}
        }
        Ok(())
    }

    fn finish(self, texture: Option<Texture>) -> Material {
        // Some exporters write black for a colour that a texture has taken the place of.
        let given = self.diffuse.filter(|&color| color != Color::BLACK || self.map.is_none());
        let diffuse =
            given.unwrap_or(if texture.is_some() { Color::WHITE } else { Color::LIGHT_GREY });
        let lay =
            |(texture, map): (Texture, Map)| texture.uv_transform(map.uv_transform).wrap(map.wrap);
        Material {
            diffuse: diffuse.with_alpha(self.opacity.unwrap_or(1.0).clamp(0.0, 1.0)),
            texture: texture.zip(self.map).map(lay),
            ..self.material
        }
    }
}

/// Three sRGB numbers, or one for a grey.
fn color(words: &mut Words) -> Result<Color, Cause> {
    let r = words.number()?;
    let [g, b] = match words.optional_number()? {
        Some(g) => [g, words.number()?],
        None => [r, r],
    };
    let [r, g, b] = [r, g, b].map(|component| component.clamp(0.0, 100.0) as f32);
    Ok(Color::srgb(r, g, b))
}

/// The options of a map, and then its file, if it names one.
fn map(words: &mut Words, library: &Path) -> Option<Map> {
    let (mut scale, mut offset, mut wrap) = (Vec2::ONE, Vec2::ZERO, Wrap::Repeat);
    while let mut ahead = *words
        && let Some(option) = ahead.word().and_then(|word| word.strip_prefix('-'))
    {
        match option {
            "s" => scale = numbers(&mut ahead, scale),
            "o" => offset = numbers(&mut ahead, offset),
            "t" | "mm" => _ = numbers(&mut ahead, offset),
            "clamp" => wrap = if ahead.word() == Some("on") { Wrap::Clamp } else { Wrap::Repeat },
            "blendu" | "blendv" | "bm" | "boost" | "cc" | "imfchan" | "texres" | "type" => {
                _ = ahead.word()
            }
            _ => break,
        }
        *words = ahead;
    }
    // The options have v running up the image, and meshes have it running down.
    let shift = Vec2::new(offset.x, 1.0 - scale.y - offset.y);
    let uv_transform = Affine2::from_scale_angle_translation(scale, 0.0, shift);
    let name = Some(words.name()).filter(|name| !name.is_empty())?;
    Some(Map { name: name.into(), library: library.into(), uv_transform, wrap })
}

/// Reads up to three numbers, and keeps the first two.
fn numbers(words: &mut Words, defaults: Vec2) -> Vec2 {
    let mut values = defaults.extend(0.0);
    for value in values.as_mut() {
        let mut ahead = *words;
        let Ok(number) = ahead.number() else { break };
        (*value, *words) = (number as f32, ahead);
    }
    values.truncate()
}
