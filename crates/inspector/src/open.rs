//! Starting a viewer from files.

use std::path::{Path, PathBuf};

use pleach_graph::Failure;
use pleach_io::{Loader, Warning};

use crate::{Inspector, Viewer};

/// Gives a [`Viewer`] its `open` functions.
pub trait OpenFiles: Sized {
    /// A viewer of the models in some files, each playing its first clip.
    ///
    /// When one of the files changes, a new scene is made of them all, and ids from the old one no
    /// longer hold. If there are unsaved edits, the user is asked first.
    ///
    /// ```no_run
    /// use pleach_inspector::{OpenFiles, Viewer};
    ///
    /// Viewer::open(["chair.glb"])?.show()?;
    /// # Ok::<(), pleach_graph::Failure>(())
    /// ```
    fn open(paths: impl IntoIterator<Item: Into<PathBuf>>) -> Result<Self, Failure> {
        Self::open_with(paths, |_| Loader::new())
    }

    /// As [`open`](Self::open), but each file, now and later, is read by the loader that
    /// `loader` gives for it.
    fn open_with(
        paths: impl IntoIterator<Item: Into<PathBuf>>,
        loader: impl Fn(&Path) -> Loader<'static> + 'static,
    ) -> Result<Self, Failure>;

    /// What [opening](Self::open) left out of each file. A window lists it too.
    fn report(&self) -> impl Iterator<Item = (&Path, &Warning)>;
}

impl OpenFiles for Viewer {
    fn open_with(
        paths: impl IntoIterator<Item: Into<PathBuf>>,
        loader: impl Fn(&Path) -> Loader<'static> + 'static,
    ) -> Result<Self, Failure> {
        let mut inspector = Inspector::default();
        inspector.files.document.loader = Box::new(loader);
        let scene = inspector.open(paths.into_iter().map(Into::into).collect())?;
        let name = inspector.files.document.name();
        Ok(name.into_iter().fold(Self::with_overlay(scene, inspector), Self::title))
    }

    fn report(&self) -> impl Iterator<Item = (&Path, &Warning)> {
        self.overlay().files.document.report.iter().map(|(path, warning)| (&**path, warning))
    }
}
