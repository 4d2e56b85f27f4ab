//! Reads as much of a URDF robot as the scenes need: its meshes, and the joints that turn.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use pleach_graph::Scene;
use pleach_io::Load;
use pleach_math::glam::EulerRot;
use pleach_math::{Color, DQuat, DVec3, Transform};
use pleach_mesh::Mesh;
use roxmltree::{Document, Node};

use super::layout::Part;

pub(super) struct Robot {
    pub meshes: Vec<Mesh>,
    /// Each in the space of the link that is named beside it.
    parts: Vec<(String, Part)>,
    joints: Vec<Joint>,
}

struct Joint {
    parent: String,
    child: String,
    origin: Transform,
    /// A joint that does not turn has no range.
    axis: DVec3,
    lower: f64,
    upper: f64,
}

impl Robot {
    /// Takes the meshes of each link's `visual` or `collision` elements. `packages` is the folder
    /// that `package://` stands for.
    pub(super) fn read(file: &Path, element: &str, packages: &Path) -> Result<Self> {
        let text = fs::read_to_string(file).with_context(|| file.display().to_string())?;
        let document = Document::parse(&text)?;
        let robot = document.root_element();

        let mut files = Vec::new();
        let mut parts = Vec::new();
        for shape in children(robot, "link").flat_map(|link| children(link, element)) {
            let Some(name) = attribute(shape, "mesh", "filename") else { continue };
            let path = match name.strip_prefix("package://") {
                Some(name) => packages.join(name),
                None => file.with_file_name(name),
            };
            let mesh = files.iter().position(|known| *known == path).unwrap_or(files.len());
            files.extend((mesh == files.len()).then_some(path));
            let link = shape.parent().and_then(|link| link.attribute("name"));
            let part = Part { mesh, color: color(robot, shape)?, world: origin(shape)? };
            parts.push((link.context("a link has no name")?.to_owned(), part));
        }
        Ok(Self {
            meshes: files.iter().map(|file| read_mesh(file)).collect::<Result<_>>()?,
            parts,
            joints: children(robot, "joint").map(Joint::read).collect::<Result<_>>()?,
        })
    }

    /// Its parts, with each joint, by its number in the file, at some share of its range.
    pub(super) fn posed(&self, base: Transform, share: impl Fn(usize) -> f64) -> Vec<Part> {
        let place = |(link, part): &(String, Part)| {
            let mut link = link;
            let mut world = part.world;
            while let Some(number) = self.joints.iter().position(|joint| joint.child == *link) {
                let Joint { parent, origin, axis, lower, upper, .. } = &self.joints[number];
                let angle = lower + share(number) * (upper - lower);
                let turn = Transform::from_rotation(DQuat::from_scaled_axis(angle * axis));
                world = *origin * turn * world;
                link = parent;
            }
            Part { world: base * world, ..*part }
        };
        self.parts.iter().map(place).collect()
    }
}

impl Joint {
    fn read(joint: Node) -> Result<Self> {
        let link = |end| attribute(joint, end, "link").context("a joint lacks a link");
        let turns = joint.attribute("type") == Some("revolute");
        let limit = |name| attribute(joint, "limit", name).filter(|_| turns).unwrap_or("0").parse();
        Ok(Self {
            parent: link("parent")?.to_owned(),
            child: link("child")?.to_owned(),
            origin: origin(joint)?,
            axis: vector(attribute(joint, "axis", "xyz").unwrap_or("1 0 0"))?,
            lower: limit("lower")?,
            upper: limit("upper")?,
        })
    }
}

/// The one mesh of a file, just as a user gets it.
pub(super) fn read_mesh(file: &Path) -> Result<Mesh> {
    let mut scene = Scene::new();
    let _model = scene.load(file)?;
    let mesh = scene.nodes().find_map(|node| Some(node.content().parts().first()?.mesh.clone()));
    mesh.with_context(|| format!("{} has no mesh", file.display()))
}

fn color(robot: Node, shape: Node) -> Result<Color> {
    let name = attribute(shape, "material", "name");
    let material = children(robot, "material").find(|material| material.attribute("name") == name);
    let rgba = material.and_then(|material| attribute(material, "color", "rgba"));
    let rgb = vector(rgba.unwrap_or("0.85 0.85 0.85"))?.as_vec3();
    Ok(Color::linear(rgb.x, rgb.y, rgb.z))
}

fn origin(element: Node) -> Result<Transform> {
    let read = |name| vector(attribute(element, "origin", name).unwrap_or("0 0 0"));
    let [roll, pitch, yaw] = read("rpy")?.to_array();
    let rotation = DQuat::from_euler(EulerRot::ZYX, yaw, pitch, roll);
    Ok(Transform::from_translation(read("xyz")?) * Transform::from_rotation(rotation))
}

/// The first three numbers of a list.
fn vector(text: &str) -> Result<DVec3> {
    let numbers = text.split_whitespace().map(str::parse).collect::<Result<Vec<f64>, _>>()?;
    Ok(DVec3::from_array(*numbers.first_chunk().context("a vector is too short")?))
}

fn children<'a>(parent: Node<'a, 'a>, tag: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    parent.children().filter(move |child| child.has_tag_name(tag))
}

/// An attribute of the first element with a tag, at any depth.
fn attribute<'a>(parent: Node<'a, '_>, tag: &str, name: &str) -> Option<&'a str> {
    parent.descendants().find(|element| element.has_tag_name(tag))?.attribute(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_follows_the_joints_above_it() -> Result<()> {
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("tip.obj"), "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")?;
        let file = folder.path().join("arm.urdf");
        let text = r#"<robot>
            <material name="red"><color rgba="1 0 0 1"/></material>
            <link name="base"><visual><geometry><mesh filename="tip.obj"/></geometry></visual></link>
            <link name="hand"><visual>
                <origin xyz="1 0 0"/>
                <geometry><mesh filename="package://tip.obj"/></geometry><material name="red"/>
            </visual></link>
            <joint type="revolute">
                <parent link="base"/><child link="hand"/><axis xyz="0 0 1"/>
                <origin xyz="0 0 2" rpy="1.5707963 0 1.5707963"/><limit lower="0" upper="3.1415927"/>
            </joint>
        </robot>"#;
        fs::write(&file, text)?;

        let robot = Robot::read(&file, "visual", folder.path())?;
        assert_eq!(robot.meshes.len(), 1);
        for (share, place) in [(0.0, [5.0, 1.0, 2.0]), (0.5, [5.0, 0.0, 3.0])] {
            let hand = robot.posed(Transform::from_translation([5.0, 0.0, 0.0]), |_| share)[1];
            assert!(hand.world.translation.abs_diff_eq(place.into(), 1e-5), "at {share}");
            assert_eq!(hand.color, Color::linear(1.0, 0.0, 0.0));
        }
        Ok(())
    }
}
