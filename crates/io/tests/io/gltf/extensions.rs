//! Materials' extensions, and those that are only read.

use image::{ImageFormat, RgbaImage};
use pleach_graph::{Material, Node, Physical, Scene};
use pleach_io::{Container, Loader, Save};
use pleach_math::{Color, DVec3};
use pleach_mesh::Sphere;
use pleach_motion::SceneClips;
use serde_json::{Value, json};

use super::materials::textured;
use super::{Gltf, data_uri};

fn with_extensions(extensions: Value) -> Gltf {
    let mut file = textured();
    let names = Vec::from_iter(extensions.as_object().unwrap().keys().cloned());
    file.set("/extensionsRequired", names).set("/materials/0/extensions", extensions);
    file
}

fn physical(file: &Gltf) -> Physical {
    file.part().material.unwrap().as_physical().unwrap().clone()
}

#[test]
fn each_extension_may_be_required_and_has_its_own_keys() {
    let map = json!({"index": 0});
    let file = with_extensions(json!({
        "KHR_materials_ior": {"ior": 1.33},
        "KHR_materials_transmission": {"transmissionFactor": 0.9, "transmissionTexture": map},
        "KHR_materials_volume": {
            "thicknessFactor": 2, "thicknessTexture": map,
            "attenuationDistance": 3, "attenuationColor": [1, 0, 0],
        },
        "KHR_materials_dispersion": {"dispersion": 4},
        "KHR_materials_clearcoat": {
            "clearcoatFactor": 0.8, "clearcoatTexture": map,
            "clearcoatRoughnessFactor": 0.7, "clearcoatRoughnessTexture": map,
            "clearcoatNormalTexture": {"index": 0, "scale": 5},
        },
        "KHR_materials_sheen": {
            "sheenColorFactor": [0, 0, 1], "sheenColorTexture": map,
            "sheenRoughnessFactor": 0.6, "sheenRoughnessTexture": map,
        },
        "KHR_materials_iridescence": {
            "iridescenceFactor": 0.5, "iridescenceTexture": map, "iridescenceIor": 1.8,
            "iridescenceThicknessMinimum": 6, "iridescenceThicknessMaximum": 7,
            "iridescenceThicknessTexture": map,
        },
        "KHR_materials_anisotropy": {
            "anisotropyStrength": 0.4, "anisotropyRotation": -8, "anisotropyTexture": map,
        },
    }));
    assert!(file.load().report().is_empty());
    assert_eq!(file.part().material.unwrap().textures().count(), 14);
    let own = physical(&file);
    assert_eq!([own.ior, own.transmission, own.thickness, own.dispersion], [1.33, 0.9, 2.0, 4.0]);
    assert_eq!((own.attenuation_color, own.attenuation_distance), (Color::RED, 3.0));
    assert_eq!(
        [own.clearcoat, own.clearcoat_roughness, own.clearcoat_normal_scale],
        [0.8, 0.7, 5.0]
    );
    assert_eq!((own.sheen_color, own.sheen_roughness), (Color::BLUE, 0.6));
    assert_eq!([own.iridescence, own.iridescence_ior], [0.5, 1.8]);
    assert_eq!([own.iridescence_thickness_min, own.iridescence_thickness_max], [6.0, 7.0]);
    assert_eq!([own.anisotropy, own.anisotropy_rotation], [0.4, -8.0]);

    let scaled = crate::Loaded::with(|scene| {
        Loader::new().unit(0.5).load_bytes(scene, "a.glb", &file.glb())
    });
    let own = scaled.parts().remove(0).material.unwrap().as_physical().unwrap().clone();
    assert_eq!((own.thickness, own.attenuation_distance), (2.0, 1.5));
}

#[test]
fn specular_glossiness_takes_the_place_of_its_fallback() {
    let mut members = json!({
        "diffuseFactor": [0, 1, 0, 1], "specularFactor": [1, 0, 0], "glossinessFactor": 0.75,
    });
    let file = with_extensions(json!({"KHR_materials_pbrSpecularGlossiness": members}));
    let material = file.part().material.unwrap();
    assert_eq!((material.diffuse, &material.texture), (Color::GREEN, &None));
    let own = physical(&file);
    assert_eq!((own.metallic, own.roughness, own.specular_color), (0.0, 0.25, Color::RED));
    assert_eq!(own.ior, physical(&with_extensions(json!({"KHR_materials_ior": {"ior": 0}}))).ior);
    assert!(own.ior > 1000.0);

    let mut png = std::io::Cursor::new(Vec::new());
    RgbaImage::from_pixel(1, 1, [9, 9, 9, 100].into())
        .write_to(&mut png, ImageFormat::Png)
        .unwrap();
    members["specularGlossinessTexture"] = json!({"index": 1});
    let mut file = with_extensions(json!({"KHR_materials_pbrSpecularGlossiness": members}));
    let own = physical(file.set("/images/1/uri", data_uri(png.get_ref())));
    let [color, rough] = [own.specular_color_map, own.metallic_roughness_map]
        .map(|map| map.unwrap().image.pixels().0);
    assert_eq!((color.rgba()[0], rough.rgba()[1], own.roughness), (9, 180, 1.0));
}

