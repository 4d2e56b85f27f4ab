//! OBJ, with an object for each part of each path.

use std::fmt;
use std::io::{self, Write};

use foldhash::HashMap;
use pleach_graph::UvSet;
use pleach_mesh::Topology;

use super::Shape;
use super::mtl::Library;

/// The numbers that a shape's first position, UV and normal have in the file.
#[derive(Clone, Copy)]
struct First {
    position: usize,
    uv: usize,
    normal: usize,
}

pub(super) fn write(
    shapes: &[Shape],
    library: Option<&Library>,
    file: &mut dyn Write,
) -> io::Result<()> {
    writeln!(file, "# Pleach {}", env!("CARGO_PKG_VERSION"))?;
    if let Some(library) = library {
        writeln!(file, "mtllib {}", library.file_name)?;
    }
    let mut first = First { position: 1, uv: 1, normal: 1 };
    let mut uses = HashMap::<String, usize>::default();
    for (index, shape) in shapes.iter().enumerate() {
        // Readers join objects that have one name.
        let name = word(if shape.name.is_empty() { "mesh" } else { &shape.name });
        match *uses.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1) {
            1 => writeln!(file, "o {name}")?,
            count => writeln!(file, "o {name}.{count}")?,
        }
        if let Some(library) = library {
            writeln!(file, "usemtl {}", library.material_of(index))?;
        }
        write_vertices(shape, file)?;
        write_elements(shape, first, file)?;
        first.position += shape.mesh.positions().len();
        first.uv += shape.mesh.uvs().len();
        first.normal += shape.mesh.normals().len();
    }
    Ok(())
}

/// A name that cannot end its line, continue it or start a comment.
pub(super) fn word(name: &str) -> String {
    name.replace(|it: char| it.is_whitespace() || it.is_control() || "#\\".contains(it), "_")
}

fn write_vertices(shape: &Shape, file: &mut dyn Write) -> io::Result<()> {
    let Shape { mesh, texture, .. } = shape;
    for vertex in 0..mesh.positions().len() {
        match shape.position(vertex) {
            at if shape.is_far() => write!(file, "v {} {} {}", at.x, at.y, at.z)?,
            at => write!(file, "v {} {} {}", at.x as f32, at.y as f32, at.z as f32)?,
        }
        if let Some(color) = mesh.colors().get(vertex) {
            let [r, g, b, _] = color.to_srgb8().map(|byte| f32::from(byte) / 255.0);
            write!(file, " {r:.4} {g:.4} {b:.4}")?;
        }
        writeln!(file)?;
    }
    let uvs = match texture.as_ref().map(|texture| texture.uv_set) {
        Some(UvSet::Second) if !mesh.second_uvs().is_empty() => mesh.second_uvs(),
        _ => mesh.uvs(),
    };
    for &uv in uvs {
        let uv = texture.as_ref().map_or(uv, |texture| texture.uv_transform.transform_point2(uv));
        writeln!(file, "vt {} {}", uv.x, 1.0 - uv.y)?;
    }
    let mut normals = (0..mesh.normals().len()).map(|vertex| shape.normal(vertex));
    normals.try_for_each(|normal| writeln!(file, "vn {} {} {}", normal.x, normal.y, normal.z))
}

fn write_elements(shape: &Shape, first: First, file: &mut dyn Write) -> io::Result<()> {
    let has_uvs = !shape.mesh.uvs().is_empty();
    let corner = |vertex: usize| {
        fmt::from_fn(move |f| {
            match [first.position, first.uv, first.normal].map(|it| it + vertex) {
                [position, uv, normal] if has_uvs => write!(f, "{position}/{uv}/{normal}"),
                [position, _, normal] => write!(f, "{position}//{normal}"),
            }
        })
    };
    for [a, b, c] in shape.triangles().map(|corners| corners.map(corner)) {
        writeln!(file, "f {a} {b} {c}")?;
    }
    let number = |vertex: u32| first.position + vertex as usize;
    for &[from, to] in shape.indices_of(Topology::Lines).as_chunks().0 {
        writeln!(file, "l {} {}", number(from), number(to))?;
    }
    let mut points = shape.indices_of(Topology::Points).iter();
    points.try_for_each(|&vertex| writeln!(file, "p {}", number(vertex)))
}
