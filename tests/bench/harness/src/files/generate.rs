//! Large files to load, which are the same on every run.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::Result;
use pleach_math::{Quat, Vec3};
use pleach_mesh::{Cube, IntoMesh};
use serde_json::json;

use super::generate_xml::{write_3mf, write_collada, write_robot};
use super::scans;

/// Squares in each row of a terrain.
const COLUMNS: u32 = 1000;
const CHILDREN: u32 = 10;

#[derive(Clone, Copy)]
pub(super) enum Generated {
    /// A tree of named, placed and turned nodes that all draw one cube.
    Gltf { nodes: u32 },
    /// A rolling terrain as text, with normals and UVs.
    Obj { rows: u32 },
    /// The same terrain as binary STL.
    Stl { rows: u32 },
    /// As COLLADA, with normals.
    Collada { rows: u32 },
    /// As 3MF.
    ThreeMf { rows: u32 },
    /// A robot whose links are boxes.
    Urdf { links: u32 },
    /// The same robot from one macro.
    Xacro { links: u32 },
    /// The terrain as PLY, with colours.
    Ply { rows: u32, is_text: bool },
    /// Its vertices alone, as binary PCD.
    Pcd { rows: u32 },
    /// Its vertices alone, as LAS.
    Las { rows: u32 },
}

impl Generated {
    pub(super) fn extension(self) -> &'static str {
        match self {
            Self::Gltf { .. } => "gltf",
            Self::Obj { .. } => "obj",
            Self::Stl { .. } => "stl",
            Self::Ply { .. } => "ply",
            Self::Pcd { .. } => "pcd",
            Self::Las { .. } => "las",
            Self::Collada { .. } => "dae",
            Self::ThreeMf { .. } => "3mf",
            Self::Urdf { .. } => "urdf",
            Self::Xacro { .. } => "xacro",
        }
    }

    pub(super) fn is_cloud(self) -> bool {
        matches!(self, Self::Pcd { .. } | Self::Las { .. })
    }

    /// Its triangles, or a cloud's points.
    pub(super) fn primitives(self) -> u32 {
        match self {
            Self::Gltf { nodes } => 12 * nodes,
            Self::Obj { rows }
            | Self::Stl { rows }
            | Self::Collada { rows }
            | Self::ThreeMf { rows }
            | Self::Ply { rows, .. } => 2 * rows * COLUMNS,
            Self::Pcd { rows } | Self::Las { rows } => vertex_count(rows),
            Self::Urdf { links } | Self::Xacro { links } => 12 * links,
        }
    }

    /// The file appears only when it is whole.
    pub(super) fn write(self, path: &Path) -> Result<()> {
        let partial = path.with_extension("partial");
        let mut out = BufWriter::new(File::create(&partial)?);
        match self {
            Self::Gltf { nodes } => write_gltf(&mut out, nodes, &path.with_file_name("cube.bin"))?,
            Self::Obj { rows } => write_obj(&mut out, rows)?,
            Self::Stl { rows } => write_stl(&mut out, rows)?,
            Self::Ply { rows, is_text } => scans::write_ply(&mut out, rows, is_text)?,
            Self::Pcd { rows } => scans::write_pcd(&mut out, rows)?,
            Self::Las { rows } => scans::write_las(&mut out, rows)?,
            Self::Collada { rows } => write_collada(&mut out, rows)?,
            Self::ThreeMf { rows } => write_3mf(&mut out, rows)?,
            Self::Urdf { links } => write_robot(&mut out, links, false)?,
            Self::Xacro { links } => write_robot(&mut out, links, true)?,
        }
        out.flush()?;
        Ok(fs::rename(partial, path)?)
    }
}

