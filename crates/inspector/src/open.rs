//! Starting a viewer from files.

use std::path::{Path, PathBuf};

use pleach_graph::Failure;
use pleach_io::{Loader, Warning};
use pleach_viewer::FileOverlay;

use crate::{Inspector, InspectorOverlay, Viewer};

impl FileOverlay for InspectorOverlay {
    type Loader = Loader<'static>;
    type Warning = Warning;

    fn open_files(
        paths: Vec<PathBuf>,
        loader: impl Fn(&Path) -> Loader<'static> + 'static,
    ) -> Result<Viewer, Failure> {
        let mut inspector = Inspector::default();
        inspector.files.document.loader = Box::new(loader);
        let scene = inspector.open(paths)?;
        let name = inspector.files.document.name();
        Ok(name.into_iter().fold(Viewer::with_overlay(scene, inspector), Viewer::title))
    }

    fn report(inspector: &Inspector) -> &[(PathBuf, Warning)] {
        &inspector.files.document.report
    }
}
