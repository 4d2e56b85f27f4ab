//! What every reader needs during a load: the options, other files, the limits and the report.

mod files;
pub(crate) mod nested;
mod placing;

use std::ops::Range;
use std::path::{Path, PathBuf};

pub(crate) use files::File;
use files::Files;
use foldhash::fast::RandomState;
use indexmap::{IndexMap, IndexSet};
use nested::Models;
use pleach_graph::{Child, Node, Quoted, Scene};
use pleach_math::{Angle, Axis, DQuat, DVec3, Transform, Vec3};

use crate::origin::Origin;
use crate::references::{References, Resolver};
use crate::{Cause, Format, Loader, Model, Warning};

/// The reading of one model file.
pub(crate) struct Job<'a> {
    /// The file's name, without its extension.
    pub name: &'a str,
    pub crease: Angle,
    /// How far meshes may be from exact surfaces, in metres.
    pub tolerance: Option<f64>,
    /// Whether the file becomes the scene itself, which is new.
    pub is_whole: bool,
    /// Whether Pleach's own extension is passed over.
    pub is_plain: bool,
    path: &'a Path,
    format: Format,
    /// Where the file's references start from, unless it can make none.
    folder: Option<PathBuf>,
    unit: f64,
    up: Option<Axis>,
    /// How many model files this one is inside.
    depth: u64,
    /// The part of the load's progress that this file covers.
    span: Range<f32>,
    progress: &'a mut dyn FnMut(f32),
    resolver: Option<&'a mut Resolver<'a>>,
    shared: &'a mut Shared,
}

/// What a model file shares with all that are nested in it.
pub(crate) struct Shared {
    files: Files,
    models: Models,
    /// The user's values for xacro, and whether each has been asked for.
    arguments: IndexMap<String, (String, bool), RandomState>,
    report: IndexSet<Warning, RandomState>,
    /// The last progress that was announced.
    done: f32,
}

impl Shared {
    /// Starts the load of a model of `size` bytes.
    pub(crate) fn new(
        references: References,
        model: &Path,
        size: usize,
        arguments: &[(String, String)],
    ) -> Self {
        let unused = |(name, value): &(String, String)| (name.clone(), (value.clone(), false));
        Self {
            models: Models::new(references.identify(model)),
            files: Files::new(references, size),
            arguments: arguments.iter().map(unused).collect(),
            report: IndexSet::default(),
            done: 0.0,
        }
    }

    pub(crate) fn into_report(self) -> Vec<Warning> {
        let unused = self.arguments.into_iter().filter(|(_, (_, is_used))| !is_used);
        let ignored = |(name, _)| {
            Warning::Ignored(format!("the argument {}, which it does not take,", Quoted(name)))
        };
        self.report.into_iter().chain(unused.map(ignored)).collect()
    }
}

impl<'a> Job<'a> {
    pub(crate) fn new(
        loader: &'a mut Loader<'_>,
        shared: &'a mut Shared,
        path: &'a Path,
        name: &'a str,
        format: Format,
        is_whole: bool,
    ) -> Self {
        Self {
            name,
            crease: loader.crease,
            tolerance: loader.tolerance,
            is_whole,
            is_plain: loader.is_plain,
            path,
            format,
            folder: shared.files.references.start().map(Path::to_owned),
            unit: loader.unit,
            up: loader.up,
            depth: 0,
            span: 0.0..1.0,
            progress: &mut *loader.progress,
            resolver: loader.resolver.as_deref_mut().map(|resolver| resolver as _),
            shared,
        }
    }

    /// The user's value for an argument.
    pub(crate) fn argument(&mut self, name: &str) -> Option<String> {
        let (value, is_used) = self.shared.arguments.get_mut(name)?;
        *is_used = true;
        Some(value.clone())
    }

    pub(crate) fn warn(&mut self, warning: Warning) {
        let warning = match warning {
            // Two files' counts must not be taken for one.
            Warning::Repaired(how) if self.depth > 0 => {
                Warning::Repaired(format!("{}: {how}", self.file_name()))
            }
            other => other,
        };
        self.shared.report.insert(warning);
    }

    pub(crate) fn miss(&mut self, what: String, cause: impl ToString) {
        self.warn(Warning::Missing { what, cause: cause.to_string() });
    }

    pub(crate) fn ignore(&mut self, what: impl Into<String>) {
        self.warn(Warning::Ignored(what.into()));
    }

    /// Reports one kind of fault, if there were any. In `how`, `{}` stands for the count and the
    /// `noun`, as in "left out {} with no corners".
    pub(crate) fn repaired(&mut self, count: usize, noun: &str, how: &str) {
        if count > 0 {
            let counted = format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
            self.warn(Warning::Repaired(how.replacen("{}", &counted, 1)));
        }
    }

    /// Says that `fraction` is done of a stage that covers `span` of this file's work.
    #[inline]
    pub(crate) fn advance(&mut self, span: Range<f32>, fraction: f32) {
        let done = lerp(&self.span, lerp(&span, fraction));
        if done >= self.shared.done + 0.01 {
            self.shared.done = done;
            (self.progress)(done);
        }
    }

    /// From the file's unit and axes to the scene's. Its up axis is the one that the user gave, or
    /// else the one that it has `stated`, or else its format's.
    pub(crate) fn conversion(&self, stated: Option<Axis>, scene_up: Axis) -> Transform {
        let file_up = self.up.or(stated).or(self.format.up()).unwrap_or(scene_up);
        let turn = DQuat::from_rotation_arc(DVec3::from(file_up), DVec3::from(scene_up));
        let turn = Transform::from_rotation(turn);
        // A quarter turn about an axis has whole numbers in its matrix.
        let linear =
            pleach_math::Mat3::from_cols_array(&turn.linear.to_cols_array().map(f32::round));
        Transform { linear, ..turn } * Transform::from_scale(Vec3::splat(self.unit as f32))
    }

    /// Makes a model of some `nodes`, whose vertices are measured from `origin`.
    pub(crate) fn model(
        &self,
        scene: &mut Scene,
        origin: Origin,
        nodes: Vec<impl Into<Child>>,
    ) -> Result<Model, Cause> {
        let conversion = self.conversion(None, scene.up()) * origin.transform();
        Ok(Model::new(scene.insert(top(self.name, conversion, nodes))?))
    }

    fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }
}

fn lerp(span: &Range<f32>, fraction: f32) -> f32 {
    span.start + fraction * (span.end - span.start)
}

/// The top of a model. The conversion has a node of its own, so that the user can place the top.
pub(crate) fn top<C: Into<Child>>(
    name: &str,
    conversion: Transform,
    children: impl IntoIterator<Item = C>,
) -> Node {
    let top = Node::new().name(name);
    if conversion == Transform::IDENTITY {
        return top.children(children);
    }
    top.child(Node::new().name("unit and axes").matrix(conversion).children(children))
}
