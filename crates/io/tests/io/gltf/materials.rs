use std::f32::consts::FRAC_PI_2;

use image::ImageFormat;
use pleach_graph::{AlphaMode, Filter, Material, Shading, UvSet, Wrap};
use pleach_math::{Color, Vec2};
use serde_json::json;

use super::{Gltf, data_uri};
use crate::images::flag;

/// The triangle, with a material that has everything.
pub(super) fn textured() -> Gltf {
    let mut file = Gltf::triangle();
    let uvs = file.floats("VEC2", &[[0.0; 2]; 3]);
    file.primitive("attributes/TEXCOORD_0", uvs).primitive("attributes/TEXCOORD_1", uvs);
    let png = file.view(&flag(ImageFormat::Png));
    file.set("/images", json!([{"bufferView": png}, {"uri": data_uri(&flag(ImageFormat::WebP))}, {"uri": "unused.png"}]));
    file.set(
        "/samplers",
        json!([{"magFilter": 9728, "minFilter": 9985, "wrapS": 33071, "wrapT": 33648}]),
    );
    let webp = json!({"source": 2, "extensions": {"EXT_texture_webp": {"source": 1}}});
    file.set("/textures", json!([{"source": 0, "sampler": 0}, webp]));
    let transform =
        json!({"offset": [0.0, 1.0], "rotation": FRAC_PI_2, "scale": [0.5, 0.5], "texCoord": 1});
    let material = json!({
        "name": "paint",
        "pbrMetallicRoughness": {
            "baseColorFactor": [1.0, 0.0, 0.0, 0.5],
            "baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform": transform}},
            "roughnessFactor": 0.25,
        },
        "normalTexture": {"index": 0, "scale": 2.0},
        "occlusionTexture": {"index": 0, "strength": 0.5},
        "emissiveTexture": {"index": 1},
        "emissiveFactor": [0.0, 0.5, 0.0],
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 8.0}},
        "alphaMode": "MASK",
        "doubleSided": true,
    });
    file.set("/materials", json!([material])).primitive("material", 0);
    file
}

#[test]
fn the_default_material_is_the_specifications() {
    let expected = Material::physical(Color::WHITE, 1.0, 1.0).alpha(AlphaMode::Opaque);
    assert_eq!(*Gltf::triangle().part().material.unwrap(), expected);
}

#[test]
fn factors_maps_and_samplers_are_read() {
    let loaded = textured().load();
    assert_eq!((loaded.report(), loaded.scene.counts().images), (vec![], 2));
    let material = loaded.parts().remove(0).material.unwrap();
    assert_eq!(
        (material.diffuse, material.emissive),
        (Color::RED.with_alpha(0.5), Color::GREEN * 4.0)
    );
    assert_eq!((material.alpha, material.two_sided), (AlphaMode::Cutout(0.5), true));
    let physical = material.as_physical().unwrap();
    let factors =
        [physical.metallic, physical.roughness, physical.normal_scale, physical.occlusion_strength];
    assert_eq!(factors, [1.0, 0.25, 2.0, 0.5]);
    let texture = material.texture.as_ref().unwrap();
    assert_eq!(
        (texture.sampler.wrap, texture.uv_set),
        ([Wrap::Clamp, Wrap::Mirror], UvSet::Second)
    );
    assert_eq!(
        (texture.sampler.magnify, texture.sampler.mipmaps),
        (Filter::Nearest, Some(Filter::Nearest))
    );
    // A quarter turn counter-clockwise takes +u up the image.
    assert!(texture.uv_transform.transform_point2(Vec2::X).abs_diff_eq(Vec2::new(0.0, 0.5), 1e-6));
}

#[test]
fn an_unlit_material_shows_only_its_base_colour() {
    let material = textured()
        .set("/materials/0/extensions/KHR_materials_unlit", json!({}))
        .part()
        .material
        .unwrap();
    assert_eq!((&material.shading, material.emissive), (&Shading::Unlit, Color::BLACK));
}

#[test]
fn a_later_set_of_uvs_takes_a_free_place() {
    let mut file = textured();
    let uvs = file.floats("VEC2", &[[0.25, 0.75]; 3]);
    file.primitive("attributes/TEXCOORD_3", uvs);
    let part =
        file.set("/materials/0", json!({"normalTexture": {"index": 0, "texCoord": 3}})).part();
    assert_eq!(part.mesh.uvs(), [Vec2::new(0.25, 0.75); 3]);
    assert_eq!(part.material.unwrap().textures().next().unwrap().uv_set, UvSet::First);
}

#[test]
fn a_missing_or_damaged_image_is_reported_and_the_rest_loads() {
    for (uri, start) in [
        ("my%20glow.png", "image 1 (\"my glow.png\") is left out: "),
        (&data_uri(&flag(ImageFormat::Png)[..70]), "image 1 is left out: the image is damaged"),
    ] {
        let loaded = textured().set("/images/1/uri", uri).load();
        assert!(
            matches!(&loaded.report()[..], [line] if line.starts_with(start)),
            "{:?}",
            loaded.report()
        );
        let material = loaded.parts().remove(0).material.unwrap();
        assert_eq!((material.textures().count(), material.emissive), (3, Color::BLACK));
    }
}
