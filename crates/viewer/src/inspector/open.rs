//! Starting a viewer from files.

use std::path::{Path, PathBuf};

use pleach_graph::{Failure, Scene};
use pleach_io::{Loader, Warning};

use crate::Viewer;

impl Viewer {
    /// A viewer of the models in some files, each playing its first clip.
    ///
    /// When one of the files changes, a new scene is made of them all, and ids from the old one no
    /// longer hold. If there are unsaved edits, the user is asked first.
    ///
    /// ```no_run
    /// pleach_viewer::Viewer::open(["chair.glb"])?.show()?;
    /// # Ok::<(), pleach_graph::Failure>(())
    /// ```
    pub fn open(paths: impl IntoIterator<Item: Into<PathBuf>>) -> Result<Self, Failure> {
        Self::open_with(paths, |_| Loader::new())
    }

    /// As [`open`](Self::open), but each file, now and later, is read by the loader that
    /// `loader` gives for it.
    pub fn open_with(
        paths: impl IntoIterator<Item: Into<PathBuf>>,
        loader: impl Fn(&Path) -> Loader<'static> + 'static,
    ) -> Result<Self, Failure> {
        let mut viewer = Self::new(Scene::new());
        viewer.inspector.files.document.loader = Box::new(loader);
        viewer.stage.scene = viewer.inspector.open(paths.into_iter().map(Into::into).collect())?;
        viewer.stage.frame.controls.track(&viewer.stage.scene);
        let title = viewer.inspector.files.name().unwrap_or_else(|| viewer.title.clone());
        Ok(viewer.title(title))
    }

    /// What [opening](Self::open) left out of each file. A window lists it too.
    pub fn report(&self) -> impl Iterator<Item = (&Path, &Warning)> {
        self.inspector.files.document.report.iter().map(|(path, warning)| (&**path, warning))
    }
}
