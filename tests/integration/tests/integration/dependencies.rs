//! What a project takes on when it depends on Pleach.

use std::collections::BTreeSet;
use std::process::Command;

/// The crates that cargo builds for this selection.
fn crates(selection: &str) -> BTreeSet<String> {
    let mut tree = Command::new(env!("CARGO"));
    tree.args(["tree", "--locked", "--edges=no-dev", "--prefix=none"]).args(selection.split(' '));
    let output = tree.current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let listing = String::from_utf8(output.stdout).unwrap();
    let names = listing.lines().filter_map(|line| line.split(' ').next());
    names.map(String::from).collect()
}

#[track_caller]
fn assert_lacks(features: &str, unwanted: &[&str]) {
    let crates = crates(&format!("--package=pleach --no-default-features --features={features}"));
    assert!(crates.contains("glam"));
    let is_unwanted = |name: &&String| unwanted.iter().any(|start| name.starts_with(start));
    assert_eq!(crates.iter().find(is_unwanted), None);
}

#[test]
fn meshes_take_only_a_few_small_crates() {
    let crates = crates("--package=pleach-mesh");
    assert!(crates.contains("glam") && crates.len() <= 17, "{crates:?}");
}

#[test]
fn each_layer_brings_only_what_it_needs() {
    for features in ["", "controls,io,motion,query"] {
        assert_lacks(features, &["glow", "glutin", "winit", "wayland", "x11", "xkb", "egui"]);
    }
    assert_lacks("renderer", &["glutin", "x11", "libloading", "winit", "wayland", "egui", "parry"]);
    assert_lacks("gl", &["winit", "wayland", "egui", "parry"]);
    assert_lacks("text", &["image", "serde", "draco", "glow", "egui"]);
    assert_lacks("viewer", &["egui", "draco"]);
}

#[test]
fn the_viewer_alone_takes_neither_egui_nor_model_files() {
    let crates = crates("--package=pleach-viewer");
    assert!(crates.contains("winit"));
    assert_eq!(crates.iter().find(|name| name.starts_with("egui") || name.contains("draco")), None);
}

#[test]
fn the_renderer_knows_nothing_of_the_graph() {
    let crates = crates("--package=pleach-gl --all-features");
    assert!(crates.contains("pleach-draw") && !crates.contains("pleach-graph"), "{crates:?}");
}
