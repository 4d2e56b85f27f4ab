use pleach_graph::Scene;
use pleach_io::{Load, Loader, Warning};
use serde_json::json;

use super::{Gltf, data_uri};
use crate::{Folder, Loaded, refusal};

#[test]
fn a_buffer_may_be_a_chunk_a_data_uri_or_a_file() {
    let (mut file, folder) = (Gltf::triangle(), Folder::new());
    let plain = file.load().parts();
    assert_eq!(Loaded::bytes("misnamed.GLTF", file.glb()).parts(), plain);
    folder.write("données/a b.bin", &file.buffer);
    for uri in [&data_uri(&file.buffer), "donn%C3%A9es/a%20b.bin", "./données\\a b.bin"] {
        let json = file.set("/buffers/0/uri", uri).json.to_string();
        assert_eq!(Loaded::file(folder.write("a.gltf", format!("\u{feff}{json}"))).parts(), plain);
    }
}

#[test]
fn whole_numbers_may_be_written_as_decimals() {
    let mut file = Gltf::triangle();
    assert_eq!(
        file.set("/accessors/0/count", 3.0).set("/nodes/0/mesh", 0.0).part().mesh.triangle_count(),
        1
    );
}

#[test]
fn a_buffer_outside_the_folder_needs_a_root() {
    let (mut file, folder) = (Gltf::triangle(), Folder::new());
    let outside = folder.write("a.bin", &file.buffer);
    for uri in ["../a.bin", "%2E%2E%2Fa.bin", outside.to_str().unwrap()] {
        let path = folder.write("model/a.gltf", file.set("/buffers/0/uri", uri).json.to_string());
        let error = Scene::new().load(&path).unwrap_err().to_string();
        assert!(error.contains("a.bin\"): it is outside the model's folder"), "{error}");
        Loader::new().root(folder.path("")).load(&mut Scene::new(), path).unwrap();
    }
    let url = format!("file://{}", outside.display());
    let path = folder.write("a.gltf", file.set("/buffers/0/uri", url).json.to_string());
    assert!(Scene::new().load(path).unwrap_err().to_string().contains("outside"));
}

#[test]
fn an_unknown_extension_is_reported_unless_it_is_required() {
    let mut file = Gltf::triangle();
    file.set("/extensionsUsed", json!(["KHR_materials_unlit", "ACME_sparkle"]));
    assert_eq!(file.load().model.report, [Warning::UnknownExtension("ACME_sparkle".into())]);
    file.set("/extensionsRequired", json!(["ACME_sparkle"]));
    assert_eq!(
        refusal("a.glb", file.glb()),
        "a.glb: the required extension ACME_sparkle is not supported"
    );
}

#[test]
fn other_versions_are_named() {
    let first = r#"{"asset": {"version": "1.0"}, "nodes": {"a": {}}}"#;
    assert_eq!(refusal("a.gltf", first), "a.gltf: glTF 1.0 is not supported");
    let mut file = Gltf::triangle();
    file.set("/asset/version", "2.3").load();
    assert!(refusal("a.glb", file.set("/asset/minVersion", "2.1").glb()).contains("glTF 2.1"));
}

#[test]
fn every_truncation_is_refused() {
    let bytes = Gltf::triangle().glb();
    for length in 0..bytes.len() {
        assert!(refusal("a.glb", &bytes[..length]).starts_with("a.glb: "));
    }
}
