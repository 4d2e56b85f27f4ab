//! A joint's transform, its limits, and the joint that it mimics.

use std::ops::RangeInclusive;

use foldhash::HashMap;
use pleach_graph::{Joint, JointKind, Local, NodeId, Quoted, Scene};
use pleach_math::DVec3;
use pleach_motion::{Mimic, Robot, SceneMotion};

use super::origin;
use super::tree::Tree;
use crate::job::Job;
use crate::xml::Element;
use crate::{Cause, Warning};

/// The most joints that may follow one another in a row.
const LONGEST_CHAIN: usize = 64;

pub(super) fn local(joint: &Element, job: &mut Job) -> Result<Local, Cause> {
    let rest = origin(joint)?;
    let (kind, limits) = match &*joint.required("type")?.to_ascii_lowercase() {
        "revolute" => (JointKind::Hinge, limits(joint, job)?),
        "continuous" => (JointKind::Hinge, None),
        "prismatic" => (JointKind::Slider, limits(joint, job)?),
        // An ordinary node can be put anywhere.
        "fixed" | "floating" | "planar" | "spherical" | "ball" => return Ok(Local::Trs(rest)),
        other => return Err(joint.error(format_args!("{} is no type of joint", Quoted(other)))),
    };
    let given = joint.child("axis").map(|axis| axis.numbers("xyz")).transpose()?.flatten();
    let axis = given.map_or(Some(DVec3::X), |axis| DVec3::from(axis).try_normalize());
    let axis = axis.unwrap_or_else(|| {
        repaired(joint, "has a zero axis, so it moves on X", job);
        DVec3::X
    });
    Ok(Local::Joint(Joint { kind, rest, axis, limits, value: 0.0 }))
}

fn limits(joint: &Element, job: &mut Job) -> Result<Option<RangeInclusive<f64>>, Cause> {
    let Some(limit) = joint.child("limit") else { return Ok(None) };
    // A follower goes where its leader takes it, as in ROS. Its own limits often have the wrong sign.
    if joint.child("mimic").is_some() {
        return Ok(None);
    }
    let end = |name, endless: f64| match limit.get(name).map(str::parse::<f64>) {
        Some(Ok(end)) if end.abs() > f32::MAX.into() => Ok(endless),
        _ => limit.number(name).map(Option::unwrap_or_default),
    };
    let lower = end("lower", f64::MIN)?;
    let upper = end("upper", f64::MAX)?;
    // Exporters write these for limits that nobody filled in.
    if lower > upper || (lower == 0.0 && upper == 0.0) {
        repaired(joint, "has limits that leave it no room, so it moves freely", job);
        return Ok(None);
    }
    Ok((lower > f64::MIN || upper < f64::MAX).then_some(lower..=upper))
}

/// Gives each joint that mimics another its behaviour, and puts it where that has it.
pub(super) fn gear_followers(
    scene: &mut Scene,
    top: NodeId,
    tree: &Tree,
    job: &mut Job,
) -> Result<(), Cause> {
    let robot = Robot::new(scene, top)?;
    let nodes = HashMap::from_iter(robot.joints().iter().map(|joint| (&*joint.name, joint.node)));
    let leader_of =
        |joint: &&Element| tree.joints.get(joint.child("mimic")?.get("joint")?).copied();
    for (name, &joint) in &tree.joints {
        let (Some(mimic), Some(&node)) = (joint.child("mimic"), nodes.get(name)) else { continue };
        let Some(&leader) = nodes.get(mimic.required("joint")?) else {
            repaired(joint, "mimics no joint that moves, so it moves by itself", job);
            continue;
        };
        if std::iter::successors(Some(joint), leader_of).nth(LONGEST_CHAIN).is_some() {
            return Err(mimic.error("the joints that it follows make a loop"));
        }
        let multiplier = mimic.number("multiplier")?.unwrap_or(1.0);
        let offset = mimic.number("offset")?.unwrap_or(0.0);
        scene.behave(node, Mimic { leader, multiplier, offset })?;
    }
    let robot = Robot::new(scene, top)?;
    Ok(robot.set_values(scene, &robot.values(scene)?)?)
}

fn repaired(joint: &Element, how: &str, job: &mut Job) {
    let name = Quoted(joint.get("name").unwrap_or_default());
    job.warn(Warning::Repaired(format!("the joint {name} {how}")));
}
