//! A new kind of node: a spring, whose mesh follows from its settings.
//!
//! The settings are an attachment, so they are duplicated, deleted and undone with the node.

use std::f32::consts::TAU;

use pleach::prelude::*;

#[derive(Clone, Copy)]
struct Spring {
    coils: u16,
    length: f32,
}

impl Attachment for Spring {}

impl Spring {
    fn wire(self) -> MeshBuilder {
        let steps = 32 * self.coils;
        MeshBuilder::line_strip((0..=steps).map(|step| {
            let round = Vec2::from_angle(TAU * f32::from(step) / 32.0) * 0.4;
            [round.x, self.length * f32::from(step) / f32::from(steps), round.y]
        }))
    }

    /// Stretches every spring in a scene, however many paths it has.
    fn stretch_all(scene: &mut Scene, factor: f32) -> pleach::Result<()> {
        let springs: Vec<(NodeId, Self)> = scene.attachments().map(|(id, it)| (id, *it)).collect();
        for (node, spring) in springs {
            scene.edit(node)?.set_mesh(Self { length: spring.length * factor, ..spring }.wire())?;
        }
        Ok(())
    }
}

impl From<Spring> for Node {
    fn from(spring: Spring) -> Self {
        Node::mesh(spring.wire()).attach(spring)
    }
}

fn main() -> pleach::Result<()> {
    let springs = [(-1.0, 4, 1.5), (0.0, 7, 2.0), (1.0, 12, 2.5)]
        .map(|(x, coils, length)| Node::from(Spring { coils, length }).translate([x, 0.0, 0.0]));
    let steel = Material::unlit(Color::ORANGE).line_width(4.0);

    let mut scene = Scene::new();
    scene.add(scene.root(), Node::new().material(steel).children(springs))?;
    Viewer::new(scene).run(|scene, frame| {
        Spring::stretch_all(scene, 0.8 + 0.2 * (4.0 * frame.seconds()).cos() as f32)
    })
}
