//! Draw lists, each made once for a fresh view.

use std::sync::Arc;

use anyhow::Result;
use pleach_graph::{
    Billboard, Control, Guide, Highlight, Light, Lod, Material, Node, Particle, Switch, ViewState,
};
use pleach_math::{Color, DVec3, HalfSpace, Transform, Vec3};
use pleach_mesh::{Cube, IntoMesh};

use super::shapes::Shape::{self, Deep, Wide};
use super::shapes::{Built, USUAL, cube, each, every_shape, view};
use crate::harness::Growth::{self, Linear, NLogN};
use crate::harness::Suite;

pub(super) fn cases(suite: &mut Suite) {
    every_shape(suite, "draw list", |Built { scene, .. }| {
        Ok(scene.update().draw_list(&mut view())?.instances.len())
    });
    let mut nodes = |name: &str, shape, growth, node: fn(usize) -> Node| {
        draw(suite, name, (shape, node), growth, |_, _| Ok(()));
    };
    nodes("glass", Wide, NLogN, |i| cube().opacity(0.5).translate([0.0, 0.0, (i as f64).sin()]));
    nodes("colours", Wide, Linear, |i| cube().color(Color::WHITE * i as f32));
    nodes("materials", Wide, NLogN, |i| cube().material(Material::default().line_width(i as f32)));
    nodes("sections", Deep, NLogN, |_| cube().sections(&[HalfSpace::new(Vec3::ZERO, Vec3::X)]));
    nodes("lights", Wide, Linear, |_| Node::light(Light::point()));
    nodes("shadows", Wide, Linear, |i| cube().child(sun(i)));
    nodes("nested switches", Deep, Linear, |_| cube().control(Control::Switch(Switch::Child(0))));
    nodes("levels", Wide, Linear, |_| Node::lod([1.0]).children([cube(), cube()]));
    nodes("nested levels", Deep, Linear, |_| levelled(cube()));
    nodes("a chain in one level", Deep, Linear, |i| if i == 0 { levelled(cube()) } else { cube() });
    nodes("billboards", Wide, Linear, |_| Node::billboard(Billboard::Screen).child(cube()));
    nodes("a chain on one billboard", Deep, Linear, |i| {
        if i == 0 { Node::billboard(Billboard::Screen) } else { cube() }
    });

    draw(suite, "highlights", (Wide, |_| cube()), Linear, |built, state| {
        let some = built.paths.iter().step_by(10);
        state.highlights_mut().extend(some.map(|&path| Highlight::content(path, Color::RED)));
        Ok(())
    });
    draw(suite, "guides", (Wide, |_| cube().opacity(0.5)), NLogN, |built, state| {
        let mesh = Arc::new(Cube::default().into_mesh()?);
        let material = Arc::default();
        let guide = Guide { mesh, material, transform: Transform::IDENTITY };
        *state.guides_mut() = vec![guide; built.paths.len() / 10];
        Ok(())
    });
    draw(suite, "particles", (Wide, |_| Node::new()), NLogN, |built, _| {
        let puff =
            |i| Particle { position: Vec3::Z * (i as f32).sin(), size: 1.0, color: Color::RED };
        let puffs: Vec<_> = (0..built.paths.len()).map(puff).collect();
        Ok(built.scene.edit(built.top)?.set_particles(&puffs).map(drop)?)
    });
    Wide.case(
        suite,
        "as_drawn for all in one level",
        Linear,
        |Built { scene, top, paths, .. }| {
            scene
                .edit(scene.root())?
                .set_control(Some(Control::Lod(Lod { thresholds: vec![1.0] })))?;
            scene.edit(*top)?.translate_by(DVec3::X)?;
            let state = view();
            let view = scene.update();
            each(&*paths, |&path| Ok(state.as_drawn(view.occurrence(path)?)))
        },
    );
}

fn draw(
    suite: &mut Suite,
    name: &str,
    (shape, node): (Shape, fn(usize) -> Node),
    growth: Growth,
    prepare: fn(&mut Built, &mut ViewState) -> Result<()>,
) {
    suite.case(&format!("graph/draw {name}"), USUAL / 2, growth, |n| {
        let mut built = shape.of(n, node)?;
        let mut state = view();
        prepare(&mut built, &mut state)?;
        Ok(move || Ok(built.scene.update().draw_list(&mut state)?.instances.len()))
    });
}

fn levelled(node: Node) -> Node {
    node.control(Control::Lod(Lod { thresholds: vec![1.0] }))
}

/// The first few numbers give lights with shadows.
fn sun(number: usize) -> Node {
    if number < 4 { Node::light(Light::directional().shadows()) } else { Node::new() }
}
