//! URDF: a node for each link and each joint, with the links' shapes below them.

mod joints;
mod materials;
mod shapes;
mod tree;

use pleach_graph::Scene;
use pleach_math::glam::EulerRot;
use pleach_math::{Axis, DQuat, DVec3, Trs};
use shapes::Shapes;
use tree::Tree;

use crate::job::Job;
use crate::xml::{self, Element};
use crate::{Cause, Model, xacro};

pub(crate) fn read(scene: &mut Scene, bytes: &[u8], job: &mut Job) -> Result<Model, Cause> {
    job.enter_package();
    let text = xml::decode(bytes);
    let robot = Element::parse(&text)?;
    match xacro::is_used(&robot) {
        true => build(scene, &xacro::expand(robot.into_owned(), job)?, job),
        false => build(scene, &robot, job),
    }
}

fn build(scene: &mut Scene, robot: &Element, job: &mut Job) -> Result<Model, Cause> {
    if !robot.is("robot") {
        return Err(robot.error("a URDF file must be one <robot>"));
    }
    let tree = Tree::new(robot)?;
    let mut shapes = Shapes::new(robot, &tree)?;
    let mut links = Vec::with_capacity(tree.links.len());
    for link in tree.links.values() {
        links.push(shapes.link(scene, link, job)?);
    }
    let roots = tree.assemble(links, job)?;
    let model = job.stated_model(scene, 1.0, Axis::Z, roots)?;
    joints::gear_followers(scene, model.hook.id(), &tree, job)?;
    Ok(model)
}

/// Where an element's `origin` puts it. Roll, pitch and yaw are about the fixed X, Y and Z in turn.
fn origin(element: &Element) -> Result<Trs, Cause> {
    let Some(origin) = element.child("origin") else { return Ok(Trs::IDENTITY) };
    let [roll, pitch, yaw] = origin.numbers("rpy")?.unwrap_or_default();
    let rotation = match origin.numbers("quat_xyzw")? {
        Some(quaternion) => DQuat::from_array(quaternion).normalize(),
        None => DQuat::from_euler(EulerRot::ZYX, yaw, pitch, roll),
    };
    let translation = DVec3::from(origin.numbers("xyz")?.unwrap_or_default());
    Ok(Trs { translation, rotation: rotation.as_quat(), ..Trs::IDENTITY })
}
