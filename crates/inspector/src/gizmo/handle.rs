//! The handles that each kind of transform has, and what dragging one does to it.

use egui::Color32;
use pleach_graph::{JointKind, Local, Occurrence};
use pleach_math::{DQuat, DVec3, Mat3, Transform, Trs, rad};

use crate::widgets::theme;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tool {
    Select,
    #[default]
    Move,
    Rotate,
    Scale,
}

impl Tool {
    pub(crate) const ALL: [Self; 4] = [Self::Select, Self::Move, Self::Rotate, Self::Scale];

    pub(crate) fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Handle {
    pub(super) tool: Tool,
    /// In the space of `frame`. The handle in the middle has none.
    pub(super) axis: Option<DVec3>,
    /// From the space that the transform's numbers are in to the world's.
    pub(super) frame: Transform,
    pub(super) origin: DVec3,
    pub(super) color: Color32,
}

/// A transform that can change in only one way has the handles for that, whatever the tool.
pub(super) fn handles(at: Occurrence<'_>, tool: Tool) -> Vec<Handle> {
    let world = at.world();
    let local = at.node().local();
    let parent = at.parent().map_or(Transform::IDENTITY, |parent| parent.world());
    let origin =
        world.point(if let Local::Pivoted { pivot, .. } = local { pivot } else { DVec3::ZERO });
    let only = |tool, axis, frame| {
        vec![Handle { tool, axis: Some(axis), frame, origin, color: theme::SHARED }]
    };
    let tool = match local {
        _ if tool == Tool::Select => return Vec::new(),
        Local::Rotation { axis, .. } => return only(Tool::Rotate, axis, parent),
        Local::Joint(joint) => {
            let tool = if joint.kind == JointKind::Hinge { Tool::Rotate } else { Tool::Move };
            return only(tool, joint.axis, parent * joint.rest.into());
        }
        Local::Translation(_) => Tool::Move,
        Local::Scale(_) => Tool::Scale,
        Local::Trs(_) | Local::Pivoted { .. } | Local::Matrix(_) => tool,
    };
    let frame = if tool == Tool::Scale { world } else { parent };
    let middle = (tool != Tool::Rotate).then_some((None, Color32::WHITE));
    let axes = DVec3::AXES.map(Some).into_iter().zip(theme::AXES).chain(middle);
    axes.map(|(axis, color)| Handle { tool, axis, frame, origin, color }).collect()
}

/// An arrow along a plane's normal, and two rings that tilt it.
pub(super) fn plane_handles(pose: Trs) -> Vec<Handle> {
    let tools = [Tool::Rotate, Tool::Rotate, Tool::Move];
    let colors = [theme::AXES[0], theme::AXES[1], theme::SHARED];
    // The arrow points out of what is kept.
    let axes = [DVec3::X, DVec3::Y, DVec3::NEG_Z].map(|axis| pose.rotation.as_dquat() * axis);
    let handle = |nth: usize| Handle {
        tool: tools[nth],
        axis: Some(axes[nth].normalize()),
        frame: Transform::IDENTITY,
        origin: pose.translation,
        color: colors[nth],
    };
    (0..3).map(handle).collect()
}

/// `local`, moved along `axis` by `amount` of it, turned about it by `amount` radians, or scaled by
/// `amount` where it is 1.
pub(super) fn dragged(mut local: Local, tool: Tool, axis: DVec3, amount: f64) -> Local {
    let turn = || DQuat::from_axis_angle(axis, amount).as_quat();
    let factors = (DVec3::ONE + axis * (amount - 1.0)).as_vec3();
    match (&mut local, tool) {
        (Local::Joint(joint), _) => joint.value += amount,
        (Local::Rotation { angle, .. }, _) => *angle += rad(amount),
        (Local::Translation(offset), _) => *offset += axis * amount,
        (Local::Scale(scale), _) => *scale *= factors,
        (Local::Trs(trs) | Local::Pivoted { trs, .. }, tool) => match tool {
            Tool::Rotate => trs.rotation = turn() * trs.rotation,
            Tool::Scale => trs.scale *= factors,
            Tool::Move | Tool::Select => trs.translation += axis * amount,
        },
        (Local::Matrix(matrix), tool) => match tool {
            Tool::Rotate => matrix.linear = Mat3::from_quat(turn()) * matrix.linear,
            Tool::Scale => matrix.linear *= Mat3::from_diagonal(factors),
            Tool::Move | Tool::Select => matrix.translation += axis * amount,
        },
    }
    local
}
