//! The text forms of a scene: snapshots, and names that try to be more than text.

use insta::assert_snapshot;
use pleach_graph::{Light, Material, Node, Pixels, Scene, Switch};
use pleach_math::{Color, Vec3, deg};
use pleach_mesh::{MeshBuilder, Torus};

use crate::{Outcome, cube, named, scene_of, seen_from};

fn cart() -> pleach_graph::Result<Scene> {
    let mut scene = Scene::new();
    let rubber = Material::lambert(Color::GREY).name("rubber");
    let tyre = Node::mesh(Torus::default()).name("tyre").material(rubber);
    let wheel = scene
        .insert(Node::hinge(Vec3::Z).name("wheel").limits(deg(-90.0), deg(90.0)).child(tyre))?;
    let crate_ =
        cube().name("a \"crate\" \\N &amp; <b>\n{é|箱}").texture(Pixels::new(1, 1, [255; 4])?);
    let cart = named("cart")
        .color(Color::RED)
        .child(Node::translation([-1.0, 0.0, 0.0]).child(&wheel))
        .child(Node::new().translate(Vec3::X).scale([-1.0, 1.0, 1.0]).child(&wheel))
        .child(Node::switch(Switch::Child(0)).child(crate_).child(cube().hidden()))
        .child(cube().name("cover").translate(Vec3::Y).opacity(0.5))
        .child(Node::light(Light::point()).name("lamp").tag(7));
    scene.add(scene.root(), cart)?;
    Ok(scene)
}

#[test]
fn outline() -> Outcome {
    assert_snapshot!(cart()?.outline());
    Ok(())
}

#[test]
fn graphviz() -> Outcome {
    assert_snapshot!(cart()?.graphviz());
    Ok(())
}

#[test]
fn draw_list() -> Outcome {
    assert_snapshot!(format!("{:#}", cart()?.update().draw_list(&mut seen_from(10.0))?));
    Ok(())
}

/// Names, each with the text that stands for it.
const NAMES: [(&str, &str); 11] = [
    ("ล้อหน้า पहिया", "ล้อหน้า पहिया"),
    ("e\u{301}crou", "e\u{301}crou"),
    ("می\u{200c}رود 👩\u{200d}🔧❤\u{fe0f}", "می\u{200c}رود 👩\u{200d}🔧❤\u{fe0f}"),
    ("\u{200f}\u{61c}\u{2067}", r"\u{200f}\u{61c}\u{2067}"),
    ("Bob's é箱", "Bob's é箱"),
    ("a\"]; b -> c [x=\"", r#"a\"]; b -> c [x=\""#),
    (r"\N\l\", r"\\N\\l\\"),
    ("one\ntwo\r\t", r"one\ntwo\r\t"),
    ("\x1b[2J\x07\0\x7f\u{9b}", r"\u{1b}[2J\u{7}\0\u{7f}\u{9b}"),
    ("\u{2028}\u{202e}", r"\u{2028}\u{202e}"),
    ("<b>&lt;{a|b}", "<b>&lt;{a|b}"),
];

/// A node, its mesh and its material, all with one name.
fn all_named(name: &str) -> Scene {
    let mesh = MeshBuilder::triangles([Vec3::ZERO, Vec3::X, Vec3::Y]).name(name);
    scene_of(Node::mesh(mesh).name(name).material(Material::default().name(name)))
}

#[test]
fn names_stay_text_in_outlines_and_messages() -> Outcome {
    for (name, text) in NAMES {
        let mut scene = all_named(name);
        let node = scene.find(scene.root(), &[name])?;
        let expected = format!("root\n  \"{text}\": mesh 1 ({text}), material 1 ({text})\n");
        assert_eq!(scene.outline().to_string(), expected);
        assert_eq!(scene.path(node)?.to_string(), text);
        let message = scene.find(node, &[name]).unwrap_err().to_string();
        assert_eq!(message, format!("nothing under node \"{text}\" is named \"{text}\""));
        let list = scene.update().draw_list(&mut seen_from(5.0))?.to_string();
        assert!(list.ends_with(&format!("\n1 x {text}, Blinn-Phong\n")), "{list}");
    }
    Ok(())
}

#[test]
fn names_stay_inside_their_graphviz_labels() {
    for (name, text) in NAMES {
        let dot = all_named(name).graphviz().to_string();
        let label = text.replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;");
        assert!(dot.contains(&format!(r#"n1 [label="\"{label}\""];"#)), "{dot}");
        assert!(dot.contains(&format!(r#"mesh1 [label="mesh 1 ({label})", "#)), "{dot}");
        assert!(dot.contains(&format!(r#"material1 [label="material 1 ({label})", "#)), "{dot}");
    }
}

#[test]
fn graphviz_is_given_no_line_that_is_too_long_for_it() {
    let dot = all_named(&"\\".repeat(100_000)).graphviz().to_string();
    assert!(dot.len() < 2000 && dot.matches("\\…\"").count() == 3, "{dot}");
}

#[test]
fn a_small_scale_is_not_written_as_zero() {
    let scene = scene_of(Node::new().scale([0.0, 2.5e-4, -1e-9]));
    assert_eq!(scene.outline().to_string(), "root\n  group: scale (0, 0.00025, -1e-9)\n");
}
