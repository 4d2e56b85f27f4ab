//! What a load returns.

use std::fmt;

use pleach_graph::{Appearance, Hook, NodeId, PathId, Scene};
use pleach_motion::{Behaviour, Target};

use crate::OneLine;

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
    /// The node that each of a glTF file's nodes became, unless no scene has it. It is empty if
    /// the graph came from Pleach's own extension.
    pub nodes: Vec<Option<NodeId>>,
    /// What was left out, each thing once.
    pub report: Vec<Warning>,
    pub(crate) on_paths: OnPaths,
    /// Whether the file has Pleach's own extension, and the loader was told to pass over it.
    pub(crate) has_unread_graph: bool,
}

/// A file, as a whole scene.
#[derive(Debug)]
#[non_exhaustive]
pub struct Opened {
    /// The scene.
    pub scene: Scene,
    /// What was left out, each thing once.
    pub report: Vec<Warning>,
}

/// What a saved scene says about single paths, which a model lacks until it is attached. Each is
/// known by its place in the preorder from the saved root.
#[derive(Clone, Debug, Default)]
pub(crate) struct OnPaths {
    /// The saved root's place in the preorder from the model's hook.
    pub root: isize,
    pub settings: Vec<(usize, Appearance)>,
    /// Each with the node whose behaviour tracks it.
    pub targets: Vec<(usize, NodeId)>,
}

impl Model {
    /// A model of one scene.
    pub(crate) fn new(hook: Hook) -> Self {
        Self {
            scenes: vec![hook.clone()],
            hook,
            nodes: Vec::new(),
            report: Vec::new(),
            on_paths: OnPaths::default(),
            has_unread_graph: false,
        }
    }

    /// The warning for keeping only the [hook](Self::hook), if there is more.
    pub(crate) fn other_scenes(&self) -> Option<Warning> {
        (self.scenes.len() > 1).then(|| Warning::Ignored("each scene but the default one".into()))
    }

    /// Puts the [hook](Self::hook) under `parent`, and returns its id. Unlike [`Scene::add`], this
    /// brings along what a saved scene had set on single occurrences, so call it before the model's
    /// nodes are rearranged.
    pub fn add_to(
        &self,
        scene: &mut Scene,
        parent: impl Into<NodeId>,
    ) -> pleach_graph::Result<NodeId> {
        let parent = parent.into();
        let edge = scene.link(parent, &self.hook)?;
        let tops = scene.node(parent)?.paths().filter_map(|above| Some(above.child(edge)?.id()));
        for top in Vec::from_iter(tops) {
            self.on_paths.apply(scene, top)?;
        }
        Ok(self.hook.id())
    }
}

impl Opened {
    pub(crate) fn new(mut scene: Scene, mut model: Model) -> pleach_graph::Result<Self> {
        let root = scene.root();
        let root_path = scene.root_path();
        if model.hook.id() == root {
            model.on_paths.apply(&mut scene, root_path)?;
        } else {
            model.add_to(&mut scene, root)?;
        }
        model.report.extend(model.other_scenes());
        drop((model.hook, model.scenes));
        scene.update();
        Ok(Self { scene, report: model.report })
    }
}

impl OnPaths {
    pub(crate) fn is_empty(&self) -> bool {
        self.settings.is_empty() && self.targets.is_empty()
    }

    fn apply(&self, scene: &mut Scene, top: PathId) -> pleach_graph::Result<()> {
        if self.is_empty() {
            return Ok(());
        }
        let paths = Vec::from_iter(scene.path(top)?.subtree().map(|path| path.id()));
        let find = |place: usize| paths.get(place.checked_add_signed(self.root)?).copied();
        for (path, settings) in self.settings.iter().filter_map(|(at, own)| Some((find(*at)?, own)))
        {
            scene.edit_path(path)?.set_appearance(settings.clone())?;
        }
        for (path, tracker) in self.targets.iter().filter_map(|&(at, node)| Some((find(at)?, node)))
        {
            if let Some(target) =
                scene.edit(tracker)?.attachment_mut().and_then(Behaviour::target_mut)
            {
                *target = Target::Path(path);
            }
        }
        Ok(())
    }
}

/// Something that a load or a save went on without. It is displayed as one line.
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
    /// The file has a fault that did not need to stop the load. The text says what was done.
    Repaired(String),
    /// Another program has changed a file since Pleach saved it, so it was read as plain glTF.
    Edited,
    /// A later release of Pleach saved the file, so it was read as plain glTF.
    Newer {
        /// The version of the file's format.
        version: u64,
        /// The latest that this release reads.
        known: u64,
    },
    /// The model has settings or targets on single occurrences, which only [`Model::add_to`] brings
    /// along.
    NeedsPaths,
    /// A node has something that a file cannot hold.
    Unsaved {
        /// What that is.
        what: String,
        /// The node, as messages name it.
        node: String,
    },
}

impl Warning {
    /// Whether a load that gives this leaves something in the file that the scene does not have.
    pub(crate) fn is_loss(&self) -> bool {
        match self {
            Self::Missing { .. }
            | Self::UnknownExtension(_)
            | Self::Ignored(_)
            | Self::Edited
            | Self::Newer { .. } => true,
            Self::Repaired(_) | Self::NeedsPaths | Self::Unsaved { .. } => false,
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = match self {
            Self::Missing { what, cause } => format_args!("{} is left out: {}", *what, *cause),
            Self::UnknownExtension(name) => format_args!("the extension {} is ignored", *name),
            Self::Ignored(what) => format_args!("{} is ignored", *what),
            Self::Repaired(how) => format_args!("{}", *how),
            Self::Edited => format_args!(
                "another program has changed the file since Pleach saved it, so it is read as plain glTF"
            ),
            Self::Newer { version, known } => format_args!(
                "it is in version {} of Pleach's format, and this release reads up to version {}, so it is read as plain glTF",
                *version, *known
            ),
            Self::NeedsPaths => format_args!(
                "what is set on single occurrences is kept only where Model::add_to adds the model"
            ),
            Self::Unsaved { what, node } => format_args!("{} of {} is not saved", *what, *node),
        };
        OneLine(line).fmt(f)
    }
}
