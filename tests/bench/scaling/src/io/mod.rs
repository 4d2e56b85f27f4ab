//! The cases of `pleach-io`.

pub(crate) mod models;

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};
use pleach_graph::{Node, Panorama, Pixels, Scene};
use pleach_io::serde_json::json;
use pleach_io::{Container, FromImageFile, Label, Loader, Measures, Save, Variants};
use pleach_math::{Color, Vec3, rad};

use crate::harness::{Growth, Suite};
use crate::mesh::torus;

pub(crate) fn cases(suite: &mut Suite) {
    for (name, usual, make) in models::ALL {
        let open = |n| anyhow::Ok(Loader::new().open_bytes(name, &make(n)?)?.scene);
        suite.case(&format!("io/load {name}"), usual, Growth::Linear, |n| {
            let file = make(n)?;
            let mut scene = Scene::new();
            Ok(move || Ok(Loader::new().load_bytes(&mut scene, name, &file)?))
        });
        suite.case(&format!("io/save {name}"), usual, Growth::Linear, |n| {
            let mut scene = open(n)?;
            Ok(move || Ok(scene.save_bytes(Container::Glb)?))
        });
        suite.case(&format!("io/reopen {name}"), usual, Growth::Linear, |n| {
            let (file, _) = open(n)?.save_bytes(Container::Glb)?;
            Ok(move || Ok(Loader::new().open_bytes("saved.glb", &file)?))
        });
    }
    suite.case("io/measure n paths of n triangles", 5_000, Growth::Linear, |n| {
        let mesh = torus(n)?;
        let mut scene = Scene::new();
        let place = |at: usize| {
            let spot = Vec3::new(1.1, 2.3, 3.7).map(|rate| (rate * at as f32).sin());
            Node::mesh(&mesh).translate(n as f32 * spot).rotate(rad(at as f64), Vec3::ONE)
        };
        let root = scene.root();
        scene.add_all(root, (0..n).map(place))?;
        Ok(move || Ok(Measures::of(scene.update().occurrence(root)?)))
    });
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP] {
        suite.case(&format!("io/decode {format:?}"), 500_000, Growth::Linear, |n| {
            let side = n.isqrt() as u32;
            let mut file = Cursor::new(Vec::new());
            let paint = |x: u32, y: u32| Rgb([x, y, x * y / 64].map(|value| value as u8));
            RgbImage::from_fn(side, side, paint).write_to(&mut file, format)?;
            Ok(move || Ok(Pixels::decode(file.get_ref())?))
        });
    }
    suite.case("io/panorama of n pixels", 2_000_000, Growth::Linear, |n| {
        let height = (n / 2).isqrt() as u32;
        Ok(move || Ok(Panorama::from_fn(height, |uv| Color::linear(uv.x, uv.y, 1.0))))
    });
    suite.case("io/choose a variant of n nodes", 10_000, Growth::Linear, |n| {
        let mapping = json!({"mappings": [{"material": 0, "variants": [0]}]});
        let primitive = json!({"attributes": {"POSITION": 0}, "extensions": {"KHR_materials_variants": mapping}});
        let file = json!({
            "asset": {"version": "2.0"},
            "extensions": {"KHR_materials_variants": {"variants": [{"name": "other"}]}},
            "accessors": [{"componentType": 5126, "count": 3, "type": "VEC3"}],
            "materials": [{"name": "other"}],
            "meshes": [{"primitives": [primitive]}],
            "nodes": vec![json!({"mesh": 0}); n],
        });
        let mut scene = Loader::new().open_bytes("a.gltf", file.to_string().as_bytes())?.scene;
        let root = scene.root();
        Ok(move || Ok(Variants::choose(&mut scene, root, Some("other"))?))
    });
    suite.case("io/label of n characters", 1_000, Growth::Linear, |n| {
        let text = "The quick brown fox jumps over the lazy dog. ".repeat(2) + "Finished.\n";
        let text = String::from_iter(text.chars().cycle().take(n));
        Ok(move || Ok(Node::from(Label::new(&text))))
    });
    suite.case("io/n labels", 100, Growth::Linear, |n| {
        Ok(move || Ok(Vec::from_iter((0..n).map(|at| Node::from(Label::new(format!("#{at}")))))))
    });
}
