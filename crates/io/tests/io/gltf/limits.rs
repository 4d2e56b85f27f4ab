//! Each limit, just under and over, and each way that a small file can multiply what it holds.

use image::ImageFormat;
use pleach_graph::Scene;
use pleach_io::limits::{DECODED_BYTES, MAX_IMAGE_PIXELS, MODEL_PIXELS, PIXELS};
use pleach_io::{Cause, Container, Loader, Save};
use serde_json::{Value, json};

use super::{F32, Gltf, U8, geometry, materials, motion, scenes};
use crate::images::flag;

/// What a file asks for too many of, and the limit, if that is why it is refused.
fn excess(file: &Gltf) -> Option<(&'static str, u64)> {
    match Loader::new().load_bytes(&mut Scene::new(), "a.glb", &file.glb()).err()?.cause {
        Cause::TooLarge { what, limit, .. } => Some((what, limit)),
        _ => None,
    }
}

fn many(count: usize, item: Value) -> Value {
    vec![item; count].into()
}

#[test]
fn decoded_bytes_are_allowed_up_to_the_limit() {
    let mut file = geometry::meshopt();
    let count = "/bufferViews/1/extensions/EXT_meshopt_compression/count";
    let limit = DECODED_BYTES.for_bytes(file.set(count, 999_999_999).glb().len() as u64);
    assert_eq!(excess(&file), Some(("decoded bytes", limit)));
    assert_eq!(excess(file.set(count, limit / 2 + 1)), Some(("decoded bytes", limit)));
    // With room for it, the decoder finds that the data is not there.
    assert_eq!(excess(file.set(count, DECODED_BYTES.base / 2)), None);
}

/// A model whose images are PNGs that say how large they are, and then stop.
fn with_images(sizes: &[[u32; 2]], padding: usize) -> Gltf {
    let mut file = Gltf::triangle();
    for (index, size) in sizes.iter().enumerate() {
        let mut png = flag(ImageFormat::Png);
        png[16..24].copy_from_slice(size.map(u32::to_be_bytes).as_flattened());
        // Grey, so that the decoder asks for a byte a pixel.
        png[25] = 0;
        let checksum = crc32fast::hash(&png[12..29]);
        png[29..33].copy_from_slice(&checksum.to_be_bytes());
        let view = file.view(&png[..45]);
        file.push("/images", json!({ "bufferView": view }));
        file.push("/textures", json!({ "source": index }));
        file.push("/materials", json!({ "normalTexture": { "index": index } }));
    }
    file.view(&vec![0_u8; padding]);
    file
}

#[test]
fn pixels_are_allowed_up_to_each_limit() {
    let size = |file: &Gltf| file.glb().len() as u64;
    assert_eq!(excess(&with_images(&[[8192, 8192]], 4)), None);
    let over = with_images(&[[8192, 12_000]], 4);
    assert_eq!(excess(&over), Some(("pixels", PIXELS.for_bytes(size(&over)))));

    assert_eq!(excess(&with_images(&[[16_384, 16_384]], 30_000)), None);
    for over in [[16_384, 16_385], [70_000, 2_000_000_000]] {
        let limit = ("pixels in one image", MAX_IMAGE_PIXELS);
        assert_eq!(excess(&with_images(&[over], 30_000)), Some(limit));
    }

    let over = with_images(&[[16_384, 16_384]; 2], 100_000);
    assert_eq!(excess(&over), Some(("pixels", MODEL_PIXELS.for_bytes(size(&over)))));
}

#[test]
fn images_that_are_the_same_bytes_are_decoded_once() {
    let mut file = materials::textured();
    let first = file.json["images"][0].clone();
    assert_eq!(file.set("/images/1", first).load().scene.counts().images, 1);
}

#[test]
fn whatever_multiplies_is_counted() {
    let name = "n".repeat(1 << 18);
    let spoil = |mut file: Gltf, change: &dyn Fn(&mut Gltf)| {
        change(&mut file);
        file
    };
    let chain = |file: &mut Gltf| {
        let links = (1..3000).map(|next| json!({ "children": [next], "mesh": 0, "skin": 0 }));
        file.set("/nodes", Value::from_iter(links.chain([json!({})]))).set("/scenes", json!([]));
    };
    let files = [
        (
            "a strip of facets",
            spoil(Gltf::triangle(), &|file| {
                let zeros = json!({ "componentType": U8, "type": "SCALAR", "count": 3_000_000 });
                let zeros = file.push("/accessors", zeros);
                file.primitive("indices", zeros).primitive("mode", 5);
            }),
        ),
        (
            "empty morph targets",
            spoil(Gltf::triangle(), &|file| {
                file.set(
                    "/accessors/0",
                    json!({ "componentType": F32, "type": "VEC3", "count": 30_000 }),
                );
                file.primitive("mode", 0).primitive("targets", many(1000, json!({})));
            }),
        ),
        (
            "a camera's name",
            spoil(scenes::furnished(), &|file| {
                file.set("/cameras/0/name", &*name).set("/scenes", json!([]));
                file.set("/nodes", many(2000, json!({ "camera": 0 })));
            }),
        ),
        (
            "a clip's name",
            spoil(motion::morphed(), &|file| {
                file.set("/animations/0/name", &*name).set("/scenes", many(2000, json!({})));
            }),
        ),
        (
            "the route to a deep joint",
            spoil(Gltf::triangle(), &|file| {
                chain(file);
                file.set("/skins", json!([{ "joints": [2999] }]));
            }),
        ),
    ];
    for (what, file) in files {
        assert_eq!(excess(&file).map(|it| it.0), Some("decoded bytes"), "{what}");
    }
}

#[test]
fn a_chain_of_joints_is_saved_up_to_a_limit() {
    let save = |joints: usize| {
        let mut file = Gltf::triangle();
        let links = (1..joints).map(|next| json!({ "children": [next] }));
        file.set("/nodes", Value::from_iter(links.chain([json!({ "mesh": 0, "skin": 0 })])));
        file.set("/skins", json!([{ "joints": Vec::from_iter(0..joints) }]));
        file.load().scene.save_bytes(Container::Glb)
    };
    assert!(save(300).is_ok());
    assert!(save(20_000).unwrap_err().to_string().contains("edges in the routes to joints"));
}
