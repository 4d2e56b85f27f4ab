//! A viewer for the tests of the inspector's tools: three blocks of one node, under an arm that folds
//! onto itself. It prints what the tools have done on each update, and its argument is its title.

use pleach::prelude::*;
use pleach::viewer::Options;

fn main() -> pleach::Result<()> {
    let mut scene = Scene::new();
    let block = scene.insert(Node::mesh(Cube::default()).color(Color::BLUE))?;
    let blocks = [-3, 0, 3].map(|x| Node::translation([x, -3, 0]).child(&block));
    scene.add(scene.root(), Node::new().name("blocks").children(blocks))?;
    let rod = || Node::mesh(Cube::sized([0.3, 2.0, 0.3])).translate(Vec3::Y).color(Color::GREEN);
    let hinge =
        |name| Node::hinge(Vec3::Z).name(name).limits(deg(0.0), deg(130.0)).translate([0, 2, 0]);
    let forearm = hinge("elbow").child(rod());
    let arm = Node::new().child(rod()).child(hinge("shoulder").child(rod()).child(forearm));
    scene.add(scene.root(), arm)?;

    let title = std::env::args().nth(1).unwrap_or_default();
    let viewer = Viewer::new(scene).title(title).options(Options::default());
    viewer.orthographic().look_at([0, 0, 20], Vec3::ZERO).run(|scene, frame| {
        let view = scene.update();
        println!(
            "paths={} selected={} exploded={} forward={:.2}",
            view.counts().paths,
            frame.selected().len(),
            view.is_exploded(),
            (frame.camera().camera().forward() * 100.0).round() / 100.0 + 0.0,
        );
        Ok(())
    })
}
