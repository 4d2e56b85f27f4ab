//! What a load returns.

use std::fmt::{self, Write};

use pleach_graph::{Hook, NodeId};

use crate::error::OneLine;

/// A file's subgraph, which is in the scene but not yet attached. Give [`hook`](Self::hook) to as
/// many parents as you like.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Model {
    /// The default scene: a group named after the file, with no transform or appearance of its own.
    /// If the file has animations, it is their [rig](pleach_motion::Rig).
    pub hook: Hook,
    /// All the file's scenes, in order. Only glTF has more than one.
    pub scenes: Vec<Hook>,
    /// The node that each of a glTF file's nodes became, unless no scene has it.
    pub nodes: Vec<Option<NodeId>>,
    /// What was left out, each thing once.
    pub report: Vec<Warning>,
}

impl Model {
    /// A model of one scene.
    pub(crate) fn new(hook: Hook) -> Self {
        Self { scenes: vec![hook.clone()], hook, nodes: Vec::new(), report: Vec::new() }
    }
}

/// Something in a file that a load went on without. It is displayed as one line.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Warning {
    /// A texture, material or material library could not be had.
    Missing {
        /// Its kind, and what the file calls it.
        what: String,
        /// Why not.
        cause: String,
    },
    /// The file uses, but does not require, a glTF extension that Pleach does not read.
    UnknownExtension(String),
    /// The file has something that Pleach has no place for.
    Ignored(String),
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = OneLine(f);
        match self {
            Self::Missing { what, cause } => write!(line, "{what} is left out: {cause}"),
            Self::UnknownExtension(name) => write!(line, "the extension {name} is ignored"),
            Self::Ignored(what) => write!(line, "{what} is ignored"),
        }
    }
}
