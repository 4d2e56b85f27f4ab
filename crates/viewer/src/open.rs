//! Starting a viewer from files, which its overlay knows how to read.

use std::path::{Path, PathBuf};

use pleach_graph::Failure;

use crate::{Overlay, ViewerWith};

/// An overlay that reads scenes from files, as the inspector does. It gives its viewer
/// [`open`](ViewerWith::open).
pub trait FileOverlay: Overlay {
    /// The options that a file is read with.
    type Loader: Default;
    /// Something that reading a file left out.
    type Warning: 'static;

    /// A viewer of some files, each read by the loader that `loader` gives for it.
    fn open_files(
        paths: Vec<PathBuf>,
        loader: impl Fn(&Path) -> Self::Loader + Send + Sync + 'static,
    ) -> Result<ViewerWith<Self>, Failure>;

    /// A viewer that has started to read them, and tells `on_read` what that leaves out.
    fn start_opening(
        paths: Vec<PathBuf>,
        loader: impl Fn(&Path) -> Self::Loader + Send + Sync + 'static,
        on_read: impl FnOnce(&[(PathBuf, Self::Warning)]) + Send + 'static,
    ) -> Result<ViewerWith<Self>, Failure>;

    /// What the last read left out, by file.
    fn report(setup: &Self::Setup) -> &[(PathBuf, Self::Warning)];
}

impl<O: FileOverlay> ViewerWith<O> {
    /// A viewer of the models in some files, each playing its first clip.
    ///
    /// When one of the files changes, a new scene is made of them all, and ids from the old one no
    /// longer hold. If there are unsaved edits, the user is asked first.
    pub fn open(paths: impl IntoIterator<Item: Into<PathBuf>>) -> Result<Self, Failure> {
        Self::open_with(paths, |_| O::Loader::default())
    }

    /// As [`open`](Self::open), but each file, now and later, is read by the loader that
    /// `loader` gives for it.
    pub fn open_with(
        paths: impl IntoIterator<Item: Into<PathBuf>>,
        loader: impl Fn(&Path) -> O::Loader + Send + Sync + 'static,
    ) -> Result<Self, Failure> {
        O::open_files(paths.into_iter().map(Into::into).collect(), loader)
    }

    /// As [`open_with`](Self::open_with), but the files are read on another thread, while the
    /// window shows the progress. `on_read` is told there what was left out.
    ///
    /// The update function is first called once the scene is in place. If the files cannot be read,
    /// this fails or else the run does.
    pub fn open_in_background(
        paths: impl IntoIterator<Item: Into<PathBuf>>,
        loader: impl Fn(&Path) -> O::Loader + Send + Sync + 'static,
        on_read: impl FnOnce(&[(PathBuf, O::Warning)]) + Send + 'static,
    ) -> Result<Self, Failure> {
        O::start_opening(paths.into_iter().map(Into::into).collect(), loader, on_read)
    }

    /// What [opening](Self::open) left out of each file. A window lists it too.
    pub fn report(&self) -> impl Iterator<Item = (&Path, &O::Warning)> {
        O::report(&self.overlay).iter().map(|(path, warning)| (&**path, warning))
    }
}
