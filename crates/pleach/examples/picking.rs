//! One dumbbell in five places. The pointer lights up one part of one, and a click a whole one.

use pleach::prelude::*;

fn main() -> pleach::Result<()> {
    let mut scene = Scene::new();
    let weight = |y| Node::mesh(Sphere::new(0.4)).name("weight").translate([0.0, y, 0.0]);
    let bar = Node::mesh(Cylinder::new(0.12, 1.6).axis(Axis::Y)).name("bar");
    let dumbbell = scene.insert(Node::new().children([bar, weight(-0.8), weight(0.8)]))?;
    let place = |x: i32| Node::translation([x.into(), 0.0, 0.0]).name(format!("at {x}"));
    scene.add_all(scene.root(), (-2..=2).map(|x| place(x).child(&dumbbell)))?;

    let mut chosen = None;
    Viewer::new(scene).run(|scene, frame| {
        if let Some(hit) = frame.clicked(scene) {
            let part = scene.path(hit.path)?;
            frame.set_status(format!("{part}, at {:.2}", hit.point));
            chosen = part.parent().map(|whole| Highlight::subtree(whole.id(), Color::ORANGE));
        }
        let hovered = frame.hovered(scene).map(|hit| Highlight::content(hit.path, Color::CYAN));
        *frame.highlights_mut() = chosen.into_iter().chain(hovered).collect();
        Ok(())
    })
}
