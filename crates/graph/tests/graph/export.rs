//! Snapshots of the text forms of a scene.

use insta::assert_snapshot;
use pleach_graph::{Light, Material, Node, Pixels, Scene, Switch};
use pleach_math::{Color, Vec3, deg};
use pleach_mesh::Torus;

use crate::{Outcome, cube, named, seen_from};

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
