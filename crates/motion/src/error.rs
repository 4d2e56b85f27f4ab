//! Why a clip or a command is refused, or why motion cannot advance.

use std::sync::Arc;

use pleach_graph::{Failure, NodeId, NodeLabel, Quoted, Scene};

use crate::{Property, Route};

/// The result of an operation on a scene's motion.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a clip or a command is refused, or why motion cannot advance.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message is its documentation")]
pub enum Error {
    #[error(transparent)]
    Graph(#[from] pleach_graph::Error),
    #[error("clip {}, channel {channel} ({property} of {route}): {fault}", Quoted(.clip))]
    Keys { clip: Arc<str>, channel: usize, property: Property, route: Route, fault: KeyFault },
    #[error("clip {} animates {route}, but {rig} has only {nodes} nodes", Quoted(.clip))]
    RouteTooLong { clip: Arc<str>, route: Route, rig: NodeLabel, nodes: usize },
    #[error("clip {} animates the {property} of {node}, which has none", Quoted(.clip))]
    NoSuchProperty { clip: Arc<str>, property: Property, node: NodeLabel },
    #[error("clip {} needs one target for each channel, with a value at rest", Quoted(.clip))]
    Unbound { clip: Arc<str> },
    #[error("{rig} has no clip {wanted}: its clips are [{}]", list(.clips))]
    NoSuchClip { rig: NodeLabel, wanted: String, clips: Vec<String> },
    #[error("there is no joint {}: its joints are [{}]", Quoted(.name), list(.joints))]
    NoSuchJoint { name: String, joints: Vec<String> },
    #[error("several joints are named {}", Quoted(.name))]
    AmbiguousJoint { name: String },
    #[error("the joint {} mimics {}, so set that one", Quoted(.name), Quoted(.leader))]
    Follower { name: String, leader: String },
    #[error("{} is no longer a joint", Quoted(.name))]
    NoLongerAJoint { name: String },
    #[error("there are {values} values for {joints} joints")]
    JointCount { values: usize, joints: usize },
    #[error(transparent)]
    Number(#[from] BadNumber),
    #[error("{node}: {cause}")]
    Setting { node: NodeLabel, cause: BadNumber },
    #[error("{node}: {cause}")]
    Closure { node: NodeLabel, cause: Failure },
    #[error("reaching {seconds} s would take more than {limit} fixed steps")]
    TooManySteps { seconds: f64, limit: u64 },
}

impl Error {
    #[cold]
    pub(crate) fn setting(scene: &Scene, node: NodeId, cause: BadNumber) -> Self {
        Self::Setting { node: label(scene, node), cause }
    }

    #[cold]
    pub(crate) fn closure(scene: &Scene, node: NodeId, cause: Failure) -> Self {
        Self::Closure { node: label(scene, node), cause }
    }
}

fn list(names: &[String]) -> String {
    Vec::from_iter(names.iter().map(|name| Quoted(name).to_string())).join(", ")
}

fn label(scene: &Scene, node: NodeId) -> NodeLabel {
    scene.node(node).map_or(NodeLabel { id: Some(node), name: None }, |node| node.label())
}

/// What is wrong with a channel's keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message is its documentation")]
pub enum KeyFault {
    #[error("there are no keys")]
    Empty,
    #[error("{numbers} numbers are the wrong count for {keys} keys")]
    Count { keys: usize, numbers: usize },
    #[error("the time of key {0} is negative, NaN or infinite")]
    Time(usize),
    #[error("key {0} is earlier than the key before it")]
    Order(usize),
    #[error("key {0} holds NaN or infinity")]
    NotFinite(usize),
    #[error("key {0} is a zero quaternion, or a turn about a zero axis")]
    NoRotation(usize),
}

/// A setting that is outside its range.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("the {what} is {value}, and must be {rule}")]
pub struct BadNumber {
    /// The setting.
    pub what: &'static str,
    /// The value that it was given.
    pub value: f64,
    /// What it must be.
    pub rule: &'static str,
}

pub(crate) fn require(
    what: &'static str,
    value: f64,
    rule: &'static str,
    holds: bool,
) -> Result<f64, BadNumber> {
    if holds && value.is_finite() { Ok(value) } else { Err(BadNumber { what, value, rule }) }
}

pub(crate) fn finite(what: &'static str, value: f64) -> Result<f64, BadNumber> {
    require(what, value, "finite", true)
}

pub(crate) fn not_negative(what: &'static str, value: f64) -> Result<f64, BadNumber> {
    require(what, value, "finite and not negative", value >= 0.0)
}

pub(crate) fn positive(what: &'static str, value: f64) -> Result<f64, BadNumber> {
    require(what, value, "finite and above zero", value > 0.0)
}
