use draco_core::{
    DataType, EncoderBuffer, EncoderOptions, GeometryAttributeType, MeshEncoder, PointAttribute,
};
use pleach_math::{Color, Vec2, Vec3};
use pleach_mesh::Topology::{Lines, Points, Triangles};
use serde_json::json;

use super::{F32, Gltf, I8, I16, U8, U16};

/// The triangle, as two replacements in an accessor of zeros.
pub(super) fn sparse() -> Gltf {
    let mut file = Gltf::triangle();
    let (indices, values) = (file.view(&[1_u16, 2]), file.view(&[Vec3::X, Vec3::Y]));
    let sparse = json!({
        "count": 2,
        "indices": {"bufferView": indices, "componentType": U16},
        "values": {"bufferView": values},
    });
    file.set(
        "/accessors/0",
        json!({"componentType": F32, "type": "VEC3", "count": 3, "sparse": sparse}),
    );
    file
}

/// The triangle, with indices 2, 0, 1 in a compressed view whose fallback buffer has no data.
pub(super) fn meshopt() -> Gltf {
    let mut file = Gltf::triangle();
    // A header, each index as a zigzag difference above a baseline bit, and a tail.
    let view = file.view(&[0xd1_u8, 4 << 1, 3 << 1, 2 << 1, 0, 0, 0, 0]);
    let mut packed = file.json["bufferViews"][view].clone();
    (packed["mode"], packed["count"], packed["byteStride"]) =
        ("INDICES".into(), 3.into(), 2.into());
    let buffer = file.push("/buffers", json!({"byteLength": 6}));
    let unpacked = json!({"buffer": buffer, "byteLength": 6, "extensions": {"EXT_meshopt_compression": packed}});
    file.set(&format!("/bufferViews/{view}"), unpacked);
    let indices = file.push(
        "/accessors",
        json!({"bufferView": view, "componentType": U16, "type": "SCALAR", "count": 3}),
    );
    file.primitive("indices", indices);
    file
}

/// The triangle at twice the size, compressed with Draco.
pub(super) fn draco() -> Gltf {
    let mut positions = PointAttribute::new();
    positions.init(GeometryAttributeType::Position, 3, DataType::Float32, false, 3);
    positions.buffer_mut().update_f32s_le(0, &[0.0, 0.0, 0.0, 2.0, 0.0, 0.0, 0.0, 2.0, 0.0]);
    let mut mesh = draco_core::Mesh::new();
    mesh.set_num_points(3);
    mesh.add_attribute(positions);
    mesh.set_num_faces(1);
    mesh.set_face_from_indices(0, [0, 1, 2]);
    let (mut encoder, mut bytes) = (MeshEncoder::new(), EncoderBuffer::new());
    encoder.set_mesh(mesh);
    encoder.encode(&EncoderOptions::new(), &mut bytes).unwrap();

    let mut file = Gltf::triangle();
    let view = file.view(bytes.data());
    file.primitive(
        "extensions/KHR_draco_mesh_compression",
        json!({"bufferView": view, "attributes": {"POSITION": 0}}),
    );
    file
}

#[test]
fn every_mode_becomes_a_list() {
    let mut file = Gltf::triangle();
    let square = file.accessor(F32, "VEC3", &[Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::ONE]);
    let normals = file.accessor(F32, "VEC3", &[Vec3::Z; 4]);
    file.primitive("attributes", json!({"POSITION": square, "NORMAL": normals}));
    for (mode, topology, indices) in [
        (0, Points, &[0, 1, 2, 3][..]),
        (1, Lines, &[0, 1, 2, 3]),
        (2, Lines, &[0, 1, 1, 2, 2, 3, 3, 0]),
        (3, Lines, &[0, 1, 1, 2, 2, 3]),
        (5, Triangles, &[0, 1, 2, 1, 3, 2]),
        (6, Triangles, &[1, 2, 0, 2, 3, 0]),
    ] {
        let mesh = file.primitive("mode", mode).part().mesh;
        assert_eq!((mesh.topology(), mesh.indices()), (topology, indices));
    }
}

#[test]
fn interleaved_and_quantised_attributes_are_unpacked() {
    let mut file = Gltf::triangle();
    let view =
        file.view(&[[0_i16, 0, 0, -32768, 32767, 9], [7, 0, 0, 0, 0, 9], [0, -7, 0, 0, 0, 9]]);
    file.set(&format!("/bufferViews/{view}/byteStride"), 12);
    let positions = json!({"bufferView": view, "componentType": I16, "type": "VEC3", "count": 3});
    let uvs = json!({"bufferView": view, "byteOffset": 6, "componentType": I16, "type": "VEC2", "count": 3, "normalized": true});
    let attributes = json!({
        "POSITION": file.push("/accessors", positions),
        "TEXCOORD_0": file.push("/accessors", uvs),
        "NORMAL": file.normalized(I8, "VEC3", &[[0_i8, -128, 0]; 3]),
        "COLOR_0": file.normalized(U8, "VEC3", &[[255_u8, 0, 0]; 3]),
    });
    let mesh = file.primitive("attributes", attributes).part().mesh;
    assert_eq!(mesh.positions(), [Vec3::ZERO, 7.0 * Vec3::X, -7.0 * Vec3::Y]);
    assert_eq!(
        (mesh.uvs()[0], mesh.normals()[0], mesh.colors()[0]),
        (Vec2::new(-1.0, 1.0), Vec3::NEG_Y, Color::RED)
    );
}

#[test]
fn sparse_and_compressed_data_are_decoded() {
    assert_eq!(sparse().part(), Gltf::triangle().part());
    assert_eq!(meshopt().part().mesh.indices(), [2, 0, 1]);
    let mesh = draco().part().mesh;
    assert_eq!(
        (mesh.bounds().max.to_array(), mesh.normals()),
        ([2.0, 2.0, 0.0], &[Vec3::Z; 3][..])
    );
}

#[test]
fn a_primitive_takes_only_its_own_vertices_from_a_shared_list() {
    let mut file = Gltf::triangle();
    let many: Vec<_> = (0..1000).map(|x| [x as f32, (x % 2) as f32, 0.0]).collect();
    let (positions, indices) =
        (file.floats("VEC3", &many), file.accessor(U16, "SCALAR", &[900_u16, 5, 4]));
    let mesh =
        file.primitive("attributes/POSITION", positions).primitive("indices", indices).part().mesh;
    assert_eq!(mesh.positions().len(), 3);
    assert_eq!(mesh.triangles().next().unwrap().map(|corner| corner.x), [900.0, 5.0, 4.0]);
}
