//! MTL: the libraries of materials that an OBJ file names.

mod bake;
mod material;
mod parse;

use std::path::Path;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use material::Converter;
use parse::Definition;
use pleach_graph::Material;

use super::IndexMap;
use super::geometry::Name;
use crate::Cause;
use crate::job::{File, Job};
use crate::text::{self, quote_name};
use crate::words::is;

/// The materials of all an OBJ file's libraries.
struct Libraries {
    definitions: HashMap<Vec<u8>, Definition>,
    /// Whether every library was read.
    is_complete: bool,
}

/// Reads the materials that are `used`. What cannot be had is reported.
pub(super) fn read(
    statements: &[&[u8]],
    used: IndexMap<Name, &[u8]>,
    job: &mut Job,
) -> Result<HashMap<Name, Arc<Material>>, Cause> {
    let mut libraries = Libraries::read(statements, job);
    let mut wanted = Vec::new();
    for (number, name) in used {
        match libraries.definitions.remove(name) {
            Some(definition) => wanted.push((number, name, definition)),
            None if libraries.is_complete => {
                job.miss(format!("the material {}", quote_name(name)), "no library has it");
            }
            None => {}
        }
    }
    load_images(wanted.iter_mut().map(|(.., definition)| definition), job)?;

    let mut converter = Converter::new(job, wanted.iter().map(|(.., definition)| definition));
    let convert = |(number, name, definition): &(Name, &[u8], Definition)| {
        Ok((*number, Arc::new(converter.material(definition)?.name(text::name(name)))))
    };
    let materials = wanted.iter().map(convert).collect();
    converter.report();
    materials
}

/// Gives each map its image. They are decoded all at once, and so in parallel.
fn load_images<'a>(
    definitions: impl Iterator<Item = &'a mut Definition>,
    job: &mut Job,
) -> Result<(), Cause> {
    let maps = Vec::from_iter(definitions.flat_map(|it| it.maps.iter_mut().flatten()));
    let files = Vec::from_iter(maps.iter().map(|map| fetch(&map.file, Some(&map.library), job)));
    let files = maps.iter().zip(&files).map(|(map, file)| {
        (
            format!("the texture {}", quote_name(&map.file)),
            file.as_deref().map_err(Cause::to_string),
        )
    });
    let images = job.decode_images(&Vec::from_iter(files))?;
    maps.into_iter().zip(images).for_each(|(map, image)| map.image = image);
    Ok(())
}

impl Libraries {
    fn read(statements: &[&[u8]], job: &mut Job) -> Self {
        let mut libraries = Self { definitions: HashMap::default(), is_complete: true };
        let mut seen = HashSet::default();
        for name in statements.iter().flat_map(|statement| file_names(statement)) {
            match fetch(name, None, job) {
                Ok(file) if seen.insert(file.path.clone()) => {
                    // The specification has the libraries searched in order.
                    for (name, definition) in parse::parse(&file, job) {
                        libraries.definitions.entry(name).or_insert(definition);
                    }
                }
                Ok(_) => {}
                Err(cause) => {
                    job.miss(format!("the material library {}", quote_name(name)), cause);
                    libraries.is_complete = false;
                }
            }
        }
        libraries
    }
}

/// What follows `mtllib` is a list of names, or one name with spaces in it.
fn file_names(statement: &[u8]) -> Vec<&[u8]> {
    let words = statement.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    let is_library =
        |word: &[u8]| unquote(word).last_chunk::<4>().is_some_and(|end| is(end, ".mtl"));
    if words.clone().all(is_library) { words.collect() } else { vec![statement] }
}

/// Exporters write the paths of their own machine, so a file is also looked for by its name alone,
/// and beside the model as well as beside the library.
fn fetch(reference: &[u8], beside: Option<&Path>, job: &mut Job) -> Result<File, Cause> {
    let reference = unquote(reference);
    let name = reference.rsplit(|byte| matches!(byte, b'/' | b'\\')).next().unwrap_or(reference);
    job.fetch(reference, beside).or_else(|cause| {
        let mut guesses = [(reference, None), (name, beside), (name, None)].into_iter();
        guesses.find_map(|(path, beside)| job.fetch(path, beside).ok()).ok_or(cause)
    })
}

fn unquote(name: &[u8]) -> &[u8] {
    let name = name.strip_prefix(b"\"").unwrap_or(name);
    name.strip_suffix(b"\"").unwrap_or(name)
}
