//! Why an edit or a lookup is refused.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use pleach_mesh::MeshError;

use crate::id::NodeIndex;
use crate::{EdgeId, ImageError, NodeId, PathId, Quoted};

/// The result of an operation on a scene.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why an edit or a lookup is refused. A refused edit leaves the scene as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message is its documentation")]
pub enum Error {
    #[error("{0:?} is gone: a node lives only while it has a parent or a hook")]
    StaleNode(NodeId),
    #[error("{0:?} has been removed")]
    StaleEdge(EdgeId),
    #[error("{0:?} has been cut")]
    StalePath(PathId),
    #[error("the id belongs to another scene")]
    OtherScene,
    #[error("{node}: {cause}")]
    Invalid { node: NodeLabel, cause: Box<Invalid> },
    #[error("putting {child} under {parent} would make a cycle")]
    Cycle { parent: NodeLabel, child: NodeLabel },
    #[error("the root cannot be a child")]
    RootAsChild,
    #[error("putting {child} there would take the scene past its budget of {budget} paths")]
    TooManyPaths { child: NodeLabel, budget: usize },
    #[error("{node} has {paths} paths, and this needs exactly one")]
    NotOnePath { node: NodeLabel, paths: usize },
    #[error("{node} has {parents} parent edges, and this needs exactly one")]
    NotOneParent { node: NodeLabel, parents: usize },
    #[error("{parent} has {children} children, so there is no position {position}")]
    NoSuchPosition { parent: NodeLabel, position: usize, children: usize },
    #[error("nothing under {under} is named {}{}", Quoted(.name), suggest(.near))]
    NameNotFound { under: NodeLabel, name: String, near: Vec<String> },
    #[error(
        "{} is ambiguous: it has {matches} matches under {under}, such as {}",
        Quoted(.name),
        list(.rivals, " and ")
    )]
    AmbiguousName { under: NodeLabel, name: String, matches: usize, rivals: Vec<String> },
    #[error("{}", ImageError::Size { width: *width, height: *height })]
    ImageSize { width: u32, height: u32 },
    #[error("{}", ImageError::PixelCount { width: *width, height: *height, bytes: *bytes })]
    PixelCount { width: u32, height: u32, bytes: usize },
    #[error("nothing under {under} has a scalar named {}: {}", Quoted(.name), offer(.known))]
    ScalarNotFound { under: NodeLabel, name: String, known: Vec<String> },
    #[error("nothing can be undone or redone while a step is being recorded")]
    Recording,
    #[error("the view cannot be drawn: {0}")]
    InvalidView(&'static str),
}

impl From<ImageError> for Error {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::Size { width, height } => Self::ImageSize { width, height },
            ImageError::PixelCount { width, height, bytes } => {
                Self::PixelCount { width, height, bytes }
            }
        }
    }
}

fn suggest(near: &[String]) -> String {
    if near.is_empty() { String::new() } else { format!("; did you mean {}?", list(near, " or ")) }
}

fn offer(known: &[String]) -> String {
    if known.is_empty() { "it has none".into() } else { format!("it has {}", list(known, ", ")) }
}

fn list(names: &[String], separator: &str) -> String {
    Vec::from_iter(names.iter().map(|name| Quoted(name).to_string())).join(separator)
}

/// What is wrong with a value that was given to a node.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message is its documentation")]
pub enum Invalid {
    #[error("the {} is NaN or infinite{}", .0, advice(.0))]
    NotFinite(&'static str),
    #[error("the {what} is {value}, and must be {}", range_text(*min, *max))]
    OutOfRange { what: &'static str, value: f32, min: f32, max: f32 },
    #[error("the axis is zero, NaN or infinite")]
    Axis,
    #[error("{kind} has no {property} to set")]
    WrongKind { kind: &'static str, property: &'static str },
    #[error("there are {count} {list} for {positions} instances")]
    InstanceCount { list: &'static str, count: usize, positions: usize },
    #[error(transparent)]
    Mesh(#[from] MeshError),
    #[error("{0}")]
    Rule(&'static str),
}

/// [`Color::srgb`](pleach_math::Color::srgb) gives an infinite colour for what look like bytes.
fn advice(what: &str) -> &'static str {
    if what.ends_with("colour") {
        " (Color::srgb takes 0 to 1; for 0 to 255, use Color::srgb8)"
    } else {
        ""
    }
}

fn range_text(min: f32, max: f32) -> String {
    if max == f32::MAX { format!("{min} or more") } else { format!("from {min} to {max}") }
}

impl Invalid {
    #[inline]
    pub(crate) fn unless(holds: bool, rule: &'static str) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self::Rule(rule)) }
    }

    #[inline]
    pub(crate) fn unless_finite(what: &'static str, finite: bool) -> Result<(), Self> {
        if finite { Ok(()) } else { Err(Self::NotFinite(what)) }
    }

    #[inline]
    pub(crate) fn unless_within(
        what: &'static str,
        value: f32,
        range: RangeInclusive<f32>,
    ) -> Result<(), Self> {
        Self::unless_finite(what, value.is_finite() || range.contains(&value))?;
        let (min, max) = range.into_inner();
        if min <= value && value <= max {
            Ok(())
        } else {
            Err(Self::OutOfRange { what, value, min, max })
        }
    }

    #[cold]
    pub(crate) fn at(self, node: NodeLabel) -> Error {
        Error::Invalid { node, cause: Box::new(self) }
    }
}

/// The node that an error is about.
#[derive(Clone, Debug, PartialEq)]
pub struct NodeLabel {
    /// Its id, unless it was refused before it had one.
    pub id: Option<NodeId>,
    /// Its name, if it has one.
    pub name: Option<Arc<str>>,
}

impl fmt::Display for NodeLabel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.name, self.id) {
            (Some(name), _) => write!(f, "node {}", Quoted(name)),
            (None, Some(id)) if id.slot() == NodeIndex::ROOT => write!(f, "the root"),
            (None, Some(id)) => write!(f, "unnamed {id:?}"),
            (None, None) => write!(f, "a new unnamed node"),
        }
    }
}
