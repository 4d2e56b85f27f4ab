//! Binary PLY: one list of vertices, with every property that any shape has.

use std::io::{self, Write};

use foldhash::fast::RandomState;
use indexmap::IndexSet;
use pleach_math::Color;
use pleach_mesh::Topology;

use super::Shape;
use super::obj::word;
use crate::{Cause, limits};

const RESERVED: [&str; 12] =
    ["x", "y", "z", "nx", "ny", "nz", "s", "t", "red", "green", "blue", "alpha"];

/// The properties of a vertex.
struct Layout<'a> {
    is_far: bool,
    has_normals: bool,
    has_uvs: bool,
    has_colors: bool,
    /// A custom attribute's name and width, and one of its numbers.
    scalars: IndexSet<(&'a str, usize, usize), RandomState>,
}

pub(super) fn write(shapes: &[Shape], file: &mut dyn Write) -> Result<(), Cause> {
    let layout = Layout::of(shapes);
    let total = |count: fn(&Shape) -> usize| shapes.iter().map(|it| count(it) as u64).sum::<u64>();
    let vertices = total(|shape| shape.mesh.positions().len());
    limits::at_most("vertices", vertices, i32::MAX as u64)?;
    writeln!(file, "ply\nformat binary_little_endian 1.0")?;
    writeln!(file, "comment Pleach {}\nelement vertex {vertices}", env!("CARGO_PKG_VERSION"))?;
    layout.declare(file)?;
    if let faces @ 1.. = total(|shape| shape.mesh.triangle_count()) {
        writeln!(file, "element face {faces}\nproperty list uchar int vertex_indices")?;
    }
    if let edges @ 1.. = total(|shape| shape.indices_of(Topology::Lines).len() / 2) {
        writeln!(file, "element edge {edges}\nproperty int vertex1\nproperty int vertex2")?;
    }
    writeln!(file, "end_header")?;
    shapes.iter().try_for_each(|shape| layout.write_vertices(shape, file))?;

    let numbered = shapes.iter().scan(0, |next, shape| {
        Some((shape, std::mem::replace(next, *next + shape.mesh.positions().len() as u32)))
    });
    for (shape, first) in numbered.clone() {
        for corners in shape.triangles() {
            file.write_all(&[3])?;
            file.write_all(corners.map(|at| (first + at as u32).to_le_bytes()).as_flattened())?;
        }
    }
    for (shape, first) in numbered {
        let mut ends = shape.indices_of(Topology::Lines).iter();
        ends.try_for_each(|at| file.write_all(&(first + at).to_le_bytes()))?;
    }
    Ok(())
}

impl<'a> Layout<'a> {
    fn of(shapes: &'a [Shape]) -> Self {
        let custom = shapes.iter().flat_map(|shape| shape.mesh.custom_attributes());
        Self {
            is_far: shapes.iter().any(Shape::is_far),
            has_normals: shapes.iter().any(|shape| !shape.mesh.normals().is_empty()),
            has_uvs: shapes.iter().any(|shape| !shape.mesh.uvs().is_empty()),
            has_colors: shapes.iter().any(|it| it.has_own_color() || !it.mesh.colors().is_empty()),
            scalars: custom
                .flat_map(|it| (0..it.width).map(|at| (&*it.name, it.width, at)))
                .collect(),
        }
    }

    fn declare(&self, file: &mut dyn Write) -> io::Result<()> {
        let groups = [
            (true, if self.is_far { "double" } else { "float" }, &RESERVED[..3]),
            (self.has_normals, "float", &RESERVED[3..6]),
            (self.has_uvs, "float", &RESERVED[6..8]),
            (self.has_colors, "uchar", &RESERVED[8..]),
        ];
        for (_, number, names) in groups.into_iter().filter(|&(is_there, ..)| is_there) {
            names.iter().try_for_each(|name| writeln!(file, "property {number} {name}"))?;
        }
        let mut taken = IndexSet::<_, RandomState>::from_iter(RESERVED.map(String::from));
        for &(name, width, at) in &self.scalars {
            let mut name = if width > 1 { format!("{}_{at}", word(name)) } else { word(name) };
            while name.is_empty() || !taken.insert(name.to_lowercase()) {
                name.push('_');
            }
            writeln!(file, "property float {name}")?;
        }
        Ok(())
    }

    fn write_vertices(&self, shape: &Shape, file: &mut dyn Write) -> io::Result<()> {
        let mesh = &shape.mesh;
        let scalars = Vec::from_iter(self.scalars.iter().map(|&(name, width, at)| {
            let mut own = mesh.custom_attributes().iter();
            (own.find(|it| it.name == name && it.width == width), at)
        }));
        let mut record = Vec::new();
        for vertex in 0..mesh.positions().len() {
            record.clear();
            match shape.position(vertex) {
                at if self.is_far => {
                    record.extend(at.to_array().map(f64::to_le_bytes).as_flattened())
                }
                at => push(&mut record, at.as_vec3().to_array()),
            }
            if self.has_normals {
                push(&mut record, shape.normal(vertex).to_array());
            }
            if self.has_uvs {
                let uv = mesh.uvs().get(vertex).copied().unwrap_or_default();
                push(&mut record, [uv.x, 1.0 - uv.y]);
            }
            if self.has_colors {
                let own = mesh.colors().get(vertex).copied().unwrap_or(Color::WHITE);
                record.extend((shape.color * own).to_srgb8());
            }
            for &(own, at) in &scalars {
                push(&mut record, [own.map_or(f32::NAN, |it| it.values[vertex * it.width + at])]);
            }
            file.write_all(&record)?;
        }
        Ok(())
    }
}

fn push<const N: usize>(record: &mut Vec<u8>, numbers: [f32; N]) {
    record.extend(numbers.map(f32::to_le_bytes).as_flattened());
}
