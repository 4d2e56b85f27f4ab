//! Model files that other model files refer to, as a robot does to its links' meshes.

use std::ops::Range;
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use pleach_graph::{Hook, Scene};

use super::{Job, lerp};
use crate::error::malformed;
use crate::limits::{self, MAX_NESTING};
use crate::{Cause, Format, text};

/// The model files that a load has begun.
pub(super) struct Models(HashMap<PathBuf, State>);

enum State {
    Reading,
    Read(Hook),
    Refused(String),
}

impl Models {
    pub(super) fn new(outermost: PathBuf) -> Self {
        Self(HashMap::from_iter([(outermost, State::Reading)]))
    }
}

impl Job<'_> {
    /// Reads another model file as a subgraph, during `span` of this file's work. It keeps its own
    /// unit and axes, and shares this load's limits, folders and report. A file that is named again
    /// gives the same hook.
    pub(crate) fn load(
        &mut self,
        scene: &mut Scene,
        reference: &[u8],
        span: Range<f32>,
    ) -> Result<Hook, Cause> {
        let hook = self.find(reference, None).and_then(|path| self.load_once(scene, path, span));
        let what = || format!("the model {}", text::quote_name(reference));
        hook.map_err(|cause| Cause::Reference { what: what(), cause: Box::new(cause) })
    }

    fn load_once(
        &mut self,
        scene: &mut Scene,
        path: PathBuf,
        span: Range<f32>,
    ) -> Result<Hook, Cause> {
        match self.shared.models.0.get(&path) {
            Some(State::Reading) => return Err(malformed!("it contains itself")),
            Some(State::Read(hook)) => return Ok(hook.clone()),
            Some(State::Refused(cause)) => return Err(malformed!("{cause}")),
            None => limits::at_most("nested model files", self.depth + 1, MAX_NESTING)?,
        }
        self.shared.models.0.insert(path.clone(), State::Reading);
        let hook = self.read_model(scene, &path, span);
        let state = match &hook {
            Ok(hook) => State::Read(hook.clone()),
            Err(cause) => State::Refused(cause.to_string()),
        };
        self.shared.models.0.insert(path, state);
        hook
    }

    fn read_model(
        &mut self,
        scene: &mut Scene,
        path: &Path,
        span: Range<f32>,
    ) -> Result<Hook, Cause> {
        let format = Format::require(path)?;
        let bytes = self.read(path)?;
        let mut job = Job {
            name: &path.file_stem().unwrap_or_default().to_string_lossy(),
            crease: self.crease,
            tolerance: self.tolerance,
            is_whole: false,
            is_plain: self.is_plain,
            path,
            format,
            folder: path.parent().map(Path::to_owned),
            unit: 1.0,
            up: Some(scene.up()),
            depth: self.depth + 1,
            span: lerp(&self.span, span.start)..lerp(&self.span, span.end),
            progress: &mut *self.progress,
            resolver: self.resolver.as_deref_mut().map(|resolver| resolver as _),
            shared: self.shared,
        };
        Ok(format.read(scene, &bytes, &mut job)?.hook)
    }
}

#[cfg(test)]
pub(crate) mod tests;
