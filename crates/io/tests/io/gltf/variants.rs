//! Choosing among a model's variants, editing them, and saving them.

use pleach_graph::{Material, Scene};
use pleach_io::{Container, Loader, Save, Variants};
use pleach_math::Color;
use serde_json::json;

use super::Gltf;

/// A white triangle that is red in "warm" and blue in "cool", and has no material for "plain".
pub(super) fn varied() -> Gltf {
    let material = |color: [u8; 4]| json!({"pbrMetallicRoughness": {"baseColorFactor": color}});
    let names = json!([{"name": "warm"}, {"name": "plain"}, {"name": "cool"}]);
    let mappings = json!([{"material": 1, "variants": [2]}, {"material": 0, "variants": [0]}]);
    let mut file = Gltf::triangle();
    file.set("/materials", json!([material([1, 0, 0, 1]), material([0, 0, 1, 1])]));
    file.set("/extensions/KHR_materials_variants/variants", names);
    file.primitive("extensions/KHR_materials_variants/mappings", mappings);
    file
}

fn open(loader: Loader, file: &[u8]) -> Scene {
    let opened = { loader }.open_bytes("a.glb", file).unwrap();
    assert_eq!(opened.report, []);
    opened.scene
}

fn shown(scene: &mut Scene) -> Color {
    scene.update().occurrences().find_map(|at| at.parts().next()).unwrap().1.color
}

fn choose(scene: &mut Scene, name: Option<&str>) -> Color {
    Variants::choose(scene, scene.root(), name).unwrap();
    shown(scene)
}

#[test]
fn a_variant_is_chosen_by_name_and_undone() {
    let scene = &mut open(Loader::new(), &varied().glb());
    let names = Variants::names(scene.node(scene.root()).unwrap());
    assert_eq!(names, ["warm", "plain", "cool"].map(Into::into));
    let colors = [Some("cool"), Some("plain"), Some("warm"), None].map(|name| choose(scene, name));
    assert_eq!(colors, [Color::BLUE, Color::WHITE, Color::RED, Color::WHITE]);

    scene
        .record("Warm", |scene| pleach_graph::Result::<_>::Ok(choose(scene, Some("warm"))))
        .unwrap();
    scene.undo().unwrap();
    assert_eq!(shown(scene), Color::WHITE);
    assert_eq!(scene.attachments::<Variants>().next().unwrap().1.chosen(), None);
    assert_eq!(choose(scene, Some("warm")), Color::RED);
}

#[test]
fn a_name_that_is_not_there_is_refused_with_those_that_are() {
    let file = varied().glb();
    assert_eq!(shown(&mut open(Loader::new().variant("cool"), &file)), Color::BLUE);
    let error = Loader::new().variant("hot").open_bytes("a.glb", &file).unwrap_err();
    let line = r#"there is no variant "hot"; it has "warm", "plain", "cool""#;
    assert_eq!(error.to_string(), format!("a.glb: {line}"));
    let opened = Loader::new().variant("hot").where_they_fit().open_bytes("a.glb", &file).unwrap();
    assert_eq!(opened.report[0].to_string(), line);

    let mut file = varied();
    file.primitive("extensions/KHR_materials_variants/mappings/0/variants/0", 3);
    assert!(crate::refusal("a.glb", file.glb()).contains("there is no variant 3"));
}

#[test]
fn an_edit_stays_with_its_variant_and_all_are_saved_for_pleach_and_for_other_programs() {
    let scene = &mut open(Loader::new().variant("warm"), &varied().glb());
    let node = scene.attachments::<Variants>().next().unwrap().0;
    let mut content = scene.node(node).unwrap().content().clone();
    content.parts_mut()[0].material = Some(Material::physical(Color::GREEN, 0.0, 1.0).into());
    scene.edit(node).unwrap().set_content(content).unwrap();

    let (file, unsaved) = scene.save_bytes(Container::Glb).unwrap();
    assert_eq!(unsaved, []);
    for scene in [scene, &mut open(Loader::new(), &file), &mut open(Loader::new().plain(), &file)] {
        assert_eq!(shown(scene), Color::GREEN);
        let colors = ["cool", "plain", "warm"].map(|name| choose(scene, Some(name)));
        assert_eq!(colors, [Color::BLUE, Color::WHITE, Color::GREEN]);
    }
}
