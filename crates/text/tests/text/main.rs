//! Tests of labels, through the public API.

use std::sync::Arc;

use pleach_graph::{Node, Pixels, Scene};
use pleach_math::{Aabb, Color};
use pleach_text::{Backing, Label};

fn built(label: Label) -> (Aabb, Arc<Pixels>) {
    let mut scene = Scene::new();
    let node = scene.add(scene.root(), label).unwrap();
    let node = scene.node(node).unwrap();
    let texture = node.appearance().material.as_ref().unwrap().texture.as_ref().unwrap();
    (node.content().parts()[0].mesh.bounds(), texture.image.pixels().0)
}

fn shows(pixels: &Pixels, color: Color) -> bool {
    pixels.rgba().as_chunks().0.contains(&color.to_srgb8())
}

#[test]
fn the_quad_is_on_whole_pixels_with_two_texels_to_each() {
    let (quad, pixels) = built(Label::new("Señor\nÅngström").anchor([0.0, 0.0]).offset([5.2, 7.0]));
    assert_eq!(quad.min.to_array(), [5.0, 7.0, 0.0]);
    assert_eq!(quad.max, quad.max.round());
    assert_eq!(quad.size().truncate() * 2.0, pixels.size().as_dvec2());
    assert!((32.0..44.0).contains(&quad.size().y), "{quad:?}");
}

#[test]
fn the_halo_contrasts_with_the_text() {
    for (text, halo) in [(Color::YELLOW, Color::BLACK), (Color::BLUE, Color::WHITE)] {
        let (_, pixels) = built(Label::new("Halo").color(text));
        assert!(shows(&pixels, text) && shows(&pixels, halo) && pixels.rgba()[3] == 0);
    }
    let (_, pixels) = built(Label::new("Panel").backing(Backing::Panel(Color::RED)));
    assert!(shows(&pixels, Color::RED) && !pixels.is_translucent());
    let (_, pixels) = built(Label::new("Bare").backing(Backing::None));
    assert!(pixels.rgba().chunks(4).all(|texel| texel[..3] == [255; 3]));
}

#[test]
fn a_label_adds_nothing_to_the_bounds() {
    let mut scene = Scene::new();
    scene.add(scene.root(), Node::new().child(Label::new("Far")).child(Label::new(""))).unwrap();
    let root = scene.root_path();
    assert!(scene.update().bounds(root).unwrap().is_empty());
}

#[test]
fn a_label_is_no_rival_to_the_node_that_it_names() {
    let mut scene = Scene::new();
    let root = scene.root();
    let system = scene.add(root, Node::new()).unwrap();
    let planet = scene.add(system, Node::new().name("Mars")).unwrap();
    let label = scene.add(system, Label::new("Mars")).unwrap();
    let caption = scene.add(planet, Label::new("Mars").name("caption")).unwrap();
    let found = ["Mars", "Mars label", "caption"].map(|name| scene.find(root, name).unwrap());
    assert_eq!(found, [planet, label, caption]);
}

#[test]
fn a_label_may_reach_its_limits() {
    let (quad, _) = built(Label::new("wide ".repeat(57)));
    assert!((1900.0..=2048.0).contains(&quad.size().x), "{quad:?}");
    assert!(built(Label::new(".").size(256.0)).0.size().y > 256.0);
}

#[test]
fn impossible_labels_are_refused_when_added() {
    let mut scene = Scene::new();
    for (label, cause) in [
        (Label::new("a").size(f32::NAN), "the label's size must be from 1 to 256 pixels, not NaN"),
        (Label::new("wide ".repeat(1000)), "the label's width"),
        (Label::new("a").size(256.5), "the label's size"),
        (Label::new("a\n".repeat(1000)), "the label's height"),
        (
            Label::new("\u{301}".repeat(1 << 22)),
            "the label's length must be from 0 to 65536 characters",
        ),
        (Label::new("a").offset([f32::INFINITY, 0.0]), "not finite"),
    ] {
        let error = scene.add(scene.root(), label).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
