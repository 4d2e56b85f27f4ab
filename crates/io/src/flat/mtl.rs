//! An OBJ's material library and textures, in files that are named after it.

use std::path::Path;

use foldhash::fast::RandomState;
use indexmap::IndexSet;
use pleach_file::Destination;
use pleach_graph::Image;
use pleach_math::Color;

use super::Shape;
use super::obj::word;
use crate::{Cause, images};

pub(super) struct Library {
    pub file_name: String,
    /// Each different material's name and statements.
    materials: IndexSet<(String, String), RandomState>,
    /// Which of them each shape has.
    choices: Vec<usize>,
}

impl Library {
    /// Writes the files beside the OBJ at `path`, unless every shape has the default look.
    pub(super) fn write(shapes: &[Shape], path: &Path) -> Result<Option<Self>, Cause> {
        if !shapes.iter().any(|shape| shape.has_own_color() || shape.texture.is_some()) {
            return Ok(None);
        }
        let stem = word(&path.file_stem().unwrap_or_default().to_string_lossy());
        let write = |name: &str, bytes: &[u8]| {
            Destination::new(path.with_file_name(name))?.replace(|file| file.write_all(bytes))
        };
        let mut images = IndexSet::<&Image, RandomState>::default();
        images.extend(shapes.iter().flat_map(|shape| &shape.texture).map(|texture| &texture.image));
        let mut image_names = Vec::new();
        for (image, number) in images.iter().zip(1..) {
            let pixels = image.pixels().0;
            let (bytes, media_type) = images::encode(&pixels)?;
            let name =
                format!("{stem}-texture-{number}.{}", media_type.trim_start_matches("image/"));
            write(&name, &bytes)?;
            image_names.push(name);
        }

        let mut materials = IndexSet::default();
        let choose = |shape: &Shape| {
            let image = shape.texture.as_ref().and_then(|it| images.get_index_of(&it.image));
            let name = word(shape.material.name.as_deref().unwrap_or("material"));
            materials.insert_full((name, statements(shape, image.map(|at| &*image_names[at])))).0
        };
        let choices = shapes.iter().map(choose).collect();
        let library = Self { file_name: format!("{stem}.mtl"), materials, choices };
        let define = |(at, (name, statements)): (usize, &(String, String))| {
            format!("newmtl {name}.{at}\n{statements}\n")
        };
        let text = String::from_iter(library.materials.iter().enumerate().map(define));
        write(&library.file_name, text.as_bytes())?;
        Ok(Some(library))
    }

    pub(super) fn material_of(&self, shape: usize) -> String {
        let at = self.choices[shape];
        format!("{}.{at}", self.materials[at].0)
    }
}

fn statements(shape: &Shape, texture: Option<&str>) -> String {
    let Shape { color, material, .. } = shape;
    let srgb = |color: Color| {
        let [r, g, b, _] = color.to_srgb8().map(|byte| f32::from(byte) / 255.0);
        format!("{r:.4} {g:.4} {b:.4}")
    };
    let diffuse = srgb(*color);
    let specular = srgb(material.specular.unwrap_or(*color * 0.25));
    let emissive = srgb(material.emissive);
    let map = texture.map(|name| format!("map_Kd {name}\n")).unwrap_or_default();
    format!(
        "Kd {diffuse}\nKs {specular}\nKe {emissive}\nNs {}\nd {}\nillum 2\n{map}",
        material.shininess, color.a
    )
}