fn write_gltf(out: &mut impl Write, count: u32, buffer: &Path) -> Result<()> {
    let cube = Cube::default().into_mesh()?;
    let vectors =
        cube.positions().iter().chain(cube.normals()).flat_map(|vector| vector.to_array());
    let words = vectors.map(f32::to_bits).chain(cube.indices().iter().copied());
    let bytes = Vec::from_iter(words.flat_map(u32::to_le_bytes));
    fs::write(buffer, &bytes)?;

    let nodes = (0..count).map(|index| {
        let angle = index as f32;
        let mut node = json!({
            "name": format!("part {index}"),
            "mesh": 0,
            "translation": [5.0 * angle.cos(), 2.0, 5.0 * angle.sin()],
            "rotation": Quat::from_rotation_y(angle).to_array(),
        });
        let children = CHILDREN * index + 1..count.min(CHILDREN * (index + 1) + 1);
        if !children.is_empty() {
            node["children"] = children.collect();
        }
        node
    });
    let vertices = cube.positions().len();
    let size = size_of_val(cube.positions());
    let view = |offset, length| json!({ "buffer": 0, "byteOffset": offset, "byteLength": length });
    let document = json!({
        "asset": { "version": "2.0" },
        "buffers": [{ "uri": "cube.bin", "byteLength": bytes.len() }],
        "bufferViews": [view(0, size), view(size, size), view(2 * size, bytes.len() - 2 * size)],
        "accessors": [
            {
                "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": vertices,
                "min": [-1, -1, -1], "max": [1, 1, 1],
            },
            { "bufferView": 1, "componentType": 5126, "type": "VEC3", "count": vertices },
            { "bufferView": 2, "componentType": 5125, "type": "SCALAR", "count": 36 },
        ],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "NORMAL": 1 }, "indices": 2 }] }],
        "nodes": Vec::from_iter(nodes),
        "scenes": [{ "nodes": [0] }],
        "scene": 0,
    });
    Ok(serde_json::to_writer(out, &document)?)
}

/// The position and the normal of one of the terrain's vertices.
pub(super) fn vertex(index: u32) -> (Vec3, Vec3) {
    let [x, z] = [index % (COLUMNS + 1), index / (COLUMNS + 1)].map(|step| step as f32 / 10.0);
    let normal = Vec3::new(-x.cos() * z.cos(), 1.0, x.sin() * z.sin()).normalize();
    (Vec3::new(x, x.sin() * z.cos(), z), normal)
}

pub(super) fn vertex_count(rows: u32) -> u32 {
    (rows + 1) * (COLUMNS + 1)
}

pub(super) fn triangles(rows: u32) -> impl Iterator<Item = [u32; 3]> {
    (0..rows * COLUMNS).flat_map(|square| {
        let near = square + square / COLUMNS;
        let far = near + COLUMNS + 1;
        [[near, far, near + 1], [near + 1, far, far + 1]]
    })
}

fn write_obj(out: &mut impl Write, rows: u32) -> Result<()> {
    let vertices = || (0..vertex_count(rows)).map(vertex);
    vertices().try_for_each(|(at, _)| writeln!(out, "v {:.6} {:.6} {:.6}", at.x, at.y, at.z))?;
    vertices().try_for_each(|(_, n)| writeln!(out, "vn {:.4} {:.4} {:.4}", n.x, n.y, n.z))?;
    vertices()
        .try_for_each(|(at, _)| writeln!(out, "vt {:.6} {:.6}", at.x / 100.0, at.z / 100.0))?;
    for [a, b, c] in triangles(rows).map(|corners| corners.map(|index| index + 1)) {
        writeln!(out, "f {a}/{a}/{a} {b}/{b}/{b} {c}/{c}/{c}")?;
    }
    Ok(())
}

fn write_stl(out: &mut impl Write, rows: u32) -> Result<()> {
    out.write_all(&[0; 80])?;
    out.write_all(&(2 * rows * COLUMNS).to_le_bytes())?;
    for [a, b, c] in triangles(rows).map(|corners| corners.map(|index| vertex(index).0)) {
        for vector in [(b - a).cross(c - a).normalize(), a, b, c] {
            out.write_all(vector.to_array().map(f32::to_le_bytes).as_flattened())?;
        }
        out.write_all(&[0; 2])?;
    }
    Ok(())
}