#[test]
fn a_grain_on_a_mesh_with_no_tangents_is_saved_with_the_normal_map_that_gltf_asks_for() {
    let brushed = Material::default().shading(Physical { anisotropy: 1.0, ..Physical::default() });
    let mut scene = Scene::new();
    scene.add(scene.root(), Node::mesh(Sphere::default()).material(brushed)).unwrap();
    let json: Value =
        serde_json::from_slice(&scene.save_bytes(Container::Gltf).unwrap().0).unwrap();
    assert!(json["materials"][0]["normalTexture"].is_object());
}

/// A 4x4 KTX2 file of one UASTC block, which is all one colour.
fn ktx2(rgba: [u8; 4]) -> Vec<u8> {
    let words = |words: &[u32]| bytemuck::cast_slice::<_, u8>(words).to_vec();
    let header =
        words(&[0, 1, 4, 4, 0, 0, 1, 1, 0, 104, 44, 0, 0, 0, 0, 0, 0, 160, 0, 16, 0, 16, 0]);
    let format = words(&[
        44,
        0,
        40 << 16 | 2,
        2 << 16 | 1 << 8 | 166,
        0x303,
        16,
        0,
        3 << 24 | 127 << 16,
        0,
        0,
        !0,
    ]);
    let block = 0x17 | u128::from(u32::from_le_bytes(rgba)) << 5;
    [&b"\xabKTX 20\xbb\r\n\x1a\n"[..], &header, &format, &[0; 12], &block.to_le_bytes()].concat()
}

#[test]
fn a_ktx2_image_is_read_and_a_damaged_or_huge_one_is_not() {
    let with_image = |bytes: &[u8]| {
        let mut file = textured();
        file.set("/textures/1", json!({"extensions": {"KHR_texture_basisu": {"source": 1}}}));
        file.set("/extensionsRequired", json!(["KHR_texture_basisu"]));
        file.set("/images/1/uri", data_uri(bytes)).clone()
    };
    let mut bytes = ktx2([10, 20, 30, 40]);
    let pixels = physical(&with_image(&bytes)).emissive_map.unwrap().image.pixels().0;
    assert_eq!(pixels.rgba(), [10, 20, 30, 40].repeat(16));
    for end in [20, 90, 170] {
        let report = with_image(&bytes[..end]).load().report();
        assert!(report[0].contains("the KTX2 image is damaged"), "{report:?}");
    }
    bytes[20..28].fill(0x7f);
    assert!(crate::refusal("a.glb", with_image(&bytes).glb()).contains("the limit is"));
}

#[test]
fn a_node_that_is_not_visible_hides_all_below_it() {
    let visible = |visible: bool| json!({"KHR_node_visibility": {"visible": visible}});
    let nodes = json!([
        {"children": [1], "extensions": visible(false)},
        {"mesh": 0, "extensions": visible(true)},
    ]);
    let mut file = Gltf::triangle();
    assert!(file.set("/nodes", nodes).load().bounds().is_empty());
    assert!(!file.set("/nodes/0/extensions", visible(true)).load().bounds().is_empty());
}

#[test]
fn a_pointer_drives_what_a_clip_can_and_the_rest_is_reported() {
    let mut file = textured();
    let colors = file.floats("VEC4", &[[1.0, 0.0, 0.0, 1.0], [0.0, 0.0, 1.0, 1.0]]);
    let places = file.floats("VEC3", &[[0.0; 3], [4.0, 0.0, 0.0]]);
    let pointers = [
        ("/materials/0/pbrMetallicRoughness/baseColorFactor", colors),
        ("/nodes/0/translation", places),
        ("/materials/0/emissiveFactor", places),
    ];
    for (clip, (pointer, output)) in pointers.into_iter().enumerate() {
        file.animate(0, "pointer", "LINEAR", output);
        let extensions = json!({"KHR_animation_pointer": {"pointer": pointer}});
        let target = json!({"path": "pointer", "extensions": extensions});
        file.set(&format!("/animations/{clip}/channels/0/target"), target);
    }
    let mut loaded = file.load();
    assert_eq!(loaded.report(), ["the animation of /materials/{}/emissiveFactor is ignored"]);
    loaded.scene.pose(&loaded.model.hook, 0, 1.0).unwrap();
    let node = loaded.model.nodes[0].unwrap();
    let (_, surface) = loaded.scene.update().occurrence(node).unwrap().parts().next().unwrap();
    assert_eq!((surface.color, surface.texture.is_some()), (Color::linear(0.5, 0.0, 0.5), true));
    loaded.scene.pose(&loaded.model.hook, 1, 1.0).unwrap();
    assert_eq!(loaded.bounds().min, DVec3::new(2.0, 0.0, 0.0));
}
