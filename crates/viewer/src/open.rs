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
        loader: impl Fn(&Path) -> Self::Loader + 'static,
    ) -> Result<ViewerWith<Self>, Failure>;

    /// What that left out, by file.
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
        loader: impl Fn(&Path) -> O::Loader + 'static,
    ) -> Result<Self, Failure> {
        O::open_files(paths.into_iter().map(Into::into).collect(), loader)
    }

    /// What [opening](Self::open) left out of each file. A window lists it too.
    pub fn report(&self) -> impl Iterator<Item = (&Path, &O::Warning)> {
        O::report(&self.overlay).iter().map(|(path, warning)| (&**path, warning))
    }
}
