//! A URDF robot, read as a user would, and posed as plain parts that every subject can draw.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use pleach_graph::{JointKind, Occurrence, Scene};
use pleach_io::{Load, Opened};
use pleach_math::{Color, Transform};
use pleach_mesh::Mesh;
use pleach_motion::Robot;

use super::layout::Part;

/// Which of its links' mesh files a scene is made of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shapes {
    Visual,
    Collision,
}

pub(super) struct Arm {
    pub meshes: Vec<Mesh>,
    scene: Scene,
    robot: Robot,
    shapes: Shapes,
}

impl Arm {
    pub(super) fn read(file: &Path, shapes: Shapes) -> Result<Self> {
        let Opened { scene, report, .. } = Scene::open(file)?;
        ensure!(report.is_empty(), "{}: {}", file.display(), report[0]);
        let robot = Robot::new(&scene, scene.root())?;
        Ok(Self { meshes: Vec::new(), scene, robot, shapes })
    }

    /// Its parts, with each hinge, counted from the base, at some share of its range.
    pub(super) fn posed(
        &mut self,
        base: Transform,
        share: impl Fn(usize) -> f64,
    ) -> Result<Vec<Part>> {
        let hinges = self.robot.joints().iter().filter(|joint| joint.kind == JointKind::Hinge);
        let angles = hinges.enumerate().filter_map(|(number, hinge)| {
            let (lower, upper) = hinge.limits.clone()?.into_inner();
            Some((&hinge.name, lower + share(number) * (upper - lower)))
        });
        self.robot.set(&mut self.scene, angles)?;

        let view = self.scene.update();
        let mut parts = Vec::new();
        for at in view.occurrence(view.root())?.subtree().filter(|&at| shapes_of(at) == self.shapes)
        {
            // Boxes are left out, which unlike the meshes of files have one side.
            for mesh in at.meshes().filter(|mesh| mesh.is_two_sided()) {
                let known = self.meshes.iter().position(|known| known == &**mesh);
                let index = known.unwrap_or(self.meshes.len());
                self.meshes.extend(known.is_none().then(|| Mesh::clone(mesh)));
                parts.push(Part { mesh: index, color: color(at), world: base * at.world() });
            }
        }
        Ok(parts)
    }
}

fn shapes_of(at: Occurrence) -> Shapes {
    let is_collision = at.ancestry().any(|above| above.node().is_collision_shapes());
    if is_collision { Shapes::Collision } else { Shapes::Visual }
}

/// The file's own numbers, which every subject takes as linear.
fn color(at: Occurrence) -> Color {
    let given = at.ancestry().find_map(|above| above.node().appearance().color);
    let [r, g, b, _] =
        given.map_or([0.85; 4], |color| color.to_srgb8().map(|it| f32::from(it) / 255.0));
    Color::linear(r, g, b)
}

/// The one mesh of a file, just as a user gets it.
pub(super) fn read_mesh(file: &Path) -> Result<Mesh> {
    let mut scene = Scene::new();
    let _model = scene.load(file)?;
    let mesh = scene.nodes().find_map(|node| Some(node.content().parts().first()?.mesh.clone()));
    mesh.with_context(|| format!("{} has no mesh", file.display()))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_part_follows_the_joints_above_it() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let facet = "solid\nfacet\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendfacet\nendsolid\n";
        fs::write(folder.path().join("tip.stl"), facet)?;
        let file = folder.path().join("arm.urdf");
        let text = r#"<robot>
            <material name="red"><color rgba="1 0 0 1"/></material>
            <link name="base"><visual><geometry><mesh filename="tip.stl"/></geometry></visual></link>
            <link name="hand"><visual>
                <origin xyz="1 0 0"/>
                <geometry><mesh filename="tip.stl"/></geometry><material name="red"/>
            </visual></link>
            <joint name="wrist" type="revolute">
                <parent link="base"/><child link="hand"/><axis xyz="0 0 1"/>
                <origin xyz="0 0 2" rpy="1.5707963 0 1.5707963"/><limit lower="0" upper="3.1415927"/>
            </joint>
        </robot>"#;
        fs::write(&file, text)?;

        let mut arm = Arm::read(&file, Shapes::Visual)?;
        for (share, place) in [(0.0, [5.0, 1.0, 2.0]), (0.5, [5.0, 0.0, 3.0])] {
            let hand = arm.posed(Transform::from_translation([5.0, 0.0, 0.0]), |_| share)?[1];
            assert!(hand.world.translation.abs_diff_eq(place.into(), 1e-5), "at {share}");
            assert_eq!(hand.color, Color::linear(1.0, 0.0, 0.0));
        }
        assert_eq!(arm.meshes.len(), 1);
        Ok(())
    }
}
