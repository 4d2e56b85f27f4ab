//! The Variants menu, and the Light menu's panorama.

use egui::Key;
use pleach_io::{Loader, Variants};
use tempfile::TempDir;

use crate::User;

#[test]
fn a_variant_is_chosen_from_the_menu_and_undone() {
    assert!(!User::new().sees("Variants"));
    let file = r#"{
        "asset": {"version": "2.0"},
        "extensions": {"KHR_materials_variants": {"variants": [{"name": "Navy"}]}},
        "accessors": [{"componentType": 5126, "count": 3, "type": "VEC3"}],
        "materials": [{"name": "blue"}],
        "meshes": [{"primitives": [{
            "attributes": {"POSITION": 0},
            "extensions": {"KHR_materials_variants": {"mappings": [{"material": 0, "variants": [0]}]}}
        }]}],
        "nodes": [{"name": "seat", "mesh": 0}]
    }"#;
    let mut user = User::of(Loader::new().open_bytes("sofa.gltf", file.as_bytes()).unwrap().scene);
    let state = |user: &mut User| {
        let seat = user.node("sofa/seat");
        let is_blue = seat.content().parts()[0].material.as_ref().unwrap().name.is_some();
        (is_blue, seat.attachment::<Variants>().unwrap().chosen().is_some())
    };
    assert_eq!(state(user.menu("Variants", "Navy")), (true, true));
    assert_eq!(state(user.undo()), (false, false));
}

#[test]
fn a_panorama_is_opened_hidden_and_given_up() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("sky.hdr");
    let header = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n";
    std::fs::write(&file, [&header[..], &[128; 8]].concat()).unwrap();
    let shown = |user: &mut User| user.frame().view_state().panorama().map(|own| own.is_background);

    let mut user = User::new();
    assert_eq!(
        shown(user.menu("Light", "Open…").enter("File name", file.to_str().unwrap())),
        Some(true)
    );
    assert_eq!(shown(user.menu("Light", "Background").tap(Key::Escape)), Some(false));
    assert_eq!(shown(user.menu("Light", "Use the studio")), None);
}
