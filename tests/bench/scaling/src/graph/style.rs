//! Appearance, settings on paths, content and attachments.

use pleach_graph::{
    AlphaMode, Attachment, Light, Material, Node, Particle, Pixels, Scene, Shader, Switch,
};
use pleach_math::{Color, HalfSpace, Lens, Vec3, deg};

use super::shapes::Shape::{Fan, Wide};
use super::shapes::{Built, REPEATS, USUAL, each, every_shape};
use crate::harness::Growth::{Constant, Linear};
use crate::harness::Suite;

#[derive(Clone)]
struct Mass(f64);

impl Attachment for Mass {}

pub(super) fn cases(suite: &mut Suite) {
    every_shape(suite, "colour the top", |Built { scene, top, .. }| {
        Ok(scene.edit(*top)?.set_color(Color::RED).map(drop)?)
    });
    every_shape(suite, "colour every node", |Built { scene, nodes, .. }| {
        each(nodes.iter().zip(0..), |(&node, i)| scene.edit(node)?.set_color(grey(i)).map(drop))
    });
    every_shape(suite, "colour every path", |Built { scene, paths, .. }| {
        each(paths.iter().zip(0..), |(&at, i)| scene.edit_path(at)?.set_color(grey(i)).map(drop))
    });
    Fan.case(suite, "hide one path, update", Constant, |Built { scene, paths, .. }| {
        each(0..REPEATS, |turn| {
            scene.edit_path(paths[1])?.set_visible(turn % 2 == 0)?;
            Ok(scene.update().stats())
        })
    });
    Wide.case(suite, "switch to one child", Linear, |Built { scene, top, .. }| {
        Ok(scene.edit(*top)?.set_switch(Switch::Child(1)).map(drop)?)
    });
    Wide.case(suite, "rename every node", Linear, |Built { scene, nodes, .. }| {
        each(&*nodes, |&node| scene.edit(node).map(|mut node| _ = node.set_name("same").set_tag(1)))
    });
    Wide.case(suite, "attach and list", Linear, |Built { scene, nodes, .. }| {
        each(&*nodes, |&node| scene.edit(node).map(|mut node| _ = node.attach(Mass(1.0))))?;
        Ok(scene.attachments::<Mass>().map(|(_, mass)| mass.0).sum::<f64>())
    });
    Fan.case(suite, "particles on the shared leaf", Linear, |Built { scene, nodes, .. }| {
        let spark = Particle { position: Vec3::ZERO, size: 1.0, color: Color::RED };
        Ok(scene.edit(nodes[1])?.set_particles(&[spark]).map(drop)?)
    });
    suite.case("graph/paint pixels", 1 << 18, Linear, |n| {
        Ok(move || Ok(Pixels::from_fn(n as u32, 1, |uv| Color::linear(uv.x, 0.0, 0.0))?))
    });
    distinct(suite);
}

/// Values that are stored once, and that differ in one number only.
fn distinct(suite: &mut Suite) {
    let mut case = |name: &str, node: fn(f32) -> Node| {
        suite.case(&format!("graph/distinct {name}"), USUAL / 4, Linear, |n| {
            let mut scene = Scene::new();
            let nodes = (1..=n).map(move |i| node(i as f32 * 1e-5));
            Ok(move || Ok(scene.add_all(scene.root(), nodes.clone())?))
        });
    };
    case("materials", |x| Node::new().material(Material::physical(Color::RED, 0.0, x)));
    case("cut-outs", |x| Node::new().material(Material::default().alpha(AlphaMode::Cutout(x))));
    case("shaders", |x| Node::new().material(Material::custom(Shader::new(format!("{x:.6}")))));
    case("images", |_| Node::new().texture(Pixels::new(1, 1, [0; 4]).expect("a pixel")));
    case("sections", |x| Node::new().sections(&[HalfSpace::new(Vec3::X * x, Vec3::X)]));
    case("spot lights", |x| Node::light(Light::spot(deg(x.into()), deg(45.0))));
    case("lenses", |x| Node::camera(Lens::default().with_range(x.into(), 100.0)));
}

fn grey(number: u32) -> Color {
    Color::WHITE * (number as f32 * 1e-6)
}
