//! Model files of every awkward shape, at any size.

use std::fmt::Write;

use anyhow::Result;
use serde_json::{Value, json};

use crate::mesh::torus;

/// A name that ends in the file's extension, the usual size, and the file at a size.
pub(crate) type Model = (&'static str, usize, fn(usize) -> Result<Vec<u8>>);

pub(crate) const LARGE_OBJ: Model = ("triangles.obj", 50_000, |n| obj(n, |_| String::new()));
pub(crate) const LARGE_STL: Model = ("triangles.stl", 100_000, binary_stl);
pub(crate) const WIDE: Model = ("wide.gltf", 10_000, |n| gltf(json!({ "nodes": each(n, placed) })));
pub(crate) const DEEP: Model = ("deep.gltf", 10_000, |n| gltf(json!({ "nodes": chain(n) })));
pub(crate) const CLIPS: Model = ("clips.gltf", 1_000, |n| {
    let clips = each(n, |node| clip([node], &format!("clip {node}")));
    gltf(json!({ "nodes": each(n, placed), "animations": clips }))
});

pub(crate) const ALL: [Model; 17] = [
    LARGE_OBJ,
    ("objects.obj", 5_000, |n| obj(n, |face| format!("o part {face}\nusemtl {face}\n"))),
    ("long name.obj", 5_000, |n| {
        obj(
            n,
            |face| if face == 0 { format!("o {}\n", "a".repeat(10 * n)) } else { "s 1\n".into() },
        )
    }),
    LARGE_STL,
    ("text.stl", 20_000, |n| text_stl(n, usize::MAX)),
    ("solids.stl", 5_000, |n| text_stl(n, 1)),
    WIDE,
    DEEP,
    ("scenes.gltf", 2_000, |n| {
        gltf(json!({ "nodes": each(n, placed), "scenes": each(n, |at| json!({ "nodes": [at] })) }))
    }),
    ("materials.gltf", 2_000, |n| {
        let color = |at| json!({ "emissiveFactor": [at as f32 / n as f32, 0, 0] });
        let mesh = |at| json!({ "primitives": [primitive(Some(at))] });
        let nodes = each(n, |at| json!({ "mesh": at }));
        gltf(json!({ "nodes": nodes, "meshes": each(n, mesh), "materials": each(n, color) }))
    }),
    ("parts.gltf", 5_000, |n| {
        let meshes = json!([{ "primitives": each(n, |_| primitive(None)) }]);
        gltf(json!({ "nodes": [placed(0)], "meshes": meshes }))
    }),
    ("instances.gltf", 10_000, |n| {
        let instances =
            json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": 2 } } });
        let mut file = document(json!({ "nodes": [{ "mesh": 0, "extensions": instances }] }));
        file["accessors"][2] = json!({ "componentType": 5126, "type": "VEC3", "count": n });
        Ok(file.to_string().into())
    }),
    ("lights.gltf", 2_000, |n| {
        let node = json!({ "mesh": 0, "extensions": { "KHR_lights_punctual": { "light": 0 } } });
        let lights = json!({ "KHR_lights_punctual": { "lights": [{ "type": "point" }] } });
        gltf(json!({ "nodes": vec![node; n], "extensions": lights }))
    }),
    CLIPS,
    ("channels.gltf", 2_000, |n| {
        gltf(json!({ "nodes": chain(n), "animations": [clip(0..n, "all")] }))
    }),
    ("skins.gltf", 2_000, |n| {
        let nodes = each(n, |at| json!({ "mesh": 0, "skin": at }));
        gltf(json!({ "nodes": nodes, "skins": each(n, |at| json!({ "joints": [at] })) }))
    }),
    ("joints.gltf", 2_000, |n| {
        let mut nodes = each(n, placed);
        nodes[0]["skin"] = 0.into();
        gltf(json!({ "nodes": nodes, "skins": [{ "joints": Vec::from_iter(0..n) }] }))
    }),
];

/// A torus, with what `heading` gives before each face.
fn obj(triangles: usize, heading: impl Fn(usize) -> String) -> Result<Vec<u8>> {
    let mesh = torus(triangles)?;
    let mut text = String::new();
    mesh.positions().iter().try_for_each(|at| writeln!(text, "v {} {} {}", at.x, at.y, at.z))?;
    for (face, corners) in mesh.indices().as_chunks().0.iter().enumerate() {
        let [a, b, c] = corners.map(|index| index + 1);
        writeln!(text, "{}f {a} {b} {c}", heading(face))?;
    }
    Ok(text.into())
}

fn binary_stl(triangles: usize) -> Result<Vec<u8>> {
    let mut file = vec![0; 84];
    for [a, b, c] in torus(triangles)?.triangles() {
        let numbers = [a, a, b, c].into_iter().flat_map(|corner| corner.to_array());
        file.extend(numbers.flat_map(f32::to_le_bytes).chain([0; 2]));
    }
    Ok(file)
}

fn text_stl(triangles: usize, in_each_solid: usize) -> Result<Vec<u8>> {
    let mut text = String::new();
    for solid in Vec::from_iter(torus(triangles)?.triangles()).chunks(in_each_solid) {
        text += "solid part\n";
        for corners in solid {
            let corners = corners.map(|at| format!("vertex {} {} {}\n", at.x, at.y, at.z)).concat();
            writeln!(text, "facet normal 0 0 0\nouter loop\n{corners}endloop\nendfacet")?;
        }
        text += "endsolid part\n";
    }
    Ok(text.into())
}

fn each(count: usize, item: impl Fn(usize) -> Value) -> Value {
    (0..count).map(item).collect()
}

fn placed(at: usize) -> Value {
    json!({ "name": format!("node {at}"), "mesh": 0, "translation": [at % 100, at / 100, 0] })
}

fn chain(count: usize) -> Value {
    let link = |at| json!({ "mesh": 0, "translation": [1, 0, 0], "children": [at + 1] });
    each(count, |at| if at + 1 < count { link(at) } else { placed(0) })
}

fn primitive(material: Option<usize>) -> Value {
    json!({ "attributes": { "POSITION": 0 }, "material": material })
}

fn clip(nodes: impl IntoIterator<Item = usize>, name: &str) -> Value {
    let channel = |node| json!({ "sampler": 0, "target": { "node": node, "path": "translation" } });
    let channels = Value::from_iter(nodes.into_iter().map(channel));
    json!({ "name": name, "channels": channels, "samplers": [{ "input": 1, "output": 0 }] })
}

/// Adds a triangle as mesh 0 and accessor 0, and three times as accessor 1.
fn document(mut file: Value) -> Value {
    // 0, 0, 0,  1, 0, 0,  0, 1, 2
    let uri = "data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAABA";
    let floats = |shape, offset| json!({ "bufferView": 0, "byteOffset": offset, "componentType": 5126, "type": shape, "count": 3 });
    file["asset"] = json!({ "version": "2.0" });
    file["buffers"] = json!([{ "uri": uri, "byteLength": 36 }]);
    file["bufferViews"] = json!([{ "buffer": 0, "byteLength": 36 }]);
    file["accessors"] = json!([floats("VEC3", 0), floats("SCALAR", 24), floats("VEC3", 0)]);
    if file["meshes"].is_null() {
        file["meshes"] = json!([{ "primitives": [primitive(None)] }]);
    }
    file
}

fn gltf(members: Value) -> Result<Vec<u8>> {
    Ok(document(members).to_string().into())
}
